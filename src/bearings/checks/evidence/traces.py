"""What became of each of a checkpoint's items."""

import posixpath
import re
from collections.abc import Sequence

from bearings.checks.evidence.gathering import gather
from bearings.checks.evidence.plans import weigh_plan
from bearings.checks.evidence.signs import weigh, weigh_in_group
from bearings.checks.evidence.task import read_task
from bearings.checks.later import LaterChanges
from bearings.model.checkpoint import Checkpoint
from bearings.model.drift import Evidence, Since, Trace
from bearings.model.item import Item, Section
from bearings.repo.git import readable

_MOST_ITEMS = 500
_MOST_EVIDENCE = 5
_CITING = (Section.REMAINING, Section.DECISIONS, Section.BLOCKERS, Section.RISKS)
_LINES = re.compile(r"(?::L?|#L)(\d{1,7})(?:[-–]L?(\d{1,7}))?")


def trace_items(items: Sequence[Item], later: LaterChanges, thread: Sequence[Checkpoint]) -> dict[Item, Trace]:
    traces = dict.fromkeys(items, Trace(Since.NO_SIGN))
    for item, evidence in _touched([item for item in items if item.section in _CITING][:_MOST_ITEMS], later).items():
        traces[item] = _trace(Since.TOUCHED, evidence)
    remaining = [item for item in items if item.section == Section.REMAINING][:_MOST_ITEMS]
    tasks = {item: read_task(item.text, item.sub_items) for item in remaining}
    if tasks:
        # The next action, which comes last, repeats an item. It must not make that item's id look shared.
        listed = [task for item, task in tasks.items() if item in later.checkpoint.items]
        facts = gather(list(tasks.values()), listed, later, thread)
        done = {item: evidence for item, task in tasks.items() if (evidence := weigh(task, facts))}
        if later.checkpoint.rank.is_plan:
            done = weigh_plan(tasks, done, facts, later)
        else:
            rest = {item: item.group for item in tasks if item.group and item not in done}
            groups = {heading: read_task(heading) for heading in set(rest.values())}
            done |= {item: found for item in rest if (found := weigh_in_group(tasks[item], groups[rest[item]], facts))}
        traces |= {item: _trace(Since.LIKELY_DONE, evidence) for item, evidence in done.items()}
    return traces


def _trace(since: Since, evidence: Sequence[Evidence]) -> Trace:
    """One commit is named once."""
    strongest = {each.commit or each.text: each for each in reversed(evidence)}
    kept = dict.fromkeys(strongest[each.commit or each.text] for each in evidence)
    return Trace(since, tuple(Evidence(readable(each.text), each.commit) for each in kept)[:_MOST_EVIDENCE])


def _touched(items: Sequence[Item], later: LaterChanges) -> dict[Item, list[Evidence]]:
    """The changes to the files that each item cites. A risk or decision that cites lines is about those alone."""
    changed = {item: [path for path in later.named.by_item.get(item, ()) if later.change(path)] for item in items}
    cited = {
        (item, path): spans
        for item, paths in changed.items()
        for path in paths
        if item.section != Section.REMAINING and (spans := _cited_lines(item, path))
    }
    paths = list(dict.fromkeys(path for _, path in cited))
    then, now = later.read_then(paths), later.read_now(paths)
    touched: dict[Item, list[Evidence]] = {}
    for item, paths in changed.items():
        for path in paths:
            spans = cited.get((item, path), []) if path in then and path in now else []
            if not spans or not all(_survives(span, then[path], now[path]) for span in spans):
                touched.setdefault(item, []).append(_change(path, bool(spans), later))
    return touched


def _cited_lines(item: Item, path: str) -> list[slice]:
    after_name = (_LINES.match(rest) for rest in item.markdown.split(posixpath.basename(path))[1:])
    return [slice(int(found[1]) - 1, int(found[2] or found[1])) for found in after_name if found]


def _survives(span: slice, then: str, now: str) -> bool:
    """Whether those lines are still in the file, wherever they have moved and however they are indented."""
    old, new = ([" ".join(line.split()) for line in text.split("\n")] for text in (then, now))
    return any(old[span]) and "\n".join(["", *old[span], ""]) in "\n".join(["", *new, ""])


def _change(path: str, by_lines: bool, later: LaterChanges) -> Evidence:
    edit = later.change(path)
    if edit and edit.kind == "deleted":
        moved = later.renamed_to(path)
        what = f"moves {path} to {moved}" if moved else f"removes {path}"
    else:
        what = f"changes those lines of {path}" if by_lines else f"touches {path}"
    commit = later.last_commit_to(path)
    return Evidence(f"uncommitted work {what}" if not commit and path in later.uncommitted else what, commit)
