"""The JSON that the commands print. Every key is a promise: add freely, rename and remove nothing.

These are typed dictionaries, so that printing one costs no import of pydantic. `schema` hands them to pydantic, which
makes docs/schema.json of them and checks real output against them in the tests. The docstrings are the
schema's descriptions.
"""

from typing import Any, Final, Literal, NotRequired

from typing_extensions import TypedDict  # Before Python 3.12, pydantic takes no other.

from bearings.model.assessment import Mark
from bearings.model.checkpoint import Progress, Restored
from bearings.model.drift import Baseline, Since, Verdict
from bearings.model.finding import Severity
from bearings.model.item import Result, Section, State
from bearings.model.resolution import Kind
from bearings.model.time_origin import TimeOrigin

SCHEMA: Final = 1


class Document(TypedDict):
    schema: Literal[1]


class Problem(TypedDict):
    path: str
    message: str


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


class Task(TypedDict):
    text: str
    state: State


class Check(TypedDict):
    check: str
    detail: str | None
    result: Result
    command: str | None


class Extra(TypedDict):
    title: str
    text: str


class Checkpoint(TypedDict):
    """What the file says, whatever is marked.

    An item's first line is its headline, and further lines are its sub-items, as indented Markdown. An item that only
    a person can settle starts with `Needs a person: `.
    """

    id: str
    source: str
    path: str
    paths: list[str]
    """Every file that it was read from."""
    title: str
    saved_at: str | None
    saved_at_origin: TimeOrigin
    author: str | None
    project: str | None
    branch: str | None
    worktree: str | None
    working_dir: str | None
    commit: str | None
    status: str | None
    objective: str | None
    summary: str | None
    next_action: str | None
    next_command: str | None
    """Bearings never runs it."""
    next_command_reason: str | None
    next_command_preconditions: str | None
    progress: Progress | None
    unrecorded: list[str]
    """The lists that the file lacks. An empty list that is not named here was recorded as "none"."""
    remaining: list[Task]
    """Ticked items are in `completed`."""
    validation: list[Check]
    completed: list[str]
    decisions: list[str]
    blockers: list[str]
    risks: list[str]
    files: list[str]
    """The files that it names, as written."""
    uncommitted: list[str]
    """Those that were uncommitted when it was saved."""
    reading: list[str]
    """Those to read first."""
    facts: dict[str, str]
    """Labelled values, such as an issue or a phase."""
    sections: list[Extra]
    """Whatever fits no other key."""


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


class Record(Document):
    """`ignore --json`, and a line of the restore log"""

    at: str
    resolution: Kind
    checkpoint_id: str
    source: str
    path: str
    title: str
    digest: str
    """The SHA-256 of the entry's text. It stays ignored while its source, id and digest are the same."""
    branch: str | None
    """The one that was checked out."""
    checkpoint_branch: str | None
    """The one that the entry records."""
    direction: str | None
    findings: list[str]
    """The codes at the time. Empty for `cancelled` and for ignoring several, which open no entry."""
    verdict: Verdict
    """`unknown` where no entry was opened, and `stale` for `ignore --stale`."""
    memories: Restored | None
    session_id: str | None
    """The session that a delivery went to, if known."""
    step: NotRequired[str]
    """Shared by the records of entries that were ignored together."""


class Records(Document):
    """`ignore --json` for several entries"""

    records: list[Record]


class Log(Document):
    """`log --json`. A record that another release wrote is listed as it is."""

    path: str
    records: list[dict[str, Any]]
    """Oldest first."""
    problems: list[Problem]
    """The lines that are no records."""


class Saved(Document):
    """`save --json`"""

    id: str
    path: str


BY_COMMAND: dict[str, Any] = {
    "list": Listing,
    "overview": Overview,
    "show": Assessment,
    "diff": Diff,
    "mark": Marked,
    "continue": Continued,
    "ignore": Record | Records,
    "log": Log,
    "save": Saved,
}
