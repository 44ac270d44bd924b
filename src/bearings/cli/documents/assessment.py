"""The documents of `show`, `diff`, `continue` and `mark`."""

from collections.abc import Iterable, Sequence
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from bearings.cli.documents.checkpoint import Checkpoint, Extra, as_written
from bearings.cli.documents.common import Document, Problem, each, make
from bearings.model import assessment as model
from bearings.model.assessment import AssessedItem, Mark
from bearings.model.checkpoint import Restored
from bearings.model.drift import Baseline, Since
from bearings.model.finding import Severity, Verdict
from bearings.model.item import Result, Section, State

_MOST_EVIDENCE = 20


class Finding(TypedDict):
    code: str
    """One of those in docs/findings.md."""
    severity: Severity
    message: str
    fix: str | None
    """A shell command, which Bearings never runs."""
    advice: str | None
    """What to do, in words."""
    evidence: list[str]


class Commit(TypedDict):
    sha: str
    subject: str


class Drift(TypedDict):
    reason: str
    """Why the verdict is what it is."""
    judged_on: str | None
    commit_count: int
    checks_outdated: bool
    """Code has changed since its checks passed."""
    baseline: Baseline | None
    """The commit that it is judged from."""
    commits: list[Commit]
    """The newest of the commits since."""


class Memory(TypedDict):
    name: str
    path: str
    text: str


class Evidence(TypedDict):
    commit: str | None
    """Null for uncommitted work, and for a later note that is not committed."""
    text: str


class Item(TypedDict):
    key: str
    """Short, unique in the entry, and the same after other lines are edited."""
    section: Section
    number: int | None
    """What `--item` takes."""
    text: str
    """Its headline, as Markdown. Like `section`, it is as the person edited it."""
    sub_items: list[str]
    group: str | None
    """The sub-heading that it stands under."""
    state: State | None
    """Only for a task."""
    result: Result | None
    """Only for a check."""
    needs_person: bool
    """No agent can settle it."""
    path: str | None
    """Null for an item that the person added."""
    line: int | None
    """Null for an added item, a database row or a transcript."""
    inferred: bool
    """It was taken from prose."""
    since: Since | None
    """See docs/evidence.md. Null without a history."""
    evidence: list[Evidence]
    """The strongest first."""
    mark: Mark | None
    lapsed: Mark | None
    """The mark that it had until its text changed."""


class Named(TypedDict):
    id: str
    path: str


class Assessment(Document):
    """`show --json`"""

    verdict: Verdict
    rules: list[str]
    """The project's operating rules."""
    problems: list[Problem]
    """Whatever was lost, guessed or unreadable."""
    findings: list[Finding]
    """The gravest first."""
    passed_over: list[str]
    """With no REF: what was passed over, and why."""
    drift: Drift | None
    memories: Restored | None
    """Only for a checkpoint that lists memories."""
    restored_memories: list[Memory]
    related_memories: list[Memory]
    checkpoint: Checkpoint
    next: str | None
    """The next action, skipping what is done or probably done."""
    items: list[Item]
    """By section, and then as the note has them."""
    previous: Named | None
    """The note before it in its thread."""
    dropped: list[Item]
    """The items of that note that this one neither repeats nor finishes."""
    survey: NotRequired[list[Extra]]
    """Only with `--survey`."""


class Diff(Document):
    """`diff --json`"""

    earlier: Named
    later: Named
    finished: list[Item]
    added: list[Item]
    dropped: list[Item]
    kept: list[Item]


class Continued(Document):
    """`continue --json`"""

    resolution: Literal["continued"]
    checkpoint_id: str
    direction: str
    directory: str
    verdict: Verdict
    findings: list[Finding]
    brief: str


class Marked(Document):
    """`mark --json`"""

    checkpoint_id: str
    items: list[Item]
    """As they now stand."""


def assessment(found: model.Assessment, passed_over: Sequence[str] = (), survey: Sequence[object] = ()) -> Assessment:
    context, drift = found.checkpoint.context, found.drift
    return make(
        Assessment,
        found,
        problems=each(Problem, found.problems),
        findings=_findings(found),
        passed_over=passed_over,
        drift=drift and make(Drift, drift, commits=each(Commit, drift.commits)),
        memories=context.restored,
        restored_memories=each(Memory, context.memories),
        related_memories=each(Memory, found.related),
        checkpoint=as_written(found.checkpoint),
        next=found.next_action,
        items=items(_in_note_order(found)),
        previous=found.previous and make(Named, found.previous),
        dropped=items(found.dropped),
        **({"survey": each(Extra, survey)} if survey else {}),
    )


def continued(found: model.Assessment, direction: str, brief: str) -> Continued:
    choice = {"resolution": "continued", "checkpoint_id": found.checkpoint.id, "direction": direction, "brief": brief}
    return make(Continued, found, findings=_findings(found), **choice)


def items(assessed: Iterable[AssessedItem]) -> list[Item]:
    return [
        make(
            Item,
            *(one, one.item),
            state=one.item.state if one.item.section == Section.REMAINING else None,
            result=one.item.check and one.item.check.result,
            since=one.trace and one.trace.since,
            evidence=each(Evidence, one.trace.evidence if one.trace else ()),
        )
        for one in assessed
    ]


def _findings(found: model.Assessment) -> list[Finding]:
    return [make(Finding, one, evidence=one.first_evidence(_MOST_EVIDENCE)) for one in found.findings]


def _in_note_order(found: model.Assessment) -> list[AssessedItem]:
    """A screen puts finished work last. For a program, an item's place should not depend on evidence or a tick."""
    places: dict[object, int] = {item: place for place, item in enumerate(found.checkpoint.items)}
    by_place = sorted(found.items, key=lambda one: places.get(one.original, len(places)))
    return [one for section in Section for one in by_place if one.item.section == section]
