"""An assessment as the summary's outline: the header, then one foldable section for each kind of thing."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from textual.content import Content

from bearings.model.assessment import AssessedItem, Assessment, Mark
from bearings.model.checkpoint import Extra, Memory
from bearings.model.display import TITLES, count, one_line
from bearings.model.finding import Finding
from bearings.model.item import Result, Section, State
from bearings.tui import signs
from bearings.tui.keys import command
from bearings.tui.markdown import prose
from bearings.tui.outline.header import header
from bearings.tui.outline.items import MOST_ROWS, VIEW_FULL, folded, item_nodes, lines_of, more, result_word
from bearings.tui.outline.nodes import Node
from bearings.tui.signs import BAD, BULLET, CAUTION, CODE, DOT, GOOD, HEADING, MUTED, Sign, muted
from bearings.tui.text import plain, remark, shorten, unmarked

_MOST_EXTRA_SECTIONS = 60
_SHOWN_ELSEWHERE = ("all-done", "mark-lapsed", "branch-unknown")
_DROPPED_NOUNS = {Section.BLOCKERS: "blocker", Section.RISKS: "risk", Section.REMAINING: "task"}


def outline(assessment: Assessment, order: Sequence[str] = (), place: int = 1) -> list[Node]:
    """`order` has the keys of items that are to stay where they are. `place` is its place in its thread, from 1."""
    places = {key: number for number, key in enumerate(order)}
    items = sorted(assessment.items, key=lambda each: places.get(each.key, len(places)))
    pinned = replace(assessment, items=tuple(items))
    return [*header(assessment, place), *_essentials(pinned), *_further(pinned)]


def _essentials(assessment: Assessment) -> Iterator[Node]:
    if assessment.items_in(Section.BLOCKERS):
        style = f"bold {BAD}" if assessment.live(Section.BLOCKERS) else HEADING
        yield _items(assessment, Section.BLOCKERS, starts_open=True, style=style)
    remaining = _items(assessment, Section.REMAINING, _work_left(assessment), starts_open=True)
    remaining.preview_of = len(assessment.items_in(Section.REMAINING))
    yield remaining
    yield _items(assessment, Section.DECISIONS)
    yield _validation(assessment)
    yield _items(assessment, Section.RISKS, starts_open=True)
    if assessment.dropped:
        yield _dropped(assessment.dropped)


def _validation(assessment: Assessment) -> Node:
    """A count that rests on an inferred check has that sign."""
    checks = [(each.item.check.result, each.item) for each in assessment.live(Section.VALIDATION) if each.item.check]
    results, inferred = Counter(result for result, _ in checks), {result for result, item in checks if item.inferred}
    tally = [
        Content.assemble(
            signs.INFERRED() if result in inferred else "",
            (f"{size} ", sign.style),
            result_word(result, assessment.drift),
        )
        for result, sign in signs.RESULTS.items()
        if (size := results[Result(result)])
    ]
    return _items(assessment, Section.VALIDATION, tally, starts_open=Result.FAIL in results)


def _items(
    assessment: Assessment,
    which: Section,
    tally: Sequence[Content] = (),
    *,
    starts_open: bool = False,
    style: str = HEADING,
) -> Node:
    items, checkpoint = assessment.items_in(which), assessment.checkpoint
    digits = max((len(str(each.number)) for each in items if each.number), default=0) * (which == Section.REMAINING)
    nodes = item_nodes(items, assessment.drift, digits)
    node = _section(TITLES[which], len(items), nodes, starts_open=starts_open, style=style)
    node.section = which
    marks = Counter(each.mark for each in items if each.is_settled)
    settled = [muted(f"{marks[mark]:,} {mark}") for mark in (Mark.DONE, Mark.DROPPED) if marks[mark]]
    inferred = 0 if starts_open or tally else sum(each.item.inferred and not each.is_settled for each in items)
    node.aside = DOT.join([*tally, *settled, *([signs.INFERRED(f"{inferred:,} inferred")] if inferred else [])])
    if tally or not items:
        node.text = Content.styled(TITLES[which], style)  # What stands beside it has the count.
    if not items and not checkpoint.records(which):
        node.text, node.aside = Content.styled(TITLES[which], f"bold {MUTED}"), remark("not recorded")
    elif not items:
        node.aside = remark("all done" if which == Section.REMAINING and checkpoint.rank.all_done else "none")
    return node


def _work_left(assessment: Assessment) -> list[Content]:
    states = Counter(each.item.state for each in assessment.left if each.item.state != State.OPEN)
    tally = [Content(f"{len(assessment.left):,} left")]
    tally += [signs.TASKS[state](f"{size:,} {state.replace('_', ' ')}") for state, size in states.items()]
    if assessment.probably_done:
        tally.append(Content.styled(f"{len(assessment.probably_done):,} probably done", GOOD))
    return tally


def _dropped(dropped: Sequence[AssessedItem]) -> Node:
    """What the note before it had and it has not. Risks and blockers come first."""

    def nodes() -> Iterator[Node]:
        for which in _DROPPED_NOUNS:
            for node in item_nodes((each for each in dropped if each.item.section == which), None):
                node.is_omitted = True
                node.corner = remark("let go") if node.corner else node.corner
                yield node

    pending = Counter(each.item.section for each in dropped if not each.is_settled)
    node = _section("Dropped since the last note", len(dropped), nodes())
    node.text = Content.styled(node.key, f"bold {CAUTION}" if pending else HEADING)
    tally = [Content(count(pending[which], noun)) for which, noun in _DROPPED_NOUNS.items() if pending[which]]
    node.aside = DOT.join(tally) or remark("all let go")
    return node


def _further(assessment: Assessment) -> Iterator[Node]:
    checkpoint = assessment.checkpoint
    findings = [finding for finding in assessment.shown_findings if not _shows_elsewhere(finding, assessment)]
    problems = [f"{os.path.basename(problem.path)}: {problem.message}" for problem in assessment.problems]
    memories, files = [*checkpoint.context.memories, *assessment.related], checkpoint.references.files
    sections = [
        _section("Findings", len(findings), map(_finding, findings), starts_open=True),
        _section("Operating rules", len(assessment.rules), _texts(assessment.rules, BULLET), starts_open=True),
        _section("Problems in reading", len(problems), _texts(problems, signs.SEVERITIES["warning"]), starts_open=True),
        _items(assessment, Section.COMPLETED),
        _section("Files", len(files), (Node(plain(name), BULLET()) for name in files)),
        _section("Memories", len(memories), (_memory(*numbered) for numbered in enumerate(memories))),
    ]
    yield from (node for node in sections if node.inside)
    yield from (_extra(number, extra) for number, extra in enumerate(checkpoint.extras[:_MOST_EXTRA_SECTIONS]))
    if (hidden := len(checkpoint.extras) - _MOST_EXTRA_SECTIONS) > 0:
        yield more(count(hidden, "more section"), VIEW_FULL)


def _shows_elsewhere(finding: Finding, assessment: Assessment) -> bool:
    """In the status bar, in the header, or beside the items themselves."""
    repeats_blockers = finding.code == "blocked" and bool(assessment.live(Section.BLOCKERS))
    return finding.saved is not None or finding.code in _SHOWN_ELSEWHERE or repeats_blockers


def _section(title: str, size: int, nodes: Iterable[Node], *, starts_open: bool = False, style: str = HEADING) -> Node:
    """A heading with a count. `nodes` is not consumed until the section is unfolded."""
    text = Content.styled(title, style) + muted(f" ({size:,})")
    inside = _capped(nodes, size, VIEW_FULL) if size else None
    return Node(text, key=title, inside=inside, starts_open=starts_open, heading=True, spaced=True)


def _capped(nodes: Iterable[Node], size: int, action: str) -> Callable[[], list[Node]]:
    rest = [more(f"{size - MOST_ROWS:,} more", action)] if size > MOST_ROWS else []
    return lambda: [*islice(nodes, MOST_ROWS), *rest]


def _texts(texts: Iterable[str], sign: Sign) -> Iterator[Node]:
    return (folded(*text.partition("\n")[::2], sign) for text in texts)


def _memory(number: int, memory: Memory) -> Node:
    return Node(plain(memory.name), BULLET(), aside=remark(memory.reason or ""), action=command("memory", number))


def _finding(finding: Finding) -> Node:
    def said(text: str, style: str = MUTED) -> Content:
        return prose(one_line(shorten(text))).stylize_before(style)

    lines = [said(finding.message, "" if finding.needs_confirming else MUTED)]
    if finding.advice:
        lines.append(said(f"→ {finding.advice}"))
    if finding.fix:
        lines.append(muted("$ ") + plain(shorten(finding.fix), CODE))
    proofs = finding.first_evidence(len(finding.evidence))
    evidence = (Node(said(line), muted("– ")) for line in proofs)
    return Node(
        Content("\n").join(lines),
        signs.SEVERITIES[finding.severity](),
        key=finding.message,
        inside=_capped(evidence, len(proofs), command("changes")) if proofs else None,
        action=command("copy_fix", finding.fix) if finding.fix else None,
    )


def _extra(number: int, extra: Extra) -> Node:
    inside = lines_of(extra.text, command("extra", number)) if extra.text.strip() else None
    title = unmarked(extra.title[:200], HEADING)
    return Node(title, key=f"section {extra.title}", inside=inside, heading=True, spaced=True)
