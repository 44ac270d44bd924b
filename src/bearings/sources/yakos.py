"""YakOS: a team's current scratchpad, its checkpoints and its archive, in a control folder outside the repository."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from bearings.model.checkpoint import Checkpoint
from bearings.model.display import ago
from bearings.model.errors import Unreadable
from bearings.parsing.tail import count_lines
from bearings.repo.project import Project
from bearings.sources.base import Candidate, Place, Skipped, Source
from bearings.sources.walk import refuse
from bearings.sources.yakos_parts import control
from bearings.sources.yakos_parts.concerns import concerns
from bearings.sources.yakos_parts.mapping import Reader, severity
from bearings.sources.yakos_parts.scratchpad import MESSAGES, Scratchpad

_MOVED_BY = "YAKOS_WORK_DIR, YAKOS_INPLACE_WORK, YAKOS_PROJECT_NAME"
_RECENT_HOOKS = 4


class Yakos(Source):
    name = "yakos"

    def places(self, project: Project) -> Iterator[Place]:
        # Other projects' teams write all the time, so their folders are not watched: only the coming of a new one is.
        yield Place(control.control_root(), names=("*",))
        works = [found.work for found in control.controls(project)]
        yield from (Place(work, _MOVED_BY) for work in works or [control.control_root() / project.name / "work"])

    def find(self, project: Project) -> Iterator[Candidate | Skipped]:
        yield from control.passed_over(project)
        for found in control.controls(project):
            yield from _scratchpad(found.work / "current", project)
            yield from _scratchpads_in(found.work / "archive", project)

    def read(self, candidate: Candidate, project: Project) -> Checkpoint:
        return Reader(Scratchpad(Path(candidate.path), project)).read()

    def complete(self, checkpoint: Checkpoint, project: Project, now: datetime) -> None:
        reader = Reader(Scratchpad(Path(checkpoint.path), project))
        checkpoint.recap = _recap(reader, checkpoint, now) | checkpoint.recap
        if reader.pad.is_current:
            checkpoint.findings += concerns(reader.pad, reader.activity, reader.cards, reader.control.name, now)

    def memory_folders(self, project: Project) -> list[Path]:
        return [folder for found in control.controls(project) for folder in control.memory_folders(found)]

    def project_for(self, directory: Path) -> Path | None:
        recorded = next(filter(None, map(control.recorded_repository, (directory, *directory.parents))), None)
        return Path(recorded) if recorded else None


def _scratchpad(folder: Path, project: Project) -> Iterator[Candidate | Skipped]:
    """The scratchpad in `folder`, then its checkpoints."""
    if refusal := os.path.lexists(folder) and refuse(folder, project):
        yield refusal
    elif os.path.isdir(folder):
        pad = Scratchpad(folder, project)
        depends = (str(pad.ledger), str(pad.work.parent / control.MARKER))
        yield Candidate(str(folder), project.root_of(folder), (*pad.files.values(), *pad.logs), depends)
        if not pad.is_checkpoint:
            yield from _scratchpads_in(folder / "checkpoints", project)


def _scratchpads_in(folder: Path, project: Project) -> Iterator[Candidate | Skipped]:
    try:
        names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    except OSError as error:
        yield Skipped(str(folder), f"cannot list this folder: {error.strerror}. Check its permissions.", problem=True)
    else:
        yield from (found for name in names for found in _scratchpad(folder / name, project))


def _recap(reader: Reader, checkpoint: Checkpoint, now: datetime) -> dict[str, str]:
    """In the words of YakOS's own recap. The hooks' line takes the place of the general one on validation."""
    pad, activity = reader.pad, reader.activity
    lines = {"Project": reader.control.name, "Plan": checkpoint.objective or "no plan.md"}
    written = pad.modified("decisions.md")
    updated = f", last updated {ago(now.timestamp() - written)}" if written and not pad.is_checkpoint else ""
    lines["Decisions"] = f"{len(checkpoint.decisions)}{updated}" if written else "no decisions.md"
    if pad.is_checkpoint:
        return lines
    if started := activity.started:
        lines["Started"] = f"{started.astimezone():%Y-%m-%d %H:%M} ({ago((now - started).total_seconds())})"
    outcomes = [f"{event.get('hook')} {severity(event)}" for event in reversed(activity.hooks[-_RECENT_HOOKS:])]
    return lines | {
        "Validation": "",
        "Messages": f"{_message_count(reader):,} in this session",
        "Recent hooks": ", ".join(outcomes) or "none logged",
    }


def _message_count(reader: Reader) -> int:
    if not reader.activity.all_messages:
        with suppress(Unreadable):
            return count_lines(reader.pad.files[MESSAGES])
    return len(reader.activity.messages)


SOURCE = Yakos()
