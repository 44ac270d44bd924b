"""The JSON that the commands print. Every key is a promise: add freely, rename and remove nothing.

These are typed dictionaries, so that printing one costs no import of pydantic. `schema` hands them to pydantic, which
makes docs/schema.json of them and checks real output against them in the tests.
"""

from typing import Any, Final, Literal, NotRequired

from typing_extensions import TypedDict  # Before Python 3.12, pydantic takes no other.

from bearings.model.assessment import Mark
from bearings.model.checkpoint import Progress, Restored, TimeOrigin
from bearings.model.drift import Baseline, Since, Verdict
from bearings.model.finding import Severity
from bearings.model.item import Result, Section, State
from bearings.model.resolution import Kind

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
    id: str
    source: str
    path: str
    title: str
    saved_at: str
    status: str | None
    branch: str | None
    author: str | None
    history: str | None
    thread: str
    match: NotRequired[Match]
    verdict: NotRequired[Verdict]
    open: NotRequired[int | None]
    probably_done: NotRequired[int]
    blocked: NotRequired[bool]
    blockers: NotRequired[list[str]]
    next: NotRequired[str | None]


class Listing(Document):
    """`list --json`"""

    total: int
    problems: list[Problem]
    checkpoints: list[Entry]


class Running(TypedDict):
    agent: str
    folder: str


class Project(TypedDict):
    name: str
    path: str
    total: int
    checkpoints: list[Entry]
    running: list[Running]


class Overview(Document):
    """`overview --json`"""

    projects: list[Project]
    problems: list[Problem]


class Finding(TypedDict):
    code: str
    severity: Severity
    message: str
    fix: str | None
    advice: str | None
    evidence: list[str]


class Commit(TypedDict):
    sha: str
    subject: str


class Drift(TypedDict):
    reason: str
    judged_on: str | None
    commit_count: int
    checks_outdated: bool
    baseline: Baseline | None
    commits: list[Commit]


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
    """What the file says."""

    id: str
    source: str
    path: str
    paths: list[str]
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
    next_command_reason: str | None
    next_command_preconditions: str | None
    progress: Progress | None
    unrecorded: list[str]
    remaining: list[Task]
    validation: list[Check]
    completed: list[str]
    decisions: list[str]
    blockers: list[str]
    risks: list[str]
    files: list[str]
    uncommitted: list[str]
    reading: list[str]
    facts: dict[str, str]
    sections: list[Extra]


class Evidence(TypedDict):
    commit: str | None
    text: str


class Item(TypedDict):
    key: str
    section: Section
    number: int | None
    text: str
    sub_items: list[str]
    group: str | None
    state: State | None
    result: Result | None
    needs_person: bool
    path: str | None
    line: int | None
    inferred: bool
    since: Since | None
    evidence: list[Evidence]
    mark: Mark | None
    lapsed: Mark | None


class Named(TypedDict):
    id: str
    path: str


class Assessment(Document):
    """`show --json`"""

    verdict: Verdict
    rules: list[str]
    problems: list[Problem]
    findings: list[Finding]
    passed_over: list[str]
    drift: Drift | None
    memories: Restored | None
    restored_memories: list[Memory]
    related_memories: list[Memory]
    checkpoint: Checkpoint
    next: str | None
    items: list[Item]
    previous: Named | None
    dropped: list[Item]
    survey: NotRequired[list[Extra]]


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


class Record(Document):
    """`ignore --json`, and a line of the restore log"""

    at: str
    resolution: Kind
    checkpoint_id: str
    source: str
    path: str
    title: str
    digest: str
    branch: str | None
    checkpoint_branch: str | None
    direction: str | None
    findings: list[str]
    verdict: Verdict
    memories: Restored | None
    session_id: str | None
    step: NotRequired[str]


class Records(Document):
    """`ignore --json` for several entries"""

    records: list[Record]


class Log(Document):
    """`log --json`. A record that another release wrote is listed as it is."""

    path: str
    records: list[dict[str, Any]]
    problems: list[Problem]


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
