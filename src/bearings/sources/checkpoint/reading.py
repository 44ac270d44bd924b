"""A file of `.claude/checkpoints/` as a checkpoint, labelled as legacy if it lacks part of the current form."""

import os
import re
from itertools import chain

from bearings.formats.text import read_text
from bearings.model.finding import Finding
from bearings.model.legacy import Checkpoint
from bearings.reader.document import finish
from bearings.reader.paths import listed_paths
from bearings.reader.titles import title_from_name
from bearings.reader.words import named
from bearings.sources.base import Candidate
from bearings.sources.checkpoint.saved import read_saved
from bearings.sources.freeform import describe, parse_checkpoint, require_substance, require_text

_HEADING_OR_KEY = re.compile(r"^(?:#++(.+)|(\w++):)", re.MULTILINE)
_STAMPED = re.compile(r"\d{8}-\d{6}")
# What the current form has and the legacy form lacks.
_NEWER_FIELDS = {
    "objective": "objective",
    "next_command": "next command",
    "validation": "validation",
    "blockers": "blockers",
    "risks": "risks",
}


def read_entry(candidate: Candidate) -> Checkpoint:
    path, text = candidate.path, read_text(candidate.path)
    require_text(text.text, path)
    stem = os.path.splitext(os.path.basename(path))[0]
    checkpoint = read_saved(text.text, otherwise=lambda: _read_tolerantly(text.text, path))
    if _STAMPED.match(stem):
        # This form has no heading: its writer puts the title in the name.
        checkpoint.title = checkpoint.title or title_from_name(stem, text.text)
        finish(checkpoint, text, path)
    else:
        require_substance(finish(checkpoint, text, path))
    checkpoint.id = stem
    if lacking := _lacking(checkpoint):
        checkpoint.findings.append(_legacy(lacking))
    return describe(checkpoint, candidate)


def _read_tolerantly(text: str, path: str) -> Checkpoint:
    checkpoint = parse_checkpoint(text, path)
    notes = "\n".join(section.text for section in checkpoint.sections if named(section.title) == "notes")
    checkpoint.files = list(dict.fromkeys([*checkpoint.files, *chain(*map(listed_paths, notes.split("\n")))]))
    return checkpoint


def _lacking(checkpoint: Checkpoint) -> list[str]:
    """A section that is there but empty is not lacking; a test result mentioned in the summary is no section."""
    present = checkpoint.says_none | {name for name in ("objective", "next_command") if getattr(checkpoint, name)}
    if not present >= _NEWER_FIELDS.keys():
        present |= {named(heading or key) or "" for heading, key in _HEADING_OR_KEY.findall(checkpoint.text)}
    return [said for name, said in _NEWER_FIELDS.items() if name not in present]


def _legacy(lacking: list[str]) -> Finding:
    return Finding(
        code="legacy",
        severity="warning",
        message=f"A legacy checkpoint, so not a complete picture. It does not record: {', '.join(lacking)}.",
        advice="Check these yourself before resuming; `bearings save` writes the current form.",
        evidence=lacking,
    )
