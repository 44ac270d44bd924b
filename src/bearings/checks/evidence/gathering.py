"""Gathering the facts for a checkpoint's tasks, in a fixed number of git calls."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile

from bearings.checks.baseline import DAY
from bearings.checks.evidence.commits import Kind, Work, read_works
from bearings.checks.evidence.facts import Facts, Merge, NewFile
from bearings.checks.evidence.later_notes import checklists, later_notes
from bearings.checks.evidence.phase_files import own_phase, own_plan, plan_files
from bearings.checks.evidence.source_text import defines, is_stub
from bearings.checks.evidence.task import Task
from bearings.checks.evidence.vocabulary import Action
from bearings.checks.evidence.words import ids_in, words_of
from bearings.checks.kinds import is_bookkeeping, is_handoff, is_planning, is_source, is_test
from bearings.checks.later import LaterChanges
from bearings.model.checkpoint import Checkpoint
from bearings.model.drift import Evidence
from bearings.repo import history
from bearings.repo.contents import read_blobs

_MOST_FILES = 300
_MOST_VERSIONS = 10

_REVERTS = re.compile(r"This reverts commit ([\da-f]{7,})")


def gather(tasks: Sequence[Task], listed: Sequence[Task], later: LaterChanges, thread: Sequence[Checkpoint]) -> Facts:
    """`listed` are the tasks that stand in its Remaining Work. `thread` has later checkpoints of the same work."""
    every = [*tasks, *(part for task in tasks for part in task.parts)]
    reverted = tuple(sha for commit in later.log for sha in _REVERTS.findall(commit.body))
    kept = (commit for commit in reversed(later.log) if not commit.sha.startswith(reverted))
    commits = [work for commit in kept for work in read_works(commit)]
    earlier = [Work(commit) for commit in reversed(later.earlier)]
    if misdated := _misdated(later, commits):
        earlier, commits = [*earlier, *commits[:misdated]], commits[misdated:]
    written = {file for task in every for file in (*task.lead_files, *task.other_files)}
    paths = {file: path for file in written if (path := later.paths.resolve(file))}
    changes = {path: edit.kind for path in paths.values() if (edit := later.change(path))}
    deleted = [path for path, kind in changes.items() if kind == "deleted"]
    saving = [work for work in earlier if later.origins.saving and work.sha == later.origins.saving.sha][:1]
    phase = own_phase(later.checkpoint)
    return Facts(
        commits=commits,
        earlier=earlier,
        saved_work=_saved_work(later, [*saving, *commits[:3]]),
        saving=saving,
        own_words=words_of(" ".join(later.own)),
        word_counts=Counter(word for work in commits for word in work.heading_words),
        listed_words=[task.words for task in listed],
        own_merge=_own_merge(later) if any(task.opens_pull_request or task.runs_the_plan for task in every) else None,
        shared=_shared(listed, paths, later.checkpoint),
        paths=paths,
        old_files=frozenset(file for file in written if later.existed(paths.get(file, file))),
        new_files=_new_files([path for path in changes if not later.existed(path)], later),
        named_like_items=_named_like_items(every, [*saving, *commits], later),
        removed={path: later.last_commit_to(path) for path in deleted if not later.renamed_to(path)},
        new_symbols=_new_symbols(every, paths.values(), later),
        plan_files=plan_files(later, phase),
        own_plan=own_plan(later.checkpoint),
        own_phase=phase,
        notes=later_notes(later, thread),
        checklists=checklists(later),
    )


def _misdated(later: LaterChanges, commits: Sequence[Work]) -> int:
    """How many of the commits it may have known of, because it was committed too long after its date to trust that."""
    saving = later.origins.saving
    if not saving or later.written_here or later.origins.recorded or saving.at - later.clock.saved < 7 * DAY:
        return 0
    return next((number for number, work in enumerate(commits, 1) if work.sha == saving.sha), 0)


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


def _saved_work(later: LaterChanges, candidates: Sequence[Work]) -> Work | None:
    listed = set(later.named.uncommitted)
    if not listed.isdisjoint(later.uncommitted):
        return None
    for work in candidates:
        files = {path for path in work.paths - set(later.own) if not (is_bookkeeping(path) or is_handoff(path))}
        if listed & files if listed else not all(map(is_planning, files)):
            return work
    return None


def _own_merge(later: LaterChanges) -> Merge | None:
    saving = later.origins.saving
    if not saving:
        return None
    if (id := Work(saving).pull_request) and Work(saving).kind == Kind.CODE:
        return Merge(id, saving.sha, has_later_code=False)
    span = f"{saving.sha}..{later.subject.tip}"
    above = later.checkout.ask(history.links, "--ancestry-path", "--topo-order", span) if later.commits else []
    on_branch, log = {saving.sha}, {commit.sha: commit for commit in later.log}
    for link in reversed(above):
        if link.parents[0] in on_branch:
            on_branch.add(link.sha)
        elif link.sha in log and (id := Work(log[link.sha]).pull_request):
            has_code = any(Work(log[sha]).kind == Kind.CODE for sha in on_branch if sha in log)
            return Merge(id, link.sha, has_code) if has_code or _follows_code(later) else None
    return None


def _follows_code(later: LaterChanges) -> bool:
    """Whether the note was saved on top of unmerged code."""
    unmerged = takewhile(lambda commit: not Work(commit).pull_request, later.earlier)
    return any(Work(commit).kind == Kind.CODE for commit in unmerged)


def _new_files(paths: Sequence[str], later: LaterChanges) -> dict[str, NewFile]:
    texts = later.read_now(paths[:_MOST_FILES])
    return {
        path: NewFile(later.first_commit_to(path), words_of(f"{path.replace('/', ' ')} {text[:20_000]}"))
        for path, text in texts.items()
        if not is_stub(text)
    }


def _named_like_items(tasks: Sequence[Task], commits: Sequence[Work], later: LaterChanges) -> frozenset[str]:
    wanted = frozenset[str]().union(*(task.words for task in tasks))
    alike = (path for work in commits for path, words in work.added_files.items() if words & wanted)
    new = [path for path in dict.fromkeys(alike) if path in later.saved_with_it or not later.existed(path)]
    return frozenset(path for path, text in later.read_now(new[:_MOST_FILES]).items() if not is_stub(text))


def _new_symbols(tasks: Sequence[Task], named: Iterable[str], later: LaterChanges) -> dict[str, Evidence]:
    """Those of the names to be added that a changed file now defines, and that no changed or named file had."""
    names = {name for task in tasks if task.action in (Action.ADD, None) for name in task.symbols}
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
