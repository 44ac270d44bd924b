"""Finding the running clients that keep no list or lock of their own."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from bearings.sources.base import Running
from bearings.sources.session.client import Agent

_INTERPRETER = re.compile(r"node(?:js)?|bun|(?:ba|da)?sh|python[\d.]*")


class Process(NamedTuple):
    pid: int
    started: float


def processes_of(agent: Agent) -> dict[str, Process]:
    """By working folder, the first of the agent's processes there. A client may start copies of itself."""
    found: dict[str, Process] = {}
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):  # It has ended, or is another user's.
            if _program(process.cmdline()) == agent.name:
                found.setdefault(process.cwd(), Process(process.pid, process.create_time()))
    return found


def running(agent: Agent) -> list[Running]:
    processes = processes_of(agent).items()
    return [Running(agent.label, folder, f"(process {process.pid})") for folder, process in processes]


def is_open(processes: dict[str, Process], folder: str, written: float) -> bool:
    """Whether a folder's latest session, last `written` then, is the one that a process there has open."""
    process = processes.get(os.path.realpath(folder)) if "\0" not in folder else None
    # A process's start is worked out from the boot time, which is known only to the second.
    return process is not None and written >= process.started - 1


def _program(command: list[str]) -> str:
    names = [Path(word).stem.lstrip(".") for word in command[:6] if not word.startswith("-")]
    return next((name for name in names[:2] if not _INTERPRETER.fullmatch(name)), "")
