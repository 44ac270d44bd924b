"""Gathering the facts for a checkpoint's tasks, in a fixed number of git calls."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile

from bearings.checks.baseline import DAY
from bearings.checks.evidence import vocabulary
from bearings.checks.evidence.commits import Kind, Work, pull_request_of, read_work, read_works
from bearings.checks.evidence.facts import Facts, LaterNote, Merge, NewFile, PlanFile
from bearings.checks.evidence.source_text import defines, is_stub
from bearings.checks.evidence.task import Task, read_task
from bearings.checks.evidence.vocabulary import Action
from bearings.checks.evidence.words import ids_in, stems, words_of
from bearings.checks.kinds import is_handoff, is_planning, is_source, is_test
from bearings.checks.later import LaterChanges
from bearings.model.checkpoint import Checkpoint, Content
from bearings.model.drift import Evidence
from bearings.model.errors import Unreadable
from bearings.model.item import Section
from bearings.reader.read import read_document
from bearings.repo import disk, history
from bearings.repo.contents import read_blobs

_GENERIC = stems(vocabulary.GENERIC)
_MOST_FILES = 300
_MOST_VERSIONS = 10
_FIRST_NOTES = 3
_MOST_NOTE_ITEMS = 100

_PLAN_FILE = re.compile(
    r"(?:^|/)\.planning/.*/(?:[A-Z]+-)?((\d+(?:\.\d+)?)(-\d+)?)-(PLAN|SUMMARY|CONTEXT|RESEARCH|VERIFICATION)\.md$"
)
_NOT_OVER = re.compile(r"^status:\W*(?:blocked|halted|partial|paused|in.progress|incomplete|failed|gaps)", re.M | re.I)


def gather(tasks: Sequence[Task], listed: Sequence[Task], later: LaterChanges, thread: Sequence[Checkpoint]) -> Facts:
    """`listed` are the tasks that stand in its Remaining Work. `thread` has later checkpoints of the same work."""
    every = [*tasks, *(part for task in tasks for part in task.parts)]
    reverted = {sha for commit in later.log for sha in re.findall(r"This reverts commit (\w+)", commit.body)}
    commits = [work for commit in reversed(later.log) if commit.sha not in reverted for work in read_works(commit)]
    earlier = [read_work(commit) for commit in reversed(later.earlier)]
    if misdated := _misdated(later, commits):
        earlier, commits = [*earlier, *commits[:misdated]], commits[misdated:]
    written = {file for task in every for file in (*task.lead_files, *task.other_files)}
    paths = {file: path for file in written if (path := later.paths.resolve(file))}
    changes = {path: edit.kind for path in paths.values() if (edit := later.change(path))}
    plan_files = _plan_files(later)
    return Facts(
        commits=commits,
        earlier=earlier,
        saved_work=_saved_work(later, commits, earlier),
        own_merge=_own_merge(later) if any(task.opens_pull_request or task.runs_the_plan for task in every) else None,
        common_words=_GENERIC | _frequent([*earlier, *commits]),
        shared=_shared(listed, paths, later.checkpoint),
        paths=paths,
        old_files=frozenset(file for file in written if later.existed(paths.get(file, file))),
        new_files=_new_files([path for path in changes if not later.existed(path)], later),
        removed={path: later.last_commit_to(path) for path, kind in changes.items() if kind == "deleted"},
        new_symbols=_new_symbols(every, paths.values(), later),
        plan_files=plan_files,
        own_plan=_own_plan(later.checkpoint),
        notes=_later_notes(later, thread),
    )


def _misdated(later: LaterChanges, commits: Sequence[Work]) -> int:
    """How many of the commits it may have known of, because it was committed too long after its date to trust that."""
    saving = later.origins.saving
    if not saving or later.written_here or later.origins.recorded or saving.at - later.clock.saved < 7 * DAY:
        return 0
    return next((number for number, work in enumerate(commits, 1) if work.sha == saving.sha), 0)


def _frequent(commits: Sequence[Work]) -> frozenset[str]:
    counts = Counter(word for work in commits for word in work.words | work.scope_words)
    return frozenset(word for word, count in counts.items() if count >= max(6, len(commits) / 6))


def _shared(tasks: Sequence[Task], paths: dict[str, str], checkpoint: Checkpoint) -> frozenset[str]:
    first: dict[str, Task] = {}
    shared = set()
    for task in tasks:
        files = (paths[file] for file in task.lead_files or task.other_files if file in paths)
        for name in (*task.ids, *files, *task.symbols) if task.action != Action.CHECK else ():
            other = first.setdefault(name, task)
            # An item that only repeats another does not count.
            if min(len(task.words - other.words), len(other.words - task.words)) > 1:
                shared.add(name)
    whole = f"{checkpoint.title} {(checkpoint.location.branch or '').upper()} {checkpoint.location.ticket or ''}"
    of_the_whole = ids_in(whole.replace("/", " ")) if len(tasks) > 1 else []
    return frozenset([*shared, *of_the_whole])


def _saved_work(later: LaterChanges, commits: Sequence[Work], earlier: Sequence[Work]) -> Work | None:
    saving = later.origins.saving
    candidates = [*(work for work in earlier if saving and work.sha == saving.sha), *commits[:3]]
    listed = set(later.named.uncommitted)
    if not listed.isdisjoint(later.uncommitted):
        return None
    with_work = (work for work in candidates if not all(is_planning(path) or path in later.own for path in work.paths))
    return next((work for work in with_work if not listed or listed & work.paths), None)


def _own_merge(later: LaterChanges) -> Merge | None:
    saving = later.origins.saving
    if not saving:
        return None
    if (id := pull_request_of(saving)) and read_work(saving).kind == Kind.CODE:
        return Merge(id, saving.sha, has_later_code=False)
    span = f"{saving.sha}..{later.subject.tip}"
    above = later.checkout.ask(history.links, "--ancestry-path", "--topo-order", span) if later.commits else []
    on_branch, log = {saving.sha}, {commit.sha: commit for commit in later.log}
    for link in reversed(above):
        if link.parents[0] in on_branch:
            on_branch.add(link.sha)
        elif link.sha in log and (id := pull_request_of(log[link.sha])):
            has_code = any(read_work(log[sha]).kind == Kind.CODE for sha in on_branch if sha in log)
            return Merge(id, link.sha, has_code) if has_code or _follows_code(later) else None
    return None


def _follows_code(later: LaterChanges) -> bool:
    """Whether the note was saved on top of unmerged code."""
    unmerged = takewhile(lambda commit: not pull_request_of(commit), later.earlier)
    return any(read_work(commit).kind == Kind.CODE for commit in unmerged)


def _new_files(paths: Sequence[str], later: LaterChanges) -> dict[str, NewFile]:
    texts = later.read_now(paths[:_MOST_FILES])
    return {
        path: NewFile(later.first_commit_to(path), words_of(f"{path.replace('/', ' ')} {text[:20_000]}"))
        for path, text in texts.items()
        if not is_stub(text)
    }


def _new_symbols(tasks: Sequence[Task], named: Iterable[str], later: LaterChanges) -> dict[str, Evidence]:
    """Those of the names to be added that a changed file now defines, and that no changed or named file had."""
    names = {name for task in tasks if task.action == Action.ADD for name in task.symbols}
    if not names:
        return {}
    in_commits = (edit.path for commit in reversed(later.log) for edit in commit.edits)
    candidates = dict.fromkeys([*named, *later.uncommitted, *in_commits])
    files = [path for path in candidates if is_source(path) and not is_test(path) and later.edit(path)][:_MOST_FILES]
    texts = later.read_now(files)
    homes = {name: path for path, text in texts.items() for name in names if defines(text, name) and later.change(path)}
    if not homes:
        return {}
    before = later.read_then(files)
    lacking = [path for path in homes.values() if path in later.tree.paths and path not in before]
    versions = {path: later.versions_of(path)[:_MOST_VERSIONS] for path in homes.values()}
    contents = later.checkout.ask(read_blobs, tuple(blob for each in versions.values() for _, blob in each))
    found = {}
    for name, path in homes.items():
        if path not in lacking and not any(defines(text, name) for text in before.values()):
            adding = (sha for sha, blob in versions[path] if defines(contents.get(blob, ""), name))
            called = f"{name}()" if name[0].islower() else name
            found[name] = Evidence(f"adds {called} to {path}", next(adding, None))
    return found


def _plan_files(later: LaterChanges) -> list[PlanFile]:
    """Those of the phases at hand. Each milestone may number its phases afresh, so archived ones count only if new."""
    present = [path for path in (*later.tree.paths, *later.committed, *later.uncommitted) if ".planning/" in path]
    ignored = [] if any(map(_PLAN_FILE.search, present)) else _untracked_plan_files(later)
    known = {_phase_and_name(path) for path in present if path in later.tree.paths and "/milestones/" not in path}
    matches = {path: found for path in sorted({*present, *ignored}) if (found := _PLAN_FILE.search(path))}
    new = [
        path
        for path in matches
        if path not in later.tree.paths
        and _phase_and_name(path) not in known
        and (later.change(path) or (path in ignored and later.clock.is_later(disk.touched_at(later.folder, path))))
    ]
    reports = [path for path in new if matches[path][4] in ("SUMMARY", "VERIFICATION")][:_MOST_FILES]
    not_over = {path for path, text in later.read_now(reports).items() if _NOT_OVER.search(text[:3000])}
    return [
        PlanFile(
            phase=found[2].lstrip("0"),
            plan=found[1] if found[3] else None,
            kind=found[4],
            name=posixpath.basename(path),
            is_new=path in new,
            commit=later.first_commit_to(path),
        )
        for path, found in matches.items()
        if path not in not_over and (path in new or "/milestones/" not in path)
    ]


def _untracked_plan_files(later: LaterChanges) -> list[str]:
    """Many projects keep GSD's folder out of git."""
    above, inside, _ = next(iter(later.own), "").partition(".planning/")
    files = (later.folder / above / inside).glob("phases/*/*.md") if inside and later.subject.worktree else ()
    return [file.relative_to(later.folder).as_posix() for file in files]


def _phase_and_name(path: str) -> tuple[str, ...]:
    return tuple(path.split("/")[-2:])


def _own_plan(checkpoint: Checkpoint) -> str | None:
    named = (*checkpoint.references.declared, *(item.path or "" for item in checkpoint.items_in(Section.REMAINING)))
    plans = {found[1] for path in named if (found := _PLAN_FILE.search(path)) and found[4] == "PLAN"}
    return plans.pop() if len(plans) == 1 else None


def _later_notes(later: LaterChanges, thread: Sequence[Checkpoint]) -> list[LaterNote]:
    """Those of its thread, and the next few handoffs that were committed and the last. A commit dates a note best."""
    written = {
        edit.path: (commit, edit.blob)
        for commit in reversed(later.log)
        for edit in commit.edits
        if edit.path not in later.own and is_handoff(edit.path)
    }
    notes = []
    for checkpoint in thread:
        commit, _ = written.pop(later.paths.resolve(checkpoint.path) or "", (None, ""))
        at = commit.at if commit else checkpoint.saved.at.timestamp() if checkpoint.saved.at else 0
        notes.append(_note(checkpoint, checkpoint.path, at, commit.sha if commit else None))
    paths = [path for path in written if (edit := later.change(path)) and edit.kind != "deleted"]
    chosen = {path: written[path] for path in [*paths[:_FIRST_NOTES], *paths[-1:]]}
    texts = later.checkout.ask(read_blobs, tuple(blob for _, blob in chosen.values()))
    for path, (commit, blob) in chosen.items():
        with suppress(Unreadable):
            content, ours = read_document(texts.get(blob, ""), path), later.checkpoint.saved.at
            # An older note may have been committed late, or moved.
            if not (content.saved.at and ours and content.saved.at.date() < ours.date()):
                notes.append(_note(content, path, commit.at, commit.sha))
    return sorted(notes, key=lambda note: note.at)


def _note(content: Content, path: str, at: float, commit: str | None) -> LaterNote:
    done, left = (
        [read_task(item.text) for item in content.items_in(section)[:_MOST_NOTE_ITEMS]]
        for section in (Section.COMPLETED, Section.REMAINING)
    )
    return LaterNote(os.path.basename(path), at, commit, done, left)
