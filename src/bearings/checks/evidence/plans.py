"""The signs that only a plan's tasks have. A plan is written in full beforehand, down to its files and commits."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bearings.checks.evidence.facts import Facts
from bearings.checks.evidence.source_text import is_stub
from bearings.checks.evidence.task import Task, meaning
from bearings.checks.evidence.vocabulary import Action
from bearings.checks.evidence.words import FILE
from bearings.checks.kinds import is_planning
from bearings.checks.later import LaterChanges
from bearings.model.drift import Evidence
from bearings.model.item import Item

_MOST_FILES = 300
_COMMIT = re.compile(r"(?m)^- Commit: (?:\w+(?:\([^)]*\))?!?: )?(.+)")
_LISTED = re.compile(r"(?m)^- \**[\w ]{2,20}(?:\([^)]*\))?[:：]\** *`.*")
_CREATES = re.compile(r"(?im)^- \W*(?:create|new|crear|criar|créer|erstell\w+|созда\w+)\b.*|^- .*(?:新建|创建|作成).*")
_WRAP_UP = re.compile(
    r"(?i)\b(?:verif\w+|validation|final|wrap.?up|checkpoint|smoke|walkthrough|acceptance|regression|gate)\b|验证|验收|回归"
)
_ENOUGH_TASKS = 2


class _Files(NamedTuple):
    """What became of the files that a task names."""

    made: list[Evidence]
    """The new ones that a line under it says to create, and that no earlier task names."""
    is_unmade: bool
    """It is the first to name a file that is not there yet."""
    changed_by: set[str] | None
    """The commits to those that it lists for changing, if all have changed. None if it lists none."""


def weigh_plan(
    tasks: Mapping[Item, Task], found: Mapping[Item, Sequence[Evidence]], facts: Facts, later: LaterChanges
) -> dict[Item, list[Evidence]]:
    """The evidence for the tasks that are probably done. `found` has that of the signs that any item may have."""
    files = _files(tasks, later)
    done: dict[Item, list[Evidence]] = {}
    for item, task in tasks.items():
        made = [] if files[item].is_unmade else files[item].made
        if evidence := [*_own_commit(task, facts), *found.get(item, ()), *made]:
            done[item] = evidence
    rest = [item for item in tasks if item not in done]
    progress = later.checkpoint.overview.progress
    # Where boxes are ticked as the work goes, an empty one means what it says.
    if len(done) < max(_ENOUGH_TASKS, len(rest), progress.done if progress else 0):
        return done
    claims = Counter(evidence[0].commit for evidence in done.values())
    if all(_went_along(tasks[item], files[item], claims) for item in rest):
        reason = Evidence(f"{len(done)} of the plan's {len(tasks)} unticked tasks show as done")
        done |= {item: [reason] for item in rest}
    return done


def _own_commit(task: Task, facts: Facts) -> list[Evidence]:
    """The commit whose subject the plan gives. It may be earlier than the plan's own, which is often made last."""
    planned = [words for subject in _COMMIT.findall(task.text) if len(words := meaning(subject)) > 1]
    alike = (
        work
        for words in planned
        for work in (*facts.commits, *(facts.earlier if len(words) > 2 else ()))
        if work.label != "wip" and len(words & work.words) >= (0.75 if work.is_real else 1) * len(words | work.words)
    )
    return [Evidence(work.subject, work.sha) for work in alike][:1]


def _went_along(task: Task, files: _Files, claims: Counter[str | None]) -> bool:
    """It leaves no trace of its own, or its files changed in a commit that is not just another task's."""
    if files.is_unmade or task.action == Action.SHIP:
        return False
    if task.action in (Action.CHECK, Action.COMMIT) or (not task.action and _WRAP_UP.search(task.lead)):
        return True
    return any(claims[commit] != 1 for commit in files.changed_by or ())


def _files(tasks: Mapping[Item, Task], later: LaterChanges) -> dict[Item, _Files]:
    named = {item: _paths(task.text) for item, task in tasks.items()}
    paths = {file: later.paths.resolve(file) or file for files in named.values() for file in files}
    new = [path for path in dict.fromkeys(paths.values()) if not later.existed(path)]
    texts = later.read_now([path for path in new if later.change(path)][:_MOST_FILES])
    # One that was made and has since been moved or removed was still made.
    made = {path for path in new if (not is_stub(texts[path]) if path in texts else later.versions_of(path))}
    unclaimed, found = set(new), {}
    for item, task in tasks.items():
        own = [paths[file] for file in named[item] if paths[file] in unclaimed]
        unclaimed.difference_update(own)
        listed = (paths[file] for file in _paths("\n".join(_LISTED.findall(task.text))) if file in paths)
        changes = [{sha for sha, _ in later.versions_of(path)} for path in listed]
        to_create = {paths.get(file) for file in FILE.findall("\n".join(_CREATES.findall(task.text)))}
        found[item] = _Files(
            made=[Evidence(f"adds {path}", later.first_commit_to(path)) for path in own if path in to_create],
            is_unmade=not made.issuperset(own),
            changed_by=set[str].intersection(*changes) if changes else None,
        )
    return found


def _paths(text: str) -> list[str]:
    """A bare name may be a product or a member, unless it stands in a list of files."""
    listed = FILE.findall("\n".join(_LISTED.findall(text)))
    files = (file for file in FILE.findall(text) if "/" in file or file in listed)
    return list(dict.fromkeys(file for file in files if not (is_planning(file) and file not in listed)))
