"""Bearings' hook inside a Claude Code settings file: finding it, adding it, and taking it out again."""

import json
import re
import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from bearings.model.errors import BearingsError

EVENTS = ("SessionStart", "PreCompact", "SessionEnd")
TIME_LIMIT = 30
"""Seconds. Without one, SessionEnd gets 1.5."""

_RUNS_OURS = re.compile(r"""(?:^|[\s/\\'"])bearings(?:\.exe)?['"]?\s+hook\s*(?:$|[;&|>]|\d>)""")
_WHOLLY_OURS = re.compile(r"""\s*('[^']*'|"[^"$`]*"|[^\s;&|$`]+)(\s+-P)?(\s+-m\s+bearings)?\s+hook\s*""")
_LARGEST = 2 << 20

Json = dict[str, Any]


def own_command(*arguments: str) -> str:
    """Bearings as a shell command that needs no PATH. `-P` keeps the project's own modules from being imported."""
    return shlex.join([Path(sys.executable).as_posix(), "-P", "-m", "bearings", *arguments])


@dataclass
class Settings:
    path: Path
    text: str | None
    """As it was read; None if there is no file."""
    data: Json

    @classmethod
    def read(cls, path: Path) -> "Settings":
        try:
            if not path.exists():
                return cls(path, None, {})
            if not path.is_file() or path.stat().st_size > _LARGEST:
                _refuse(path, "it is not a regular file of at most 2 MB")
            return cls.parse(path, path.read_bytes().decode())
        except OSError as error:
            _refuse(path, str(error.strerror))
        except UnicodeError:
            _refuse(path, "it is not UTF-8")

    @classmethod
    def parse(cls, path: Path, text: str | None) -> "Settings":
        try:
            data = json.loads((text or "").removeprefix("\ufeff").strip() or "{}")
            json.dumps(data, allow_nan=False)
        except (ValueError, RecursionError) as error:
            _refuse(path, f"it is not valid JSON ({error})")
        if not isinstance(data, dict) or not isinstance(data.get("hooks", {}), dict):
            _refuse(path, "it and its `hooks` must be JSON objects")
        for event in EVENTS:
            if not isinstance(data.get("hooks", {}).get(event, []), list):
                _refuse(path, f"`hooks.{event}` must be a list")
        return cls(path, text, data)

    def registered(self) -> dict[str, str]:
        """The command that runs our hook, by event."""
        return {event: hook["command"] for event in EVENTS for _, hook in self._ours(event)}

    def wrappers(self) -> list[str]:
        """The events for which a command of the person's own runs our hook. Those are never touched."""
        return [event for event in EVENTS if any(_is_wrapper(hook) for _, hook in self._ours(event))]

    def register(self) -> list[str]:
        """Add what is missing and bring the rest up to date. Returns a line for each change."""
        wanted = {"type": "command", "command": own_command("hook"), "timeout": TIME_LIMIT}
        changes = []
        for event in EVENTS:
            found = [hook for _, hook in self._ours(event)]
            if any(hook["command"] == wanted["command"] or _is_wrapper(hook) for hook in found):
                continue
            if found:
                changes.append(f"- {event}: {found[0]['command']}")
                found[0].update(wanted)
            else:
                self.data.setdefault("hooks", {}).setdefault(event, []).append({"hooks": [dict(wanted)]})
            changes.append(f"+ {event}: {wanted['command']} (at most {TIME_LIMIT} s)")
        return changes

    def unregister(self) -> list[str]:
        """Take out our hooks, and whatever held nothing else. Returns a line for each."""
        changes = []
        for event in EVENTS:
            for group, hook in [found for found in self._ours(event) if not _is_wrapper(found[1])]:
                changes.append(f"- {event}: {hook['command']}")
                group["hooks"].remove(hook)
                if not group["hooks"]:
                    self.data["hooks"][event].remove(group)
                if not self.data["hooks"][event]:
                    del self.data["hooks"][event]
                if not self.data["hooks"]:
                    del self.data["hooks"]
        return changes

    def encoded(self) -> bytes:
        """The data in the file's own indentation and line ends."""
        text = self.text or "\n"
        margin = re.search(r"^[ \t]+(?=\")", text, re.MULTILINE)
        body = json.dumps(self.data, indent=margin[0] if margin else 2, ensure_ascii=False)
        if text.startswith("\ufeff"):
            body = f"\ufeff{body}"
        if text.endswith("\n"):
            body += "\n"
        if "\r\n" in text:
            body = body.replace("\n", "\r\n")
        return body.encode("utf-8", "backslashreplace")  # A lone surrogate goes back as the escape that it came as.

    def _ours(self, event: str) -> Iterator[tuple[Json, Json]]:
        for group in self.data.get("hooks", {}).get(event, []):
            hooks = group.get("hooks") if isinstance(group, dict) else None
            for hook in hooks if isinstance(hooks, list) else ():
                if isinstance(hook, dict) and _RUNS_OURS.search(str(hook.get("command"))):
                    yield group, hook


def _is_wrapper(hook: Json) -> bool:
    return not _WHOLLY_OURS.fullmatch(str(hook["command"]))


def _refuse(path: Path, cause: str) -> NoReturn:
    raise BearingsError(f"{path} was left untouched: {cause}. Mend it, then run `bearings setup` again.")
