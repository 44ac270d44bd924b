"""The documents of `list` and `overview`."""

from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from bearings.cli import entries
from bearings.cli.documents.common import Document, Problem, make
from bearings.model.finding import Verdict
from bearings.model.item import Section


class Match(TypedDict):
    line: int | None
    text: str


class Entry(TypedDict):
    number: int
    """The place in the unfiltered list."""
    id: str
    source: str
    """A name from docs/sources.md."""
    path: str
    title: str
    saved_at: str
    status: str | None
    """In its own tool's words."""
    branch: str | None
    author: str | None
    """Set only when that is someone else."""
    history: str | None
    """`finished`, `superseded`, `archived`, `ignored`, or `scripted` for a session that a script ran."""
    thread: str
    """Shared by the notes of one piece of work. It stays the same as long as the thread's first note does."""
    match: NotRequired[Match]
    """Only with words: the line that matches best."""
    verdict: NotRequired[Verdict]
    """Only with `--check`, like the keys that follow."""
    open: NotRequired[int | None]
    """How many Remaining Work items are left. Null if it records no such list."""
    probably_done: NotRequired[int]
    """How many are probably done."""
    blocked: NotRequired[bool]
    """Whether it is still blocked."""
    blockers: NotRequired[list[str]]
    """The blockers that stand."""
    next: NotRequired[str | None]
    """The next action."""


class Listing(Document):
    """`list --json`"""

    total: int
    """How many entries match, whatever the limit. An empty project gives 0, and exit status 0."""
    problems: list[Problem]
    """The files that could not be read."""
    checkpoints: list[Entry]


class Running(TypedDict):
    agent: str
    folder: str


class Project(TypedDict):
    name: str
    path: str
    total: int
    checkpoints: list[Entry]
    """As in `list --check`."""
    running: list[Running]
    """The agents that are running there."""


class Overview(Document):
    """`overview --json`"""

    projects: list[Project]
    problems: list[Problem]


def listing(
    shown: Iterable[entries.Entry], total: int, problems: Iterable[tuple[str, str]], *, words: bool, check: bool
) -> Listing:
    listed = [entry(one, words=words, check=check) for one in shown]
    unread = [Problem(path=path, message=message) for path, message in problems]
    return make(Listing, total=total, problems=unread, checkpoints=listed)


def entry(listed: entries.Entry, *, words: bool = False, check: bool = False) -> Entry:
    row, found = listed.row, listed.checked
    more: dict[str, object] = {}
    if words:
        more["match"] = make(Match, listed.match) if listed.match else {"line": None, "text": row.title}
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
    return make(Entry, listed, row, saved_at=row.saved_at.isoformat(timespec="seconds"), **more)
