"""An assessment as the summary's outline: the header, then one foldable section for each kind of thing."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from textual.content import Content

from bearings.model.assessment import Assessment
from bearings.model.display import NEEDS_PERSON, count, one_line
from bearings.model.drift import Drift
from bearings.model.finding import Finding
from bearings.model.legacy import Check, Section, Task
from bearings.tui import signs
from bearings.tui.main.header import header
from bearings.tui.main.outline import Node
from bearings.tui.paths import shorten
from bearings.tui.signs import BAD, BULLET, CAUTION, CODE, DOT, HEADING, MUTED, Sign, muted
from bearings.tui.text import plain, prose, remark

_MOST_ITEMS = 200
_MOST_EXTRA_SECTIONS = 60
_ITEM_LINES = 2
_RESULT_WORDS = {"fail": "failed", "blocked": "blocked", "not_run": "not run", "unknown": "unknown", "pass": "passed"}


def outline(assessment: Assessment) -> list[Node]:
    return [*header(assessment), *_essentials(assessment), *_further(assessment)]


def _essentials(assessment: Assessment) -> Iterator[Node]:
    checkpoint = assessment.checkpoint

    def essential(title: str, field: str, nodes: Iterable[Node], *, starts_open: bool) -> Node:
        node = section(title, len(getattr(checkpoint, field)), nodes, starts_open=starts_open)
        if field in checkpoint.unrecorded:
            node.text, node.aside = Content.styled(title, f"bold {MUTED}"), remark("not recorded")
        elif node.inside is None:
            node.aside = remark("all done" if field == "remaining" and checkpoint.all_done else "none")
        return node

    if checkpoint.blockers:
        blockers = _items(checkpoint.blockers, signs.BLOCKER)
        yield section("Blockers", len(checkpoint.blockers), blockers, starts_open=True, style=f"bold {BAD}")
    remaining = essential("Remaining Work", "remaining", _tasks(assessment), starts_open=True)
    remaining.preview_of = len(checkpoint.remaining)
    remaining.aside = _states(checkpoint.remaining) or remaining.aside
    yield remaining
    yield essential("Decisions", "decisions", _items(checkpoint.decisions, BULLET), starts_open=False)
    outdated = bool(assessment.drift and assessment.drift.checks_outdated)
    checks = (_check(check, outdated) for check in checkpoint.validation)
    is_failing = any(check.result == "fail" for check in checkpoint.validation)
    validation = essential("Validation State", "validation", checks, starts_open=is_failing)
    validation.aside = _tally(checkpoint.validation, outdated) or validation.aside
    yield validation
    yield essential("Handoff Risks", "risks", _items(checkpoint.risks, signs.RISK), starts_open=True)


def _further(assessment: Assessment) -> Iterator[Node]:
    checkpoint = assessment.checkpoint
    findings = (_finding(number, finding) for number, finding in enumerate(assessment.findings))
    problems = [f"{os.path.basename(problem.path)}: {problem.message}" for problem in assessment.problems]
    memories = [*checkpoint.memories, *assessment.related]
    openers = (
        Node(Content(one_line(memory.name)), BULLET(), aside=remark(memory.reason or ""), action=f"memory({number})")
        for number, memory in enumerate(memories)
    )
    files = (Node(Content(one_line(name)), BULLET()) for name in checkpoint.files)
    sections = [
        section("Findings", len(assessment.findings), findings, starts_open=True),
        section("Operating rules", len(assessment.rules), _items(assessment.rules, BULLET), starts_open=True),
        section("Problems in reading", len(problems), _items(problems, signs.SEVERITIES["warning"]), starts_open=True),
        section("Completed", len(checkpoint.completed), _items(checkpoint.completed, signs.DONE)),
        section("Files", len(checkpoint.files), files),
        section("Memories", len(memories), openers),
    ]
    yield from (node for node in sections if node.inside)
    yield from (_extra(number, extra) for number, extra in enumerate(checkpoint.sections[:_MOST_EXTRA_SECTIONS]))
    if (hidden := len(checkpoint.sections) - _MOST_EXTRA_SECTIONS) > 0:
        yield _more(count(hidden, "more section"), "view_full")


def section(title: str, size: int, nodes: Iterable[Node], *, starts_open: bool = False, style: str = HEADING) -> Node:
    """A heading with a count. `nodes` is not consumed until the section is unfolded."""
    text = Content.styled(title, style) + muted(f" ({size:,})")
    inside = _capped(nodes, size, "view_full") if size else None
    return Node(text, key=title, inside=inside, starts_open=starts_open, heading=True, spaced=True)


def _capped(nodes: Iterable[Node], size: int, action: str) -> Callable[[], list[Node]]:
    rest = [_more(f"{size - _MOST_ITEMS:,} more", action)] if size > _MOST_ITEMS else []
    return lambda: [*islice(nodes, _MOST_ITEMS), *rest]


def _more(what: str, action: str) -> Node:
    return Node(remark(f"… and {what}. Enter shows all."), action=action)


def _items(items: Iterable[str], sign: Sign) -> Iterator[Node]:
    return (_item(item, sign) for item in items)


def _item(item: str, sign: Sign) -> Node:
    first, _, rest = item.partition("\n")
    text = prose(first.removeprefix(NEEDS_PERSON))
    if first.startswith(NEEDS_PERSON):
        text = Content.styled(NEEDS_PERSON, f"bold {CAUTION}") + text
    below = [line.removeprefix("  ") for line in rest.splitlines() if line.strip()]
    inside = _capped(_lines(below), len(below), "view_full") if below else None
    return Node(text, sign(), key=first, inside=inside, clamp=_ITEM_LINES)


def _lines(lines: Iterable[str]) -> Iterator[Node]:
    """Lines of Markdown, each keeping its indentation."""
    for line in lines:
        text = line.lstrip()
        indent = " " * min(len(line) - len(text), 8)
        bulleted = text.startswith(("- ", "* ", "+ "))
        yield Node(prose(text[2:] if bulleted else text), muted(indent + "– " * bulleted), key=text, clamp=3)


def _tasks(assessment: Assessment) -> Iterator[Node]:
    for index, task in enumerate(assessment.checkpoint.remaining):
        node = _item(task.text, signs.TASKS[task.state])
        node.action = f"resume({index + 1})"
        if assessment.drift and assessment.drift.task_commits.get(index):
            _add_commits(node, assessment.drift, index)
        yield node


def _states(tasks: Sequence[Task]) -> Content:
    """How many are blocked or in progress. It also says what their signs mean."""
    states = Counter[str](task.state for task in tasks if task.state != "open")
    return Content("  ").join(signs.TASKS[state](f"{size} {state.replace('_', ' ')}") for state, size in states.items())


def _add_commits(node: Node, drift: Drift, index: int) -> None:
    commits, files = drift.task_commits[index], drift.task_files.get(index, [])
    touched = files[0].rpartition("/")[2] if len(files) == 1 else "its files"
    verb = "touches" if len(commits) == 1 else "touch"
    node.aside = plain(f"{count(len(commits), 'commit')} since {verb} {touched}", CAUTION)
    sub_items = node.inside or list
    listed = [Node(muted(one_line(commit.subject)), Content.styled(f"{commit.sha[:7]} ", CODE)) for commit in commits]
    node.inside = lambda: [*sub_items(), *listed[:_MOST_ITEMS]]


def _result(result: str, outdated: bool) -> Content:
    word = Content.styled(_RESULT_WORDS[result], signs.RESULTS[result].style)
    return word + Content.styled(" (outdated)", CAUTION) if outdated and result == "pass" else word


def _check(check: Check, outdated: bool) -> Node:
    command = f"`{check.command}`" if check.command and check.command not in check.check else None
    node = _item("\n".join(filter(None, [check.check, check.detail, command])), signs.RESULTS[check.result])
    node.aside = _result(check.result, outdated)
    node.starts_open = check.result in ("fail", "blocked")
    return node


def _tally(checks: Sequence[Check], outdated: bool) -> Content:
    results = Counter[str](check.result for check in checks)
    return DOT.join(
        Content.styled(f"{results[result]} ", sign.style) + _result(result, outdated)
        for result, sign in signs.RESULTS.items()
        if results[result]
    )


def _finding(number: int, finding: Finding) -> Node:
    lines = [Content.styled(one_line(shorten(finding.message)), "" if finding.needs_confirming else MUTED)]
    if finding.advice:
        lines.append(muted(f"→ {one_line(shorten(finding.advice))}"))
    if finding.fix:
        lines.append(muted("$ ") + Content.styled(one_line(shorten(finding.fix)), CODE))
    evidence = (Node(muted(one_line(shorten(line))), muted("– ")) for line in finding.evidence)
    return Node(
        Content("\n").join(lines),
        signs.SEVERITIES[finding.severity](),
        key=finding.message,
        inside=_capped(evidence, len(finding.evidence), "changes") if finding.evidence else None,
        action=f"copy_fix({number})" if finding.fix else None,
    )


def _extra(number: int, extra: Section) -> Node:
    def inside() -> list[Node]:
        lines = [line for line in extra.text.splitlines() if line.strip()]
        return _capped(_lines(lines), len(lines), f"section({number})")()

    title = Content.styled(one_line(extra.title[:200]), HEADING)
    return Node(
        title, key=f"section {extra.title}", inside=inside if extra.text.strip() else None, heading=True, spaced=True
    )
