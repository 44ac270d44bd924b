"""Marks: what a person says of an item. They are records in the restore log, and the note is never touched.

Each function returns the assessment as it now stands, once the record is on disk. A record holds one action and not
the resulting state, so two windows that mark at once lose nothing.
"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bearings.model.assessment import AssessedItem, Assessment, Mark, Marking
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import one_line
from bearings.model.errors import BearingsError
from bearings.model.item import Section, parse_item
from bearings.model.resolution import Kind
from bearings.repo.project import Project
from bearings.resume import resolve
from bearings.resume.findings import arranged
from bearings.resume.items import fingerprints, in_section
from bearings.state import log

_NEIGHBOURS = 25
_MOST_LISTED = 40


def settle(project: Project, assessment: Assessment, keys: Iterable[str], mark: Mark) -> Assessment:
    """Tick or drop items. Dropping one that the note has omitted lets it go."""
    return _write(project, assessment, [_marking(assessment, each, mark) for each in find(assessment, keys)])


def edit(
    project: Project, assessment: Assessment, key: str, text: str | None = None, section: Section | None = None
) -> Assessment:
    """Reword an item, move it to another section, or both. One that the note has omitted is taken back first."""
    text = None if text is None else _typed(text)
    (found,) = find(assessment, [key])
    edited = replace(_marking(assessment, found, Mark.EDITED), text=text, section=section)
    first = [_marking(assessment, found, Mark.ADDED)] if found in assessment.dropped else []
    return _write(project, assessment, [*first, edited])


def add(project: Project, assessment: Assessment, text: str, section: Section) -> Assessment:
    item = in_section(parse_item(section, _typed(text)), section)
    (fingerprint,) = fingerprints([item])
    if twin := next((each for each in assessment.items if each.fingerprint == fingerprint), None):
        way_out = "Undo its mark to have it back." if twin.mark not in (None, Mark.ADDED) else "Nothing was added."
        raise BearingsError(f"“{one_line(item.text)}” is there already, as {twin.key}. {way_out}")
    return _write(project, assessment, [Marking(Mark.ADDED, fingerprint, item)])


def take_back(project: Project, assessment: Assessment, keys: Iterable[str]) -> Assessment:
    """Add items of the previous note that this one has omitted."""
    found = find(assessment, keys)
    if present := next((each for each in found if each not in assessment.dropped), None):
        raise BearingsError(f"{present.key} is in this checkpoint already, so there is nothing to take back.")
    return _write(project, assessment, [_marking(assessment, each, Mark.ADDED) for each in found])


def undo(project: Project, assessment: Assessment, keys: Iterable[str]) -> Assessment:
    """Take back the last mark on each."""
    found = find(assessment, keys)
    if unmarked := next((each for each in found if not each.mark), None):
        raise BearingsError(f"{unmarked.key} has no mark, so there is nothing to undo.")
    return _write(project, assessment, [_marking(assessment, each, None) for each in found])


def find(assessment: Assessment, keys: Iterable[str]) -> list[AssessedItem]:
    by_key = {each.key: each for each in (*assessment.items, *assessment.dropped)}
    wanted = list(dict.fromkeys(key.casefold() for key in keys))
    if unknown := [key for key in wanted if key not in by_key]:
        listed = [f"  {key}  {each.item.section:10}  {one_line(each.item.text)[:80]}" for key, each in by_key.items()]
        more = ["`bearings show` lists the rest."] * (len(listed) > _MOST_LISTED)
        complaint = f"“{assessment.checkpoint.title}” has no item with the key {', '.join(unknown)}."
        way_out = "Its keys are:" if listed else "It has no items; --add adds one."
        raise BearingsError("\n".join([f"{complaint} {way_out}", *listed[:_MOST_LISTED], *more]))
    return [by_key[key] for key in wanted]


def read(project: Project, checkpoint: Checkpoint, earlier_ids: Sequence[str] = ()) -> tuple[Marking, ...]:
    """Those made on the earlier checkpoints of its thread, given oldest first, and then its own."""
    ids = [*dict.fromkeys(name for name in earlier_ids if name != checkpoint.id), checkpoint.id]
    markings = []
    for record in log.marks(project.key, ids):
        inherited = record.get("checkpoint_id") != checkpoint.id
        marking = _from_record(record, inherited) if inherited or _is_about(record, checkpoint) else None
        # A check that fails again in a later note is a new failure.
        if marking and not (inherited and marking.item.section == Section.VALIDATION):
            markings.append(marking)
    return tuple(markings)


def _is_about(record: log.Record, checkpoint: Checkpoint) -> bool:
    """Each worktree has a HANDOFF.md of its own. But an identical copy is the same one, and so is one that moved."""
    path = str(record.get("path"))
    is_same = path == checkpoint.path or record.get("digest") == checkpoint.digest or not os.path.lexists(path)
    return is_same and record.get("source") == checkpoint.source


def _typed(text: str) -> str:
    if not text.strip():
        raise BearingsError("An item needs some text. To be rid of one, drop it.")
    return text.strip()


def _marking(assessment: Assessment, assessed: AssessedItem, mark: Mark | None) -> Marking:
    items, item = assessment.items, assessed.original or assessed.item
    at = next((index for index, each in enumerate(items) if each is assessed), 0)
    neighbours = frozenset(each.key for each in items[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1])
    if mark == Mark.ADDED:  # It stands on no line of this note.
        item = parse_item(item.section, item.written)
    return Marking(mark, assessed.fingerprint, item, neighbours - {assessed.key})


def _write(project: Project, assessment: Assessment, markings: list[Marking]) -> Assessment:
    common = resolve.describe(project, assessment, Kind.MARKED)
    resolve.write(project, [{**common, **_to_record(marking)} for marking in markings])
    return arranged(replace(assessment, markings=(*assessment.markings, *markings)))


def _to_record(marking: Marking) -> log.Record:
    item = marking.item
    return {
        "mark": marking.mark,
        "item": {
            "fingerprint": marking.fingerprint,
            "section": item.section,
            "text": item.written,
            "line": item.line,
            "neighbours": " ".join(sorted(marking.neighbours)),
        },
        "text": marking.text,
        "section": marking.section,
    }


def _from_record(record: log.Record, inherited: bool) -> Marking | None:
    """None for a record that is damaged, or holds a mark that a later release has made up."""
    try:
        stored = record["item"]
        section = Section(stored["section"])
        return Marking(
            mark=Mark(record["mark"]) if record["mark"] else None,
            fingerprint=str(stored["fingerprint"]),
            item=in_section(parse_item(section, stored["text"], line=stored["line"]), section),
            neighbours=frozenset(stored["neighbours"].split()),
            text=str(record["text"]) if record["text"] else None,
            section=Section(record["section"]) if record["section"] else None,
            inherited=inherited,
        )
    except (KeyError, TypeError, ValueError, AttributeError):
        return None
