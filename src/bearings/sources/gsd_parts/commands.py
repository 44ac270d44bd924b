"""GSD's own resume command, whose spelling depends on how it is installed."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bearings.repo.project import Project
from bearings.sources.claude_home import config_dir

OVERRIDE = "BEARINGS_GSD_RESUME"
GSD2_RESUME = "/gsd"

_USUAL = "/gsd:resume-work"
_COMMAND = re.compile(r"(?<![\w./-])(/gsd-core:|/gsd[:-]|\$gsd-)[a-z]")
# An agent, what GSD's installer leaves in its folder, and the command that gives.
_INSTALLS = (
    ("claude", "skills/gsd-resume-work", "/gsd-resume-work"),
    ("claude", "commands/gsd-resume-work.md", "/gsd-resume-work"),
    ("claude", "commands/gsd/resume-work.md", "/gsd:resume-work"),
    ("claude", "plugins/cache/*/gsd-core", "/gsd-core:resume-work"),
    ("codex", "skills/gsd-resume-work", "$gsd-resume-work"),
    ("agents", "skills/gsd-resume-work", "$gsd-resume-work"),
    ("gemini", "commands/gsd/resume-work.*", "/gsd:resume-work"),
    ("opencode", "command*/gsd-resume-work.md", "/gsd-resume-work"),
    ("kilo", "command*/gsd-resume-work.md", "/gsd-resume-work"),
    ("cursor", "skills/gsd-resume-work", "/gsd-resume-work"),
    ("copilot", "skills/gsd-resume-work", "/gsd-resume-work"),
    ("github", "skills/gsd-resume-work", "/gsd-resume-work"),
)


def resume_command(project: Project, folder: Path, text: str) -> str:
    """By the person's override, else what is installed for `folder`, else how the entry's `text` spells commands."""
    if override := os.environ.get(OVERRIDE):
        return override
    for agent, trace, command in _INSTALLS:
        if any(next(home.glob(trace), None) for home in _homes(agent, project, folder) if os.path.isdir(home)):
            return command
    written = _COMMAND.search(text)
    return f"{written[1]}resume-work" if written else _USUAL


def _homes(agent: str, project: Project, folder: Path) -> Iterator[Path]:
    for parent in dict.fromkeys((folder, project.root, Path.home())):
        if not (agent == "claude" and parent == Path.home()):
            yield parent / f".{agent}"
    if agent == "claude":
        yield config_dir()
    elif agent == "codex" and (moved := os.environ.get("CODEX_HOME")):
        yield Path(moved)
    else:
        yield Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", agent)
