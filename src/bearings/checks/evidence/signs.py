"""Weighing the signs that a task has been done. Nothing here reads a file or asks git."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from bearings.checks.evidence import vocabulary
from bearings.checks.evidence.commits import Kind, Work
from bearings.checks.evidence.facts import Facts
from bearings.checks.evidence.phases import by_phase_files
from bearings.checks.evidence.task import Task
from bearings.checks.evidence.vocabulary import Action
from bearings.checks.evidence.words import stems, words_of
from bearings.checks.kinds import is_code, is_manifest, is_planning, is_source, is_test
from bearings.model.drift import Evidence

# A change to the code does not show that somebody checked, shipped or decided something.
_NOT_BY_CODE = (Action.CHECK, Action.SHIP, Action.THINK, Action.MERGE, Action.COMMIT)
_TOPICS = {
    Kind.TESTS: stems(vocabulary.ABOUT_TESTS),
    Kind.DOCUMENTS: stems(vocabulary.ABOUT_DOCUMENTS),
    Kind.PACKAGING: stems(vocabulary.ABOUT_PACKAGING),
}
_VAGUE, _BEGINNINGS = stems(vocabulary.VAGUE_VERBS), stems(vocabulary.BEGINNINGS)
# "Commit mode needs a test" is no order to commit.
_COMMIT_THE_WORK = re.compile(
    r"\b(?:commit(?:ting)?|land)\**(?:\s*[:,+&`]"
    r"| (?:the|these|this|it|all|and|every\w+|\d+|(?:\S+ )?(?:changes|work|files|fix\w*))\b)",
    re.IGNORECASE,
)
_DOCUMENTATION = re.compile(r"(?i)(?<![\w/])(?:documentation|docs|readme|changelog)(?![\w/])")
_BRANCH_TO_MERGE = re.compile(r"(?i)merge (?:the )?(?:branch )?`([\w./-]+)`")
_SEVERAL = re.compile(r"[,+&]|\b(?:and|plus)\b")
_LISTED = re.compile(r"\(([\w.]+(?:(?:/|, )[\w.]+)+)\)")
_NOT_ONE_COMMIT = re.compile(r"\b(?:deploy|release|often|regularly|frequently|always|each|every|messages)\b", re.I)
_WORDS_IN_BODY = 3


def weigh(task: Task, facts: Facts) -> list[Evidence]:
    """The evidence that a task has been done, the strongest first. None of it if there is a sign against."""
    if task.action == Action.NOTHING:
        return []
    if (by_plan := by_phase_files(task, facts)) is not None:
        return by_plan
    if task.is_series:
        return _every_part(task, facts)
    found = [evidence for sign in _SIGNS for evidence in sign(task, facts)] or _every_part(task, facts)
    return [evidence for evidence in found if not _still_open_after(evidence, task, facts)]


def _every_part(task: Task, facts: Facts) -> list[Evidence]:
    signs = [weigh(part, facts) for part in task.parts]
    return [found[0] for found in signs] if all(signs) else []


def _closed(task: Task, facts: Facts) -> Iterator[Evidence]:
    """Its pull request was merged, or a commit closes its issue."""
    if task.action in (Action.CHECK, Action.SHIP) and not re.search(r"\b(?:merge|review)\b", task.lead, re.IGNORECASE):
        return
    asks_for_merge = re.search(r"\bmerge\b", task.text, re.IGNORECASE)
    commits = [*(facts.earlier if asks_for_merge else ()), *facts.commits]
    closing = [next((work for work in commits if id in work.closes), None) for id in task.ids]
    if all(closing) and (asks_for_merge or facts.shared.isdisjoint(task.ids)):
        yield from (Evidence(f"closes {id}", work.sha) for id, work in zip(task.ids, closing, strict=True) if work)


def _id_in_commit(task: Task, facts: Facts) -> Iterator[Evidence]:
    if not task.ids or task.action in _NOT_BY_CODE:
        return
    # An id that covers more than this task, or that earlier commits bore too, needs some of the task's words beside it.
    is_broad = any(id in facts.shared or any(id in work.ids for work in _real(facts.earlier)) for id in task.ids)
    commits = [
        work
        for work in facts.commits
        if _could_do(work, task) and (not is_broad or len((task.words & work.words) - facts.common_words) >= 2)
    ]
    found = [next((work for work in commits if id in work.ids), None) for id in task.ids]
    if all(found):
        yield from map(_said, filter(None, found))


def _file_added(task: Task, facts: Facts) -> Iterator[Evidence]:
    if task.action in (*_NOT_BY_CODE, Action.REMOVE):
        return
    written = task.lead_files or task.other_files
    wanted = [facts.paths.get(file, "") for file in written if file not in facts.old_files]
    if not wanted or not all(path in facts.new_files for path in wanted):
        return
    # Unless the file is the task, it is only the place for it: "Quote fields in writer.py".
    is_the_task = task.action in (Action.ADD, None) and facts.shared.isdisjoint(wanted)
    in_files = frozenset[str]().union(*(facts.new_files[path].words for path in wanted))
    if is_the_task or _share(task.lead_words, in_files) >= 0.65:
        yield from (Evidence(f"adds {path}", facts.new_files[path].commit) for path in wanted)


def _file_removed(task: Task, facts: Facts) -> Iterator[Evidence]:
    paths = [facts.paths.get(file, "") for file in task.lead_files]
    if task.action == Action.REMOVE and all(path in facts.removed for path in paths):
        yield from (Evidence(f"removes {path}", facts.removed[path]) for path in paths)


def _symbol_added(task: Task, facts: Facts) -> Iterator[Evidence]:
    # In "Add tests for `parse()`", the name is not what is to be added.
    is_the_task = _TOPICS[Kind.TESTS].isdisjoint(task.lead_words) and facts.shared.isdisjoint(task.symbols)
    if task.action == Action.ADD and is_the_task and all(name in facts.new_symbols for name in task.symbols):
        yield from (facts.new_symbols[name] for name in task.symbols)


def _words_in_subject(task: Task, facts: Facts) -> Iterator[Evidence]:
    by_subject = (work for work in facts.commits if _says(work, task, facts))
    for work in chain(by_subject, _in_bodies(task, facts)):
        if not (_could_do(work, task) and _touches(work, task, facts)):
            continue
        # Words that an earlier commit had too name the subject of the work, not this step of it.
        is_own_stage = _is_same_stage(task.stages, work.stages)
        rivals = (other for other in _real(facts.earlier) if not is_own_stage or other.stages & work.stages)
        if not any(task.words & work.words <= other.words for other in rivals):
            yield _said(work)
            return


def _in_bodies(task: Task, facts: Facts) -> Iterator[Work]:
    """A body has many lines, so one of them must share more with the task than a subject has to."""
    for work in facts.commits:
        body = work.body.lower()
        if sum(word in body for word in task.lead_words) >= _WORDS_IN_BODY and (
            task.lead_files or any(map(is_source, work.paths))
        ):
            listed = (line for line in work.details if len(line.words & task.lead_words) >= _WORDS_IN_BODY)
            beyond_name = task.lead_words - task.name_words
            yield from (line for line in listed if _share(beyond_name, line.words) >= 0.5 and _says(line, task, facts))


def _touches(work: Work, task: Task, facts: Facts) -> bool:
    """Whether it changes every file that the task's lead names."""
    endings = (f"/{facts.paths.get(file, file)}" for file in task.lead_files)
    return all(any(f"/{path}".endswith(ending) for path in work.paths) for ending in endings)


def _committed(task: Task, facts: Facts) -> Iterator[Evidence]:
    is_one_commit = _COMMIT_THE_WORK.search(task.lead) and not _NOT_ONE_COMMIT.search(task.text)
    if task.action == Action.COMMIT and is_one_commit and facts.saved_work:
        yield _said(facts.saved_work)


def _merged(task: Task, facts: Facts) -> Iterator[Evidence]:
    """The branch that it names has been merged, or the one whose plan it runs or whose pull request it opens."""
    if task.action == Action.MERGE and (branch := _BRANCH_TO_MERGE.search(task.lead)):
        merging = re.compile(rf"Merge (?:branch |pull request #\d+ from [^/ ]+/)?'?{re.escape(branch[1])}(?![\w/-])")
        yield from (_said(work) for work in facts.commits if merging.match(work.subject))
    merge = facts.own_merge
    if merge and (task.opens_pull_request or (task.runs_the_plan and merge.has_later_code)):
        yield Evidence(f"merges its branch as {merge.id}", merge.commit)


def _listed_as_done(task: Task, facts: Facts) -> Iterator[Evidence]:
    for note in facts.notes:
        if any(_is_same(task, done, facts) for done in note.done):
            yield Evidence(f"{note.name} lists it as done", note.commit)
            return


_SIGNS = (
    _closed,
    _id_in_commit,
    _symbol_added,
    _file_added,
    _file_removed,
    _words_in_subject,
    _committed,
    _merged,
    _listed_as_done,
)


def _still_open_after(evidence: Evidence, task: Task, facts: Facts) -> bool:
    """Whether a note that was written with that commit, or after it, still lists the task as open."""
    at = next((work.at for work in facts.commits if work.sha == evidence.commit), None)
    notes = [note for note in facts.notes if at is not None and note.at >= at and (note.open or note.done)]
    return task.action != Action.COMMIT and any(
        task.lead_words == other.lead_words and task.ids == other.ids for note in notes[-1:] for other in note.open
    )


def _says(work: Work, task: Task, facts: Facts) -> bool:
    """Whether a commit's subject has the task's distinctive words."""
    said = work.words | work.scope_words
    shared = task.lead_words & said
    is_same_stage = _is_same_stage(task.stages, work.stages)
    is_whole = bool(shared) and shared == task.lead_words
    is_verbatim = is_whole and (is_same_stage or (len(shared) >= 2 and shared == work.words))
    if not (is_verbatim or shared - facts.common_words) or _differ(task.stages, work.stages):
        return False
    needs_verb = task.action in (*_NOT_BY_CODE, Action.REMOVE) or (task.verb in _VAGUE and len(shared) < 3)
    in_subject = words_of(work.subject)
    if (needs_verb and task.verb not in in_subject) or _BEGINNINGS & in_subject - words_of(task.text):
        return False
    if is_same_stage:
        return _share(task.lead_words, said) >= 0.5
    share, is_several = _share(task.lead_words, said), _SEVERAL.search(task.lead)
    if len(shared) > 2 and share >= (0.75 if is_several or len(shared - facts.common_words) < 3 else 0.5):
        return True
    if len(task.lead_words) == len(shared) == 2:
        # Two words may only name a thing. They must be what the commit is about, and it must do what was asked.
        is_about = any(
            shared <= clause | work.scope_words and _share(clause, task.words) >= 1 / 3 for clause in work.clauses
        )
        return (
            is_about
            and not _is_one_of_several(task, said)
            and (is_verbatim or not work.is_repair or task.action == Action.CHANGE)
        )
    # A long task may be committed under a short subject.
    in_full = len(task.words & work.words) >= 3 and _share(work.words, task.words) >= 0.75
    return in_full and (share > 0.5 if is_several else share >= 0.5)


def _is_one_of_several(task: Task, said: frozenset[str]) -> bool:
    """`Add the Python client` does half of `API clients (Python/Go)`."""
    listed = _LISTED.search(task.text.partition("\n")[0])
    named = [words_of(each) <= said for each in re.split("/|, ", listed[1])] if listed else []
    return any(named) and not all(named)


def _is_same(task: Task, done: Task, facts: Facts) -> bool:
    if task.ids and facts.shared.isdisjoint(task.ids) and task.action not in _NOT_BY_CODE:
        return task.ids == done.ids and done.action not in _NOT_BY_CODE
    if _differ(task.stages, done.stages) or (task.action in _NOT_BY_CODE and task.verb not in done.words):
        return False
    shared = task.lead_words & done.words
    is_alike = _share(task.lead_words, done.words) >= 0.75 and _share(done.lead_words, task.words) >= 0.5
    return (
        is_alike
        and len(shared) + len(task.stages & done.stages) >= 2
        and bool(shared - facts.common_words - task.name_words)
    )


def _could_do(work: Work, task: Task) -> bool:
    """Whether a commit changes the kind of file that the task is about."""
    if work.kind == Kind.NOTES:
        return any(
            is_planning(path) and f"/{path}".endswith(f"/{file}") for file in task.lead_files for path in work.paths
        )
    if work.kind == Kind.CODE:
        return not _DOCUMENTATION.search(task.lead) or Kind.DOCUMENTS in map(_kind_of, work.paths)
    return not _TOPICS[work.kind].isdisjoint(task.lead_words) or work.kind in map(_kind_of, task.lead_files)


def _kind_of(file: str) -> Kind:
    if not is_code(posixpath.basename(file), tracked=True):
        return Kind.NOTES if is_planning(file) else Kind.DOCUMENTS
    return Kind.PACKAGING if is_manifest(file) else Kind.TESTS if is_test(file) else Kind.CODE


def _real(commits: Sequence[Work]) -> Iterator[Work]:
    return (work for work in commits if work.kind != Kind.NOTES)


def _is_same_stage(stages: frozenset[tuple[str, str]], others: frozenset[tuple[str, str]]) -> bool:
    """A note's `Step 3.8` is a commit's `Phase 3.8`."""
    return bool(stages & others) or any(
        "." in number and number == other for _, number in stages for _, other in others
    )


def _differ(stages: frozenset[tuple[str, str]], others: frozenset[tuple[str, str]]) -> bool:
    """Phase 2 is not phase 3."""
    return any(kind == other and (kind, number) not in others for kind, number in stages for other, _ in others)


def _share(words: frozenset[str], among: frozenset[str]) -> float:
    return len(words & among) / len(words) if words else 0


def _said(work: Work) -> Evidence:
    return Evidence(work.subject, work.sha)
