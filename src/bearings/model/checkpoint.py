"""A checkpoint: what some tool wrote down about where work stood, in one shape for every tool."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from typing import Any, Self

from bearings.model.display import bulleted
from bearings.model.finding import Finding
from bearings.model.item import Item, Section
from bearings.model.time_origin import TimeOrigin


@dataclass(frozen=True, slots=True)
class Saved:
    """When it was saved, and by whom."""

    at: datetime | None = None
    """Once it has left the catalog, never None and always with an offset."""
    origin: TimeOrigin = TimeOrigin.RECORDED
    precise: bool = True
    """False when only the day is known."""
    author: str | None = None
    last_commit: str | None = None
    """The last commit to its file, as the scan found it. It spares the checks a walk through the history."""


@dataclass(frozen=True, slots=True)
class Location:
    """Where it was saved, as recorded."""

    project: str | None = None
    branch: str | None = None
    worktree: str | None = None
    working_dir: str | None = None
    commit: str | None = None
    ticket: str | None = None
    """The issue that the work is filed under."""
    exact: bool = False
    """Bearings itself took the commit and the uncommitted files from git, so they outrank any guess."""


@dataclass(frozen=True, slots=True)
class Carried:
    """Where the items came from, in a checkpoint that was saved from an earlier one."""

    path: str
    commit: str | None = None
    """The baseline that those items had, if they had one."""
    at: datetime | None = None
    """When they were first saved."""
    new_keys: frozenset[str] = frozenset()
    """The keys of the items that were not carried."""


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    total: int
    label: str
    """What is counted, ready to show: `task 2 of 3`."""


@dataclass(frozen=True, slots=True)
class Overview:
    """The top of the summary."""

    status: str | None = None
    """In its own tool's words."""
    objective: str | None = None
    summary: str | None = None
    next_action: str | None = None
    next_command: str | None = None
    next_command_reason: str | None = None
    next_command_preconditions: str | None = None
    progress: Progress | None = None
    only_resumes: bool = False
    """The next action is what the note says on how to resume, for want of a step that it calls the next."""

    @property
    def is_blocked(self) -> bool:
        return (self.status or "").casefold().startswith("blocked")


@dataclass(frozen=True, slots=True)
class References:
    """The files that it names, as written."""

    files: tuple[str, ...] = ()
    """All of them, including those of the next three fields."""
    uncommitted: tuple[str, ...] = ()
    declared: tuple[str, ...] = ()
    """Its spec, its plan and files in progress: these must exist."""
    reading: tuple[str, ...] = ()
    """Those to read first."""
    hashes: Mapping[str, str] = field(default_factory=dict)
    """SHA-256 of each uncommitted file when saved, by path from the worktree's top; "" for a deleted one."""
    recorded: bool = False
    """It has a list of files, though that may be empty."""


class Role(StrEnum):
    """The brief gives a plan, an active task and gotchas places of their own."""

    PLAN = "plan"
    TASK = "task"
    GOTCHAS = "gotchas"
    PROMPTS = "prompts"
    """What the person typed, as bullets, oldest first. The latest are the last that a brief cuts."""
    GIT = "git"
    """What git said when it was saved. The checks tell more, so it is neither printed, briefed nor carried."""
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Extra:
    """An extra section: what only one tool has, or text under a heading that Bearings does not know."""

    title: str
    text: str
    """Markdown."""
    role: Role = Role.OTHER
    path: str | None = None
    """The file with the whole text, when that is not the checkpoint's own."""
    line: int | None = None
    """Where it starts in its file. None if a source composed it, so that it stands in no file as such."""


def listing(title: str, texts: Iterable[str], role: Role = Role.OTHER) -> tuple[Extra, ...]:
    """An extra section with a bullet for each text, or none if there are no texts."""
    return (Extra(title, text, role),) if (text := bulleted(texts)) else ()


@dataclass(frozen=True, slots=True)
class Memory:
    """A file kept beside the checkpoint: one that it lists, or project memory that concerns it."""

    name: str
    path: str
    text: str
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Restored:
    """How many of the memories that a checkpoint expects were there."""

    restored: int
    total: int
    missing: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Context:
    """What its tool's own restore would add to it."""

    memories: tuple[Memory, ...] = ()
    restored: Restored | None = None
    recap: Mapping[str, str] = field(default_factory=dict)
    """Lines of the recap that only this source can give. They add to or replace the general ones."""
    survey: tuple[Extra, ...] = ()
    """Shown only on request, with the survey."""


class Shelved(StrEnum):
    FINISHED = "finished"
    ARCHIVED = "archived"
    SCRIPTED = "scripted"
    """An agent's session that a script ran."""


@dataclass(frozen=True, slots=True)
class Rank:
    """What decides its place among the other checkpoints."""

    shelved: Shelved | None = None
    """Why it belongs in History, as far as the file itself tells."""
    all_done: bool = False
    """It lists remaining work, and every item is ticked."""
    hint: bool = False
    """It is the default only when nothing else exists."""
    latest: bool = False
    """Its tool's own pointer names it as the one to restore."""
    edited_in_place: bool = False
    is_plan: bool = False
    """It was written before the work and its boxes lag, so evidence is sought from its first commit on."""
    work: tuple[str, ...] = ()
    """Checkpoints of one source that share a key here are the same work: a chain, a phase, a slug."""


@dataclass(frozen=True, slots=True)
class AgentSession:
    """The session that wrote it, and how an agent gets back into it."""

    id: str | None = None
    agent: str | None = None
    """The agent that can reopen the session natively."""
    resume_prompt: str | None = None
    """Its tool's own resume command, which a launched agent must be given first."""


@dataclass(frozen=True, slots=True)
class Original:
    """What it was read from."""

    text: str = ""
    """The whole text, less personal sections. It is what is searched and what the digest covers."""
    personal_text: str | None = None
    """The whole text with its personal sections, if it has any. Shown only when asked for."""
    other_paths: tuple[str, ...] = ()
    """Files that were read besides those of its candidate."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Content:
    """All that a source reads. The catalog makes a `Checkpoint` of it."""

    id: str = ""
    """Its tool's name for it. If a source gives none, the catalog uses the file's path."""
    title: str = ""
    saved: Saved = Saved()
    location: Location = Location()
    carried: Carried | None = None
    overview: Overview = Overview()
    items: tuple[Item, ...] = ()
    recorded: frozenset[Section] = frozenset()
    """The sections that the file has, though they may be empty: "none" is not "not recorded"."""
    references: References = field(default_factory=References)
    facts: Mapping[str, str] = field(default_factory=dict)
    """Short labelled values for the header, such as an issue ID or a phase. Only for display: no logic reads them."""
    extras: tuple[Extra, ...] = ()
    context: Context = field(default_factory=Context)
    rank: Rank = Rank()
    session: AgentSession = AgentSession()
    original: Original = Original()
    findings: tuple[Finding, ...] = ()
    """Those that only its source can make."""
    problems: tuple[str, ...] = ()
    """What was lost or guessed while reading."""

    def items_in(self, *sections: Section) -> tuple[Item, ...]:
        return tuple(item for section in sections for item in self.items if item.section == section)

    def records(self, section: Section) -> bool:
        return section in self.recorded or any(item.section == section for item in self.items)

    def with_overview(self, **changes: Any) -> Self:
        return replace(self, overview=replace(self.overview, **changes))

    def adding(
        self,
        *,
        items: Iterable[Item] = (),
        extras: Iterable[Extra] = (),
        findings: Iterable[Finding] = (),
        problems: Iterable[str] = (),
        facts: Mapping[str, str | None] | None = None,
    ) -> Self:
        """With these after its own. A fact without a value is left out."""
        return replace(
            self,
            items=(*self.items, *items),
            extras=(*self.extras, *extras),
            findings=(*self.findings, *findings),
            problems=(*self.problems, *problems),
            facts={**self.facts, **{name: value for name, value in (facts or {}).items() if value}},
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Checkpoint(Content):
    """A source's content, with where the catalog found it."""

    source: str = ""
    path: str = ""
    part: str = ""
    """Which checkpoint, in a file that holds several."""
    paths: tuple[str, ...] = ()
    """Every file that it was read from, `path` first."""
    root: str | None = None
    """The worktree that holds the file; None for one kept outside the project."""
    digest: str = ""
    """SHA-256 of its text."""
