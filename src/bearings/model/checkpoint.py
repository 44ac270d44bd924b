"""A checkpoint: what some tool wrote down about where work stood, in one shape for every tool.

An *item* is a string. Its first line is the headline; further lines are its sub-items, as Markdown
indented by two spaces. An item that waits on a person starts with `display.NEEDS_PERSON`.
"""

from datetime import datetime
from typing import Literal

from bearings.model.base import Model
from bearings.model.finding import Finding

TaskState = Literal["open", "in_progress", "blocked"]
CheckResult = Literal["pass", "fail", "not_run", "blocked", "unknown"]
TimeOrigin = Literal["recorded", "name", "git", "mtime"]
SectionRole = Literal["plan", "task", "gotchas", "other"]

LISTS = ("remaining", "validation", "completed", "decisions", "blockers", "risks", "files")


class Task(Model):
    text: str
    state: TaskState = "open"


class Check(Model):
    check: str
    detail: str | None = None
    result: CheckResult = "unknown"
    command: str | None = None


class Progress(Model):
    done: int
    total: int
    label: str
    """What is counted, ready to show: `task 2 of 3`."""


class Section(Model):
    """What only one tool has, or text under a heading that Bearings does not know."""

    title: str
    text: str
    """Markdown."""
    role: SectionRole = "other"
    """The brief gives a plan, an active task and gotchas places of their own."""
    path: str | None = None
    """The file with the whole text, when that is not the checkpoint's own."""


class Memory(Model):
    """A note kept beside the checkpoint: one that it lists, or project memory that concerns it."""

    name: str
    path: str
    text: str
    reason: str | None = None


class Restored(Model):
    """How many of the memories that a checkpoint expects were there."""

    restored: int
    total: int
    missing: list[str] = []


class Checkpoint(Model):
    # Identity. The catalog fills in whatever the source leaves empty.
    id: str = ""
    source: str = ""
    path: str = ""
    part: str = ""
    """Which entry, in a file that holds several."""
    paths: list[str] = []
    """Every file that it was read from, `path` first."""
    root: str | None = None
    """The worktree that holds the file; None for one kept outside the project."""
    title: str = ""
    saved_at: datetime | None = None
    """With an offset. Never None once it has left the catalog."""
    saved_at_origin: TimeOrigin = "recorded"
    saved_at_precise: bool = True
    """False when only the day is known."""
    author: str | None = None
    digest: str = ""

    # Where it was saved, as recorded.
    project: str | None = None
    branch: str | None = None
    worktree: str | None = None
    working_dir: str | None = None
    commit: str | None = None

    # What it says.
    status: str | None = None
    objective: str | None = None
    summary: str | None = None
    next_action: str | None = None
    next_command: str | None = None
    next_command_reason: str | None = None
    next_command_preconditions: str | None = None
    progress: Progress | None = None
    remaining: list[Task] = []
    validation: list[Check] = []
    completed: list[str] = []
    decisions: list[str] = []
    blockers: list[str] = []
    risks: list[str] = []
    says_none: set[str] = set()
    """Those of `LISTS` that the file has, though they may be empty: "none" is not "not recorded"."""
    all_done: bool = False
    """It lists remaining work, and every item is ticked."""
    facts: dict[str, str] = {}
    """Short labelled values for the header: an issue ID, a phase, a checkpoint type."""
    recap: dict[str, str] = {}
    """Lines of the recap that only this source can give; they add to or replace the general ones."""
    sections: list[Section] = []
    survey: list[Section] = []
    """Shown only on request, with the survey."""
    memories: list[Memory] = []
    restored: Restored | None = None

    # The files that it names, as written. The three lists after `files` are parts of it.
    files: list[str] = []
    uncommitted: list[str] = []
    declared: list[str] = []
    """Its spec, its plan and files in progress: these must exist."""
    reading: list[str] = []
    file_hashes: dict[str, str] = {}
    """SHA-256 of each uncommitted file when saved, by path from the worktree's top; "" for a deleted one."""

    # How it stands among others.
    shelved: Literal["finished", "archived"] | None = None
    """Why it belongs in History, as far as the file itself tells."""
    hint: bool = False
    """The default only when nothing else exists."""
    latest: bool = False
    """Its tool's own pointer names it as the one to restore."""
    edited_in_place: bool = False
    work: list[str] = []
    """Entries of one source that share a key here are the same work: a chain, a phase, a slug."""

    # Resuming.
    session_id: str | None = None
    """The agent session that wrote it."""
    resume_prompt: str | None = None
    """Its tool's own resume command, which a launched agent must be given first."""
    resumes_with: str | None = None
    """The agent (`claude`, `codex`) that can reopen `session_id` natively."""

    # The reading itself.
    text: str = ""
    """The whole text, less personal sections. It is what is searched and what `digest` covers."""
    personal_text: str | None = None
    """The whole text with its personal sections, if it has any. Shown only when asked for."""
    findings: list[Finding] = []
    """Findings that only its source can make."""
    problems: list[str] = []
    """Fields that were lost or guessed while reading."""

    @property
    def unrecorded(self) -> list[str]:
        return [name for name in LISTS if not getattr(self, name) and name not in self.says_none]

    @property
    def is_blocked(self) -> bool:
        return (self.status or "").casefold().startswith("blocked")
