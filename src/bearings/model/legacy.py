"""A checkpoint: what some tool wrote down about where work stood, in one shape for every tool.

An *item* is a string. Its first line is the headline; further lines are its sub-items, as Markdown
indented by two spaces. An item that waits on a person starts with `display.NEEDS_PERSON`.
"""

import dataclasses
from datetime import datetime
from typing import Any, Literal

from bearings.model import checkpoint as v2
from bearings.model import item as it
from bearings.model.base import Model
from bearings.model.checkpoint import Memory as Memory
from bearings.model.checkpoint import Progress as Progress
from bearings.model.checkpoint import Restored as Restored
from bearings.model.display import NEEDS_PERSON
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


class Section(Model):
    """What only one tool has, or text under a heading that Bearings does not know."""

    title: str
    text: str
    """Markdown."""
    role: SectionRole = "other"
    """The brief gives a plan, an active task and gotchas places of their own."""
    path: str | None = None
    """The file with the whole text, when that is not the checkpoint's own."""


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

    def __getattr__(self, name: str) -> Any:
        if name in _NEW:
            return getattr(new(self), name)
        raise AttributeError(name)


_NEW = {
    "saved",
    "location",
    "overview",
    "items",
    "recorded",
    "references",
    "extras",
    "context",
    "rank",
    "session",
    "original",
    "items_in",
    "records",
}
_PLAIN = ("completed", "decisions", "blockers", "risks")


def item_from(section: str, written: str, **more: Any) -> it.Item:
    """An old string item as an Item."""
    return dataclasses.replace(it.parse_item(it.Section(section), written), **more)


def string_from(item: it.Item) -> str:
    return NEEDS_PERSON * item.needs_person + item.markdown


def _group(kind: Any, c: Checkpoint) -> Any:
    return kind(**{f.name: getattr(c, f.name, None) for f in dataclasses.fields(kind)})


def _extras(sections: list[Section]) -> tuple[v2.Extra, ...]:
    return tuple(v2.Extra(s.title, s.text, v2.Role(s.role), s.path) for s in sections)


def new(c: Checkpoint | v2.Content) -> v2.Checkpoint:
    """Either form as the frozen one."""
    if isinstance(c, v2.Checkpoint):
        return c
    if isinstance(c, v2.Content):
        return v2.Checkpoint(**{f.name: getattr(c, f.name) for f in dataclasses.fields(c)})
    items = [item_from("remaining", t.text, state=it.State(t.state)) for t in c.remaining]
    items += [
        item_from("validation", k.check, check=it.Check(it.Result(k.result), k.detail, k.command)) for k in c.validation
    ]
    items += [item_from(name, text) for name in _PLAIN for text in getattr(c, name)]
    return v2.Checkpoint(
        id=c.id,
        source=c.source,
        path=c.path,
        part=c.part,
        paths=tuple(c.paths),
        root=c.root,
        digest=c.digest,
        title=c.title,
        saved=v2.Saved(c.saved_at, v2.TimeOrigin(c.saved_at_origin), c.saved_at_precise, c.author),
        location=_group(v2.Location, c),
        overview=_group(v2.Overview, c),
        items=tuple(items),
        recorded=frozenset(map(it.Section, c.says_none - {"files"})),
        references=v2.References(
            tuple(c.files),
            tuple(c.uncommitted),
            tuple(c.declared),
            tuple(c.reading),
            dict(c.file_hashes),
            "files" in c.says_none,
        ),
        facts=dict(c.facts),
        extras=_extras(c.sections),
        context=v2.Context(tuple(c.memories), c.restored, dict(c.recap), _extras(c.survey)),
        rank=v2.Rank(
            v2.Shelved(c.shelved) if c.shelved else None, c.all_done, c.hint, c.latest, c.edited_in_place, tuple(c.work)
        ),
        session=v2.AgentSession(c.session_id, c.resumes_with, c.resume_prompt),
        original=v2.Original(c.text, c.personal_text, tuple(c.paths)),
        findings=tuple(c.findings),
        problems=tuple(c.problems),
    )


def old(given: Checkpoint | v2.Content) -> Checkpoint:
    """Either form as the flat, mutable one."""
    if isinstance(given, Checkpoint):
        return given
    c = new(given)
    flat: dict[str, Any] = {
        f.name: getattr(g, f.name) for g in (c.location, c.overview, c.rank) for f in dataclasses.fields(g)
    }
    flat |= {name: getattr(c, name) for name in ("id", "source", "path", "part", "root", "digest", "title")}
    flat |= {name: [string_from(i) for i in c.items_in(it.Section(name))] for name in _PLAIN}
    flat |= {name: list(getattr(c.references, name)) for name in ("files", "uncommitted", "declared", "reading")}
    flat |= {"work": list(c.rank.work), "shelved": c.rank.shelved and str(c.rank.shelved)}
    checks = [(string_from(i), i.check or it.Check()) for i in c.items_in(it.Section.VALIDATION)]
    sections = [
        [Section.model_construct(title=e.title, text=e.text, role=str(e.role), path=e.path) for e in each]
        for each in (c.extras, c.context.survey)
    ]
    return Checkpoint.model_construct(
        **flat,
        paths=list(c.paths or c.original.other_paths),
        saved_at=c.saved.at,
        saved_at_origin=str(c.saved.origin),
        saved_at_precise=c.saved.precise,
        author=c.saved.author,
        remaining=[
            Task.model_construct(text=string_from(i), state=str(i.state)) for i in c.items_in(it.Section.REMAINING)
        ],
        validation=[
            Check.model_construct(check=text, result=str(k.result), detail=k.detail, command=k.command)
            for text, k in checks
        ],
        says_none={str(s) for s in c.recorded} | ({"files"} if c.references.recorded else set()),
        file_hashes=dict(c.references.hashes),
        facts=dict(c.facts),
        recap=dict(c.context.recap),
        sections=sections[0],
        survey=sections[1],
        memories=list(c.context.memories),
        restored=c.context.restored,
        session_id=c.session.id,
        resumes_with=c.session.agent,
        resume_prompt=c.session.resume_prompt,
        text=c.original.text,
        personal_text=c.original.personal_text,
        findings=list(c.findings),
        problems=list(c.problems),
    )


_last: list[Any] = [(None, None)]


def old_attribute(c: v2.Content, name: str) -> Any:
    if name.startswith("_") or name in _NEW or name == "title":
        raise AttributeError(name)
    pair = _last[0]
    if pair[0] is not c:
        pair = _last[0] = (c, old(c))
    return getattr(pair[1], name)


def completed(source: Any, c: Any, project: Any, now: datetime) -> v2.Checkpoint:
    """`Source.complete`, whether it still fills in the flat form or already returns the frozen one."""
    if source.complete.__annotations__.get("return") in (None, "None"):
        source.complete(flat := old(c), project, now)
        return new(flat)
    return new(source.complete(new(c), project, now))
