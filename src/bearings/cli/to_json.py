"""From the model to the documents. Only declared keys are taken, so that no internal field becomes a promise."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, cast

from bearings.cli import documents
from bearings.cli.entries import Entry
from bearings.model.assessment import AssessedItem, Assessment, Problem
from bearings.model.checkpoint import Checkpoint, Extra
from bearings.model.drift import Verdict
from bearings.model.item import Check, Item, Section

Declared = TypeVar("Declared")

_LISTS = ("remaining", "validation", "completed", "decisions", "blockers", "risks")


def make(kind: type[Declared], *holders: object, **given: Any) -> Declared:
    """A document of this kind. Each key that is not given is the attribute of the first holder that has it."""
    given["schema"] = documents.SCHEMA
    keys = [key for key in kind.__annotations__ if key in given or key in cast(Any, kind).__required_keys__]
    for key in keys:
        if key not in given:
            given[key] = next(getattr(holder, key) for holder in holders if hasattr(holder, key))
    return cast(Declared, {key: given[key] for key in keys})


def each(kind: type[Declared], holders: Iterable[object]) -> list[Declared]:
    return [make(kind, holder) for holder in holders]


def listing(
    entries: Iterable[Entry], total: int, problems: Iterable[Problem], *, words: bool, check: bool
) -> documents.Listing:
    listed = [entry(one, words=words, check=check) for one in entries]
    return make(documents.Listing, total=total, problems=each(documents.Problem, problems), checkpoints=listed)


def entry(listed: Entry, *, words: bool = False, check: bool = False) -> documents.Entry:
    row, found = listed.row, listed.checked
    more: dict[str, object] = {}
    if words:
        more["match"] = make(documents.Match, listed.match) if listed.match else {"line": None, "text": row.title}
    if check:
        lists_work = found and (found.items_in(Section.REMAINING) or found.checkpoint.records(Section.REMAINING))
        more |= {
            "verdict": found.verdict if found else Verdict.UNKNOWN,
            "open": len(found.left) if found and lists_work else None,
            "probably_done": len(found.probably_done) if found else 0,
            "blocked": found.is_blocked if found else row.blocked,
            "blockers": [one.item.text for one in found.live(Section.BLOCKERS)] if found else [],
            "next": found and found.next_action,
        }
    return make(documents.Entry, listed, row, saved_at=row.saved_at.isoformat(timespec="seconds"), **more)


def assessment(
    found: Assessment, passed_over: Sequence[str] = (), survey: Sequence[Extra] = ()
) -> documents.Assessment:
    context, drift = found.checkpoint.context, found.drift
    return make(
        documents.Assessment,
        found,
        problems=each(documents.Problem, found.problems),
        findings=each(documents.Finding, found.findings),
        passed_over=passed_over,
        drift=drift and make(documents.Drift, drift, commits=each(documents.Commit, drift.commits)),
        memories=context.restored,
        restored_memories=each(documents.Memory, context.memories),
        related_memories=each(documents.Memory, found.related),
        checkpoint=_checkpoint(found.checkpoint),
        next=found.next_action,
        items=items(_in_note_order(found)),
        previous=found.previous and make(documents.Named, found.previous),
        dropped=items(found.dropped),
        **({"survey": each(documents.Extra, survey)} if survey else {}),
    )


def continued(found: Assessment, direction: str, brief: str) -> documents.Continued:
    choice = {"resolution": "continued", "checkpoint_id": found.checkpoint.id, "direction": direction, "brief": brief}
    return make(documents.Continued, found, findings=each(documents.Finding, found.findings), **choice)


def items(assessed: Iterable[AssessedItem]) -> list[documents.Item]:
    return [
        make(
            documents.Item,
            *(one, one.item),
            state=one.item.state if one.item.section == Section.REMAINING else None,
            result=one.item.check and one.item.check.result,
            since=one.trace and one.trace.since,
            evidence=each(documents.Evidence, one.trace.evidence if one.trace else ()),
        )
        for one in assessed
    ]


def _in_note_order(found: Assessment) -> list[AssessedItem]:
    """A screen puts finished work last. For a program, an item's place should not depend on evidence or a tick."""
    places: dict[Item | None, int] = {item: place for place, item in enumerate(found.checkpoint.items)}
    by_place = sorted(found.items, key=lambda one: places.get(one.original, len(places)))
    return [one for section in Section for one in by_place if one.item.section == section]


def _checkpoint(checkpoint: Checkpoint) -> documents.Checkpoint:
    saved, named = checkpoint.saved, checkpoint.references
    tasks, checks = checkpoint.items_in(Section.REMAINING), checkpoint.items_in(Section.VALIDATION)
    unrecorded = [name for name in _LISTS if not checkpoint.records(Section(name))]
    return make(
        documents.Checkpoint,
        *(checkpoint, checkpoint.location, checkpoint.overview, saved, named),
        saved_at=saved.at and saved.at.isoformat(timespec="seconds"),
        saved_at_origin=saved.origin,
        unrecorded=unrecorded if named.files or named.recorded else [*unrecorded, "files"],
        remaining=[make(documents.Task, task, text=task.written) for task in tasks],
        validation=[make(documents.Check, item.check or Check(), check=item.written) for item in checks],
        sections=each(documents.Extra, checkpoint.extras),
        **{name: [item.written for item in checkpoint.items_in(Section(name))] for name in _LISTS[2:]},
    )
