"""GSD's own resume command, whose spelling depends on how it is installed."""

import os
import re
import shlex
from pathlib import Path

from bearings.model.checkpoint import Checkpoint
from bearings.repo.project import Project
from bearings.sources.claude_home import config_dir
from bearings.sources.gsd.layout import spot_of

OVERRIDE = "BEARINGS_GSD_RESUME"

_OF_GSD2 = re.compile(r"GSD State|Active (?:Milestone|Slice)")
_COMMAND = re.compile(r"(?<![\w./-])(/gsd-core:|/gsd[:-]|\$gsd-)[a-z]")
# An agent, what GSD's installer leaves in its folder, and the command that gives.
_INSTALLS = (
    ("claude", "skills/gsd-resume-work", "/gsd-resume-work"),
    ("claude", "commands/gsd-resume-work.md", "/gsd-resume-work"),
    ("claude", "commands/gsd/resume-work.md", "/gsd:resume-work"),
    ("claude", "plugins/cache/*/gsd-core", "/gsd-core:resume-work"),
    *((agent, "skills/gsd-resume-work", "$gsd-resume-work") for agent in ("codex", "agents")),
    ("gemini", "commands/gsd/resume-work.*", "/gsd:resume-work"),
    *((agent, "command*/gsd-resume-work.md", "/gsd-resume-work") for agent in ("opencode", "kilo")),
    *((agent, "skills/gsd-resume-work", "/gsd-resume-work") for agent in ("cursor", "copilot", "github")),
)


def resume_command(checkpoint: Checkpoint, project: Project) -> str | None:
    spot = spot_of(checkpoint.path)
    if spot.archived:
        return None
    if spot.is_gsd2:
        # Ports of GSD keep a STATE.md in `.gsd` too, and have commands of their own.
        is_its_file = spot.below or checkpoint.path.endswith(("continue.md", ".db"))
        return "/gsd" if is_its_file or _OF_GSD2.search(checkpoint.original.text) else None
    command = os.environ.get(OVERRIDE) or _installed(project, spot.top.parent) or _as_spelt_in(checkpoint.original.text)
    return f"{command} --ws {shlex.quote(spot.workstream)}" if spot.workstream else command


def _as_spelt_in(text: str) -> str:
    written = _COMMAND.search(text)
    return f"{written[1]}resume-work" if written else "/gsd:resume-work"


def _installed(project: Project, folder: Path) -> str | None:
    """What is installed in the project outranks what is installed for the user."""
    in_project = [(top / f".{install[0]}", install) for top in (folder, project.root) for install in _INSTALLS]
    for_user = [(home, install) for install in _INSTALLS for home in _homes(install[0])]
    for home, (_, trace, command) in in_project + for_user:
        if os.path.isdir(home) and any(home.glob(trace)):
            return command
    return None


def _homes(agent: str) -> list[Path]:
    if agent == "claude":
        return [config_dir()]
    if agent == "codex" and (moved := os.environ.get("CODEX_HOME")):
        return [Path(moved)]
    return [Path.home() / f".{agent}", Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", agent)]
