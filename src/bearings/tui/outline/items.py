"""An item as a row of the summary: its sign and text, what became of it, and what the person has said of it."""

from collections.abc import Callable, Iterable, Iterator

from textual.content import Content

from bearings.model.assessment import AssessedItem, Mark
from bearings.model.display import NEEDS_PERSON, count
from bearings.model.drift import Drift, Evidence
from bearings.model.item import Result
from bearings.tui import signs
from bearings.tui.keys import command
from bearings.tui.markdown import packed, prose
from bearings.tui.outline.nodes import Node
from bearings.tui.signs import CAUTION, CODE, GOOD, MUTED, Sign, muted
from bearings.tui.text import plain, remark

MOST_ROWS = 200
VIEW_FULL = command("view_full")
_LINES, _DEEPEST, _FEW_SUB_ITEMS = 2, 16, 3
_RESULT_WORDS = {"fail": "failed", "blocked": "blocked", "not_run": "not run", "unknown": "unknown", "pass": "passed"}
_LAPSED = {Mark.DONE: "marked done", Mark.DROPPED: "dropped"}


def item_nodes(items: Iterable[AssessedItem], drift: Drift | None, digits: int = 0) -> Iterator[Node]:
    """A group is named once, and its items stand indented below the name. `digits` is the room for their numbers."""
    named, group = set[str](), None
    for assessed in items:
        node = _item(assessed, drift, digits)
        own = None if assessed.is_probably_done else assessed.item.group
        if own and own not in named:
            named.add(own)
            group, node.caption = own, prose(own).stylize_before(f"bold {MUTED}")
        group = group if own == group else None
        node.mark = node.mark.pad_left(1 if group else 0)
        yield node


def folded(headline: str, below: str, sign: Sign) -> Node:
    inside = lines_of(below, VIEW_FULL) if below.strip() else None
    return Node(prose(headline), sign(), key=headline, inside=inside, clamp=_LINES)


def lines_of(text: str, action: str) -> Callable[[], list[Node]]:
    """Markdown, parsed when it is first unfolded. `action` shows what there is no room for."""

    def inside() -> list[Node]:
        lines = text.split("\n")
        shown = packed("\n".join(lines[:MOST_ROWS]))
        rest = [more(count(len(lines) - MOST_ROWS, "more line"), action)] if len(lines) > MOST_ROWS else []
        return [*(Node(line.body, line.lead[:_DEEPEST], key=line.body.plain, clamp=3) for line in shown), *rest]

    return inside


def more(what: str, action: str) -> Node:
    return Node(remark(f"… and {what}. Enter shows all."), action=action)


def result_word(result: str, drift: Drift | None) -> Content:
    word = Content.styled(_RESULT_WORDS[result], signs.RESULTS[result].style)
    is_outdated = result == Result.PASS and drift and drift.checks_outdated
    return word + Content.styled(" (outdated)", CAUTION) if is_outdated else word


def _item(assessed: AssessedItem, drift: Drift | None, digits: int) -> Node:
    item, below = assessed.item, list(assessed.item.sub_items)
    if check := item.check:
        is_named = not check.command or check.command in item.text
        below += filter(None, [check.detail, None if is_named else f"`{check.command}`"])
    node = folded(item.text, "\n".join(below), _sign(assessed))
    node.item, node.key = assessed, f"item {assessed.key}"
    is_task = item.section == "remaining" and not assessed.is_settled
    node.action = command("resume", assessed.number) if is_task and assessed.number else None
    if digits:
        node.mark += muted(f"{assessed.number or '+':>{digits}} ")
    if item.inferred:
        node.text = signs.INFERRED() + node.text.stylize_before("italic")
    if assessed.mark:
        node.corner = remark(assessed.mark)
    if assessed.is_settled:
        node.text, node.clamp = muted(node.text.plain).stylize("strike" * (assessed.mark == Mark.DROPPED)), 1
        return node
    node.starts_open = item.text.endswith(":") and 0 < len(below) <= _FEW_SUB_ITEMS  # They are what it says.
    if item.needs_person:
        node.text = Content.styled(NEEDS_PERSON, f"bold {CAUTION}") + node.text
    if check:
        node.aside = result_word(check.result, drift)
        node.starts_open = check.result in (Result.FAIL, Result.BLOCKED)
    elif assessed.trace and assessed.trace.evidence:
        _add_evidence(node, assessed.trace.evidence, is_done=assessed.is_probably_done)
    if assessed.lapsed:
        node.aside = plain(f"was {_LAPSED.get(assessed.lapsed, 'edited')}, then its text changed", CAUTION)
    return node


def _sign(assessed: AssessedItem) -> Sign:
    item = assessed.item
    if assessed.is_settled:
        return signs.MARKED_DONE if assessed.mark == Mark.DONE else signs.DROPPED
    if assessed.is_probably_done:
        return signs.PROBABLY_DONE
    return signs.RESULTS[item.check.result] if item.check else signs.SECTIONS.get(item.section, signs.TASKS[item.state])


def _add_evidence(node: Node, evidence: tuple[Evidence, ...], *, is_done: bool) -> None:
    """The strongest stands beside the item. If there is more, it all unfolds."""
    first, *others = listed = [_evidence(each) for each in evidence[:MOST_ROWS]]
    node.aside = Content.styled("probably done: " * is_done, GOOD) + first.text
    node.commit = evidence[0].commit
    node.action = first.action or node.action
    if others:
        sub_items = node.inside or list
        node.inside = lambda: [*sub_items(), *listed]


def reason(evidence: Evidence) -> Content:
    text = prose(evidence.text).stylize_before(MUTED)
    return Content.styled(f"{evidence.commit[:7]} ", CODE) + text if evidence.commit else text


def _evidence(evidence: Evidence) -> Node:
    action = command("commit", evidence.commit) if evidence.commit else None
    return Node(reason(evidence), muted("↳ "), action=action, commit=evidence.commit)
