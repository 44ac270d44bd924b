"""An entry's title, and what tells it from the same phase of another subfolder, workstream or milestone."""

from pathlib import Path

from bearings.model.legacy import Checkpoint
from bearings.reader.titles import title_from_text
from bearings.sources.combine import adds_to
from bearings.sources.gsd.layout import Spot
from bearings.sources.gsd.position import Phase

_LONGEST_TITLE = 80


def set_title(checkpoint: Checkpoint, phase: Phase, spot: Spot) -> None:
    title = _of_units(checkpoint.facts) if spot.is_gsd2 else _of_phase(phase, checkpoint.title)
    title = title or checkpoint.title
    if not title or len(title) > _LONGEST_TITLE:
        told = (title, phase.name, checkpoint.objective, checkpoint.summary, checkpoint.next_action)
        title = next(filter(None, map(title_from_text, told)), "Paused work")
        title = title[0].upper() + title[1:]
    checkpoint.title = title
    if not adds_to(checkpoint.title, checkpoint.facts.get("Phase", "")):
        checkpoint.facts.pop("Phase", None)


def _of_phase(phase: Phase, heading: str) -> str | None:
    if not phase.number:
        return None
    can_name_it = heading and not phase.name and not heading.casefold().startswith("phase")
    return phase._replace(name=heading).title if can_name_it else phase.title


def _of_units(facts: dict[str, str]) -> str:
    """`M001 S03: Exports`: each unit's id, and the name of the smallest that has one."""
    units = [facts[unit].partition(" ") for unit in ("Milestone", "Slice", "Task") if unit in facts]
    ids = " ".join(unit_id.rstrip(":") for unit_id, _, _ in units)
    names = [name.lstrip("—–-: ") for _, _, name in units if name]
    return f"{ids}: {names[-1]}" if names else ids


def set_scope(checkpoint: Checkpoint, phase: Phase, spot: Spot, root: Path | None) -> None:
    folder = spot.top.parent
    subfolder = folder.relative_to(root).as_posix() if root and root in folder.parents else ""
    if subfolder:
        checkpoint.working_dir = checkpoint.working_dir or str(folder)
    if spot.workstream:
        checkpoint.facts["Workstream"] = spot.workstream
    if scope := "/".join(name for name in (subfolder, *spot.stream) if name not in ("", "workstreams")):
        checkpoint.title += f" ({scope})"
    # Each milestone may number its phases from 1 again.
    milestone = "/".join(spot.below[:2]) if spot.archived else ""
    if spot.archived:
        checkpoint.shelved = "archived"
    if number := spot.slice if spot.is_gsd2 else phase.number:
        checkpoint.work.append(f"phase:{scope}:{milestone}:{number}")
