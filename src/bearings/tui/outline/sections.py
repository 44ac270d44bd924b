"""An assessment as the summary's outline: the header, then one foldable section for each kind of thing."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from textual.content import Content

from bearings.model.assessment import AssessedItem, Assessment
from bearings.model.checkpoint import Extra
from bearings.model.display import NEEDS_PERSON, count, one_line
from bearings.model.drift import Drift
from bearings.model.finding import Finding
from bearings.model.item import Check, Result, Section, State
from bearings.tui import signs
from bearings.tui.keys import command
from bearings.tui.markdown import packed, prose
from bearings.tui.outline.header import header
from bearings.tui.outline.nodes import Node
from bearings.tui.signs import BAD, BULLET, CAUTION, CODE, DOT, HEADING, MUTED, Sign, muted
from bearings.tui.text import plain, remark, shorten

_MOST_ITEMS = 200
_MOST_EXTRA_SECTIONS = 60
_ITEM_LINES = 2
_DEEPEST = 16
_VIEW_FULL = command("view_full")
_RESULT_WORDS = {"fail": "failed", "blocked": "blocked", "not_run": "not run", "unknown": "unknown", "pass": "passed"}


def outline(assessment: Assessment) -> list[Node]:
    return [*header(assessment), *_essentials(assessment), *_further(assessment)]


def _essentials(assessment: Assessment) -> Iterator[Node]:
    checkpoint = assessment.checkpoint

    def essential(title: str, which: Section, *, starts_open: bool, tally: Content | None = None) -> Node:
        node = _items(assessment, title, which, starts_open=starts_open)
        if not checkpoint.records(which):
            node.text, node.aside = Content.styled(title, f"bold {MUTED}"), remark("not recorded")
        elif node.inside is None:
            node.aside = remark("all done" if which == Section.REMAINING and checkpoint.rank.all_done else "none")
        node.aside = tally or node.aside
        return node

    if _within(assessment, Section.BLOCKERS):
        yield _items(assessment, "Blockers", Section.BLOCKERS, starts_open=True, style=f"bold {BAD}")
    tasks = _within(assessment, Section.REMAINING)
    remaining = essential("Remaining Work", Section.REMAINING, starts_open=True, tally=_states(tasks))
    remaining.preview_of = len(tasks)
    yield remaining
    yield essential("Decisions", Section.DECISIONS, starts_open=False)
    results = Counter((each.item.check or Check()).result for each in _within(assessment, Section.VALIDATION))
    tally = _tally(results, assessment.drift)
    yield essential("Validation State", Section.VALIDATION, starts_open=Result.FAIL in results, tally=tally)
    yield essential("Handoff Risks", Section.RISKS, starts_open=True)


def _within(assessment: Assessment, which: Section) -> list[AssessedItem]:
    return [each for each in assessment.items if each.item.section == which]


def _items(
    assessment: Assessment, title: str, which: Section, *, starts_open: bool = False, style: str = HEADING
) -> Node:
    items = _within(assessment, which)
    nodes = (_item(each, assessment.drift) for each in items)
    return section(title, len(items), nodes, starts_open=starts_open, style=style)


def _further(assessment: Assessment) -> Iterator[Node]:
    checkpoint = assessment.checkpoint
    findings = (_finding(number, finding) for number, finding in enumerate(assessment.findings))
    problems = [f"{os.path.basename(problem.path)}: {problem.message}" for problem in assessment.problems]
    memories = [*checkpoint.context.memories, *assessment.related]
    openers = (
        Node(
            Content(one_line(memory.name)),
            BULLET(),
            aside=remark(memory.reason or ""),
            action=command("memory", number),
        )
        for number, memory in enumerate(memories)
    )
    files = (Node(Content(one_line(name)), BULLET()) for name in checkpoint.references.files)
    sections = [
        section("Findings", len(assessment.findings), findings, starts_open=True),
        section("Operating rules", len(assessment.rules), _texts(assessment.rules, BULLET), starts_open=True),
        section("Problems in reading", len(problems), _texts(problems, signs.SEVERITIES["warning"]), starts_open=True),
        _items(assessment, "Completed", Section.COMPLETED),
        section("Files", len(checkpoint.references.files), files),
        section("Memories", len(memories), openers),
    ]
    yield from (node for node in sections if node.inside)
    yield from (_extra(number, extra) for number, extra in enumerate(checkpoint.extras[:_MOST_EXTRA_SECTIONS]))
    if (hidden := len(checkpoint.extras) - _MOST_EXTRA_SECTIONS) > 0:
        yield _more(count(hidden, "more section"), _VIEW_FULL)


def section(title: str, size: int, nodes: Iterable[Node], *, starts_open: bool = False, style: str = HEADING) -> Node:
    """A heading with a count. `nodes` is not consumed until the section is unfolded."""
    text = Content.styled(title, style) + muted(f" ({size:,})")
    inside = _capped(nodes, size, _VIEW_FULL) if size else None
    return Node(text, key=title, inside=inside, starts_open=starts_open, heading=True, spaced=True)


def _capped(nodes: Iterable[Node], size: int, action: str) -> Callable[[], list[Node]]:
    rest = [_more(f"{size - _MOST_ITEMS:,} more", action)] if size > _MOST_ITEMS else []
    return lambda: [*islice(nodes, _MOST_ITEMS), *rest]


def _more(what: str, action: str) -> Node:
    return Node(remark(f"… and {what}. Enter shows all."), action=action)


def _texts(texts: Iterable[str], sign: Sign) -> Iterator[Node]:
    return (_folded(*text.partition("\n")[::2], sign) for text in texts)


def _folded(headline: str, below: str, sign: Sign) -> Node:
    inside = _passage(below, _VIEW_FULL) if below.strip() else None
    return Node(prose(headline), sign(), key=headline, inside=inside, clamp=_ITEM_LINES)


def _passage(text: str, action: str) -> Callable[[], list[Node]]:
    def inside() -> list[Node]:
        lines = text.split("\n")
        shown = packed("\n".join(lines[:_MOST_ITEMS]))
        rest = [_more(count(len(lines) - _MOST_ITEMS, "more line"), action)] if len(lines) > _MOST_ITEMS else []
        return [*(Node(line.body, line.lead[:_DEEPEST], key=line.body.plain, clamp=3) for line in shown), *rest]

    return inside


def _item(assessed: AssessedItem, drift: Drift | None) -> Node:
    item, below = assessed.item, list(assessed.item.sub_items)
    sign = signs.SECTIONS.get(item.section) or signs.TASKS[item.state]
    if check := item.check:
        sign, is_named = signs.RESULTS[check.result], not check.command or check.command in item.text
        below += filter(None, [check.detail, None if is_named else f"`{check.command}`"])
    node = _folded(item.text, "\n".join(below), sign)
    node.item = assessed
    if item.needs_person:
        node.text = Content.styled(NEEDS_PERSON, f"bold {CAUTION}") + node.text
    if check:
        node.aside, node.starts_open = _result(check.result, drift), check.result in (Result.FAIL, Result.BLOCKED)
    if assessed.number:
        node.action = command("resume", assessed.number)
        if drift and drift.task_commits.get(assessed.number - 1):
            _add_commits(node, drift, assessed.number - 1)
    return node


def _states(tasks: Sequence[AssessedItem]) -> Content:
    """How many are blocked or in progress. It also says what their signs mean."""
    states = Counter(task.item.state for task in tasks if task.item.state != State.OPEN)
    return Content("  ").join(signs.TASKS[state](f"{size} {state.replace('_', ' ')}") for state, size in states.items())


def _add_commits(node: Node, drift: Drift, index: int) -> None:
    commits, files = drift.task_commits[index], drift.task_files.get(index, ())
    touched = files[0].rpartition("/")[2] if len(files) == 1 else "its files"
    verb = "touches" if len(commits) == 1 else "touch"
    node.aside = plain(f"{count(len(commits), 'commit')} since {verb} {touched}", CAUTION)
    sub_items = node.inside or list
    listed = [Node(muted(one_line(commit.subject)), Content.styled(f"{commit.sha[:7]} ", CODE)) for commit in commits]
    node.inside = lambda: [*sub_items(), *listed[:_MOST_ITEMS]]


def _result(result: str, drift: Drift | None) -> Content:
    word = Content.styled(_RESULT_WORDS[result], signs.RESULTS[result].style)
    is_outdated = result == Result.PASS and drift and drift.checks_outdated
    return word + Content.styled(" (outdated)", CAUTION) if is_outdated else word


def _tally(results: Counter[Result], drift: Drift | None) -> Content:
    return DOT.join(
        Content.styled(f"{size} ", sign.style) + _result(result, drift)
        for result, sign in signs.RESULTS.items()
        if (size := results[Result(result)])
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
        inside=_capped(evidence, len(finding.evidence), command("changes")) if finding.evidence else None,
        action=command("copy_fix", number) if finding.fix else None,
    )


def _extra(number: int, extra: Extra) -> Node:
    inside = _passage(extra.text, command("extra", number)) if extra.text.strip() else None
    return Node(
        plain(extra.title[:200], HEADING), key=f"section {extra.title}", inside=inside, heading=True, spaced=True
    )
