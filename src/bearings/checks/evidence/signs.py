"""Weighing the signs that a task has been done. Nothing here reads a file or asks git."""

import posixpath
import re
from collections.abc import Iterator

from bearings.checks.evidence import likeness, vocabulary
from bearings.checks.evidence.commits import Kind, Work
from bearings.checks.evidence.facts import Facts
from bearings.checks.evidence.phases import by_own_phase, by_phase_files, by_roadmap
from bearings.checks.evidence.task import Task
from bearings.checks.evidence.vocabulary import NOT_BY_CODE, Action
from bearings.checks.evidence.words import GENERIC, share, stages_differ, stems, words_of
from bearings.checks.kinds import is_code, is_manifest, is_planning, is_test
from bearings.formats.patterns import lazy_regex
from bearings.model.drift import Evidence

_FAR = 30
"""So many commits after the save, only a subject counts: among that many bodies, one has the words by chance."""
_TOPICS = {
    Kind.TESTS: stems(vocabulary.ABOUT_TESTS),
    Kind.DOCUMENTS: stems(vocabulary.ABOUT_DOCUMENTS),
    Kind.PLANS: stems(vocabulary.ABOUT_PLANS),
    Kind.PACKAGING: stems(vocabulary.ABOUT_PACKAGING),
}
_ASKS_FOR = {
    Kind.DOCUMENTS: lazy_regex(r"(?i)(?<![\w/])(?:documentation|docs|readme|changelog)(?![\w/])"),
    Kind.TESTS: lazy_regex(r"(?i)(?<![\w/])tests(?![\w/])"),
}
# "Commit mode needs a test" is no order to commit.
_COMMIT_THE_WORK = lazy_regex(
    r"(?i)\b(?:commit(?:ting)?|land)\**(?:\s*[:,+&`]"
    r"| (?:the|these|this|it|all|and|every\w+|\d+|(?:\S+ ){0,2}(?:changes|work|files|fix(?:es)?))\b)"
)
_ANY_WORK = words_of("git commit initial progress")
_UNCOMMITTED = lazy_regex(r"(?i)\b(?:uncommitted|(?:not|nothing)\W+(?:yet )?committed)\b")
_NOT_ONE_COMMIT = lazy_regex(r"(?i)\b(?:deploy|release|often|regularly|frequently|always|each|every|messages)\b")
# A file that is to be mended was there, though perhaps not yet committed.
_ALREADY_THERE = lazy_regex(r"(?i)^\W*(?:fix|debug)\b|\bline \d|\.\w+`? (?:already )?exists?\b")
_OF_THE_TRACKER = lazy_regex(r"(?i)\b(?:PRs?|MR|pull|merge|review|land|issues?)\b")
_FOR_A_PULL_REQUEST = lazy_regex(r"(?i)\b(?:tests?|docs?|documentation) for (?:PR|pull request)\b")
_BRANCH_TO_MERGE = lazy_regex(r"(?i)merge (?:the )?(?:branch )?`([\w./-]+)`")


def weigh(task: Task, facts: Facts) -> list[Evidence]:
    """The evidence that a task has been done, the strongest first. None of it if there is a sign against."""
    if task.action == Action.NOTHING:
        return []
    if (by_plan := by_phase_files(task, facts)) is not None:
        return by_plan
    if task.is_series:
        return _every_part(task, facts)
    # That something was checked is better shown by a tick than by a commit.
    signs = (_listed_as_done, *_SIGNS) if task.action == Action.CHECK else (*_SIGNS, _listed_as_done)
    found = [evidence for sign in signs for evidence in sign(task, facts)] or _every_part(task, facts)
    return [evidence for evidence in found if not _still_open_after(evidence, task, facts)]


def weigh_in_group(task: Task, group: Task, facts: Facts) -> list[Evidence]:
    """The evidence for the heading that it stands under: a finished plan, or a commit that has words of both."""
    if task.action in (*NOT_BY_CODE, Action.NOTHING):
        return []
    if (found := by_phase_files(group, facts)) is None:
        able = (work for work in facts.commits if work.may_have(task.words, 2) and _could_do(work, task))
        telling = {work.sha for work in able if len(likeness.compare(task, work, facts).words - GENERIC) >= 2}
        found = [evidence for evidence in weigh(group, facts) if evidence.commit in telling] if telling else []
    return [evidence for evidence in found if not _still_open_after(evidence, task, facts)]


def _every_part(task: Task, facts: Facts) -> list[Evidence]:
    found = []
    for part in task.parts:
        if not (signs := weigh(part, facts)):
            return []
        found.append(signs[0])
    return found


def _closed(task: Task, facts: Facts) -> Iterator[Evidence]:
    """Its pull request was merged, or a commit closes its issue."""
    if task.action in (Action.CHECK, Action.SHIP) and not re.search(r"\b(?:merge|review)\b", task.lead, re.IGNORECASE):
        return
    if _FOR_A_PULL_REQUEST.search(task.lead):
        return
    asks_for_merge = re.search(r"\bmerge\b", task.text, re.IGNORECASE)
    commits = [*(facts.earlier if asks_for_merge else ()), *facts.commits]
    closing = [
        next((work for work in commits if work.closes(id) and _is_meant(id, work, task)), None) for id in task.ids
    ]
    if all(closing) and (asks_for_merge or facts.shared.isdisjoint(task.ids)):
        yield from (Evidence(f"closes {id}", work.sha) for id, work in zip(task.ids, closing, strict=True) if work)


def _id_in_commit(task: Task, facts: Facts) -> Iterator[Evidence]:
    if task.action in NOT_BY_CODE:
        return
    found = []
    for id in task.ids:
        earlier, later = ([work for work in each if work.names(id)] for each in (facts.earlier, facts.commits))
        # An id that covers more than this task, or that earlier commits bore too, needs some of its words beside it.
        if id in facts.shared or any(work.is_real for work in earlier):
            later = [work for work in later if len(task.words & work.words - GENERIC) >= 2]
        found.append(next((work for work in later if _could_do(work, task) and _is_meant(id, work, task)), None))
    if all(found):
        yield from map(_said, filter(None, found))


def _file_added(task: Task, facts: Facts) -> Iterator[Evidence]:
    if task.action in (*NOT_BY_CODE, Action.REMOVE) or _ALREADY_THERE.search(task.lead):
        return
    written = task.lead_files or task.other_files
    wanted = [facts.paths.get(file, "") for file in written if file not in facts.old_files]
    if not wanted or not all(path in facts.new_files for path in wanted):
        return
    in_files = frozenset[str]().union(*(facts.new_files[path].words for path in wanted))
    if any(in_files.isdisjoint(clause) for clause in task.clauses):
        return
    # Unless the file is the task, it is only the place for it: "Quote fields in writer.py".
    is_the_task = task.action in (Action.ADD, None) and facts.shared.isdisjoint(wanted)
    if is_the_task or share(task.lead_words, in_files) >= 0.65:
        yield from (Evidence(f"adds {path}", facts.new_files[path].commit) for path in wanted)


def _file_removed(task: Task, facts: Facts) -> Iterator[Evidence]:
    paths = [facts.paths.get(file, "") for file in task.lead_files or task.other_files]
    if task.action == Action.REMOVE and all(path in facts.removed for path in paths):
        yield from (Evidence(f"removes {path}", facts.removed[path]) for path in paths)


def _symbol_added(task: Task, facts: Facts) -> Iterator[Evidence]:
    # In "Add tests for `parse()`", the name is not what is to be added.
    is_the_task = _TOPICS[Kind.TESTS].isdisjoint(task.lead_words) and facts.shared.isdisjoint(task.symbols)
    in_names = words_of(" ".join(task.symbols))
    if task.action not in (Action.ADD, None) or any(map(in_names.isdisjoint, task.clauses)):
        return
    if is_the_task and all(name in facts.new_symbols for name in task.symbols):
        yield from (facts.new_symbols[name] for name in task.symbols)


def _words_in_commit(task: Task, facts: Facts) -> Iterator[Evidence]:
    if task.words <= {task.verb}:
        return
    fewest = 2 if len(task.words) > 3 else 1
    margins = {}
    for between, work in (*enumerate(facts.commits), *((0, work) for work in facts.saving)):
        if work.may_have(task.words, fewest) and _could_do(work, task):
            match = likeness.compare(task, work, facts)
            is_clear = between < _FAR or match.reason == work.subject
            if match.words and is_clear and (margin := likeness.score(match, facts) - likeness.needed(between)) >= 0:
                margins[match] = margin
    closest = sorted(margins, key=margins.__getitem__, reverse=True)
    if found := next((match for match in closest if not likeness.is_misleading(match, facts)), None):
        yield Evidence(found.reason, found.work.sha)


def _committed(task: Task, facts: Facts) -> Iterator[Evidence]:
    if task.action != Action.COMMIT or _NOT_ONE_COMMIT.search(task.text):
        return
    for commit in facts.commits:  # It may give the subject, or the new files.
        adds_them = task.lead_files and all(facts.paths.get(file) in commit.added for file in task.lead_files)
        if adds_them or (len(commit.words) > 2 and commit.words <= task.words):
            yield _said(commit)
    if not (work := facts.saved_work):
        return
    named = task.lead_words - GENERIC - _ANY_WORK
    is_named = len(named & work.words) >= min(2, len(named)) or any(map(work.changes, task.lead_files))
    if is_named or _COMMIT_THE_WORK.search(task.lead) or (_UNCOMMITTED.search(task.headline) and not task.lead_files):
        yield _said(work)


def _merged(task: Task, facts: Facts) -> Iterator[Evidence]:
    """The branch that it names has been merged, or the one whose plan it runs or whose pull request it opens."""
    if task.action == Action.MERGE and (branch := _BRANCH_TO_MERGE.search(task.lead)):
        merging = re.compile(rf"Merge (?:branch |pull request #\d+ from [^/ ]+/)?'?{re.escape(branch[1])}(?![\w/-])")
        yield from (_said(work) for work in facts.commits if merging.match(work.subject))
    merge = facts.own_merge
    if merge and (task.opens_pull_request or (task.runs_the_plan and merge.has_later_code)):
        yield Evidence(f"merges its branch as {merge.id}", merge.commit)


def _listed_as_done(task: Task, facts: Facts) -> Iterator[Evidence]:
    for note in (*facts.notes, *facts.checklists):
        if any(_is_same(task, done, facts) for done in note.done):
            yield Evidence(f"{note.name} lists it as done", note.commit)
            return


_SIGNS = (
    _closed,
    _id_in_commit,
    _symbol_added,
    _file_added,
    _file_removed,
    by_roadmap,
    _committed,
    _merged,
    _words_in_commit,
    by_own_phase,
)


def _still_open_after(evidence: Evidence, task: Task, facts: Facts) -> bool:
    """Whether a note that was written with that commit, or after it, still lists the task as open."""
    at = next((work.at for work in (*facts.commits, *facts.saving) if work.sha == evidence.commit), None)
    still_open = (other for note in facts.notes if at is not None and note.at >= at for other in note.open)
    return task.action != Action.COMMIT and any(
        task.lead_words == other.lead_words and task.ids == other.ids for other in still_open
    )


def _is_same(task: Task, done: Task, facts: Facts) -> bool:
    if task.ids and task.ids == done.ids and facts.shared.isdisjoint(task.ids) and task.action not in NOT_BY_CODE:
        return done.action not in NOT_BY_CODE
    shared = task.words & done.words
    if shared <= GENERIC or stages_differ(task.stages, done.stages) or (task.ids and done.ids and task.ids != done.ids):
        return False
    if task.action in NOT_BY_CODE and task.verb not in done.words:
        return False
    if any(asks.search(task.lead) and _TOPICS[kind].isdisjoint(done.words) for kind, asks in _ASKS_FOR.items()):
        return False
    is_alike = share(task.lead_words, done.words) >= 0.6 and share(done.lead_words, task.words) >= 0.5
    has_the_gist = len(shared) >= 3 and share(task.lead_words, shared) >= 0.3
    is_shortened = has_the_gist and share(done.words, task.words) >= 0.6
    return is_shortened or (is_alike and len(shared) + len(task.stages & done.stages) >= 2)


def _is_meant(id: str, work: Work, task: Task) -> bool:
    """`Bug #2` may be the second of a list, and every project has a pull request 2. Nor does merging one revert it."""
    if id != work.pull_request:
        return True
    is_sure = len(id) > 2 or _OF_THE_TRACKER.search(task.headline) or task.words & work.words - GENERIC
    return bool(is_sure) and task.verb != "revert"


def _could_do(work: Work, task: Task) -> bool:
    """Whether a commit changes the kind of file that the task is about."""
    if work.kind == Kind.NOTHING or ("part", "1") in work.stages - task.stages:
        return False
    if work.kind == Kind.CODE:
        return all(kind in map(_kind_of, work.paths) for kind, asks in _ASKS_FOR.items() if asks.search(task.lead))
    if work.kind == Kind.DOCUMENTS and task.action in (Action.CHECK, Action.THINK):
        return True  # A finding or a decision is written down.
    named = (_kind_of(file) == work.kind or work.changes(file) for file in task.lead_files)
    return any(named) or not _TOPICS[work.kind].isdisjoint(task.lead_words | {task.verb})


def _kind_of(file: str) -> Kind:
    if not is_code(posixpath.basename(file), tracked=True):
        return Kind.PLANS if is_planning(file) else Kind.DOCUMENTS
    return Kind.PACKAGING if is_manifest(file) else Kind.TESTS if is_test(file) else Kind.CODE


def _said(work: Work) -> Evidence:
    return Evidence(work.subject, work.sha)
