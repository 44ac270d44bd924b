"""The top of the summary: what the entry is, where the work stands, and what comes next."""

import time
from collections.abc import Iterator
from functools import partial

from textual.content import Content

from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint, Overview, Progress
from bearings.model.display import ago, one_line
from bearings.model.item import State
from bearings.tui.keys import command
from bearings.tui.markdown import passage, prose
from bearings.tui.outline.nodes import Node
from bearings.tui.signs import BAD, CAUTION, CODE, DOT, GOOD, HEADING, MUTED, VERDICTS, muted
from bearings.tui.text import plain, remark, shorten

_LABEL_WIDTH = 7
_BAR_WIDTH = 16
_GOING_BY = {"name": ", going by its name", "git": ", going by git", "mtime": ", going by the file's time"}


def header(assessment: Assessment) -> Iterator[Node]:
    checkpoint, overview = assessment.checkpoint, assessment.checkpoint.overview
    yield _title(assessment)
    yield Node(_byline(checkpoint), key="byline", inside=partial(_identity, assessment), clamp=1)
    if checkpoint.facts:
        facts = (muted(f"{one_line(name)} ") + prose(one_line(value)) for name, value in checkpoint.facts.items())
        yield Node(DOT.join(facts), key="facts", clamp=1)
    yield _labelled("Goal", overview.objective, clamp=2, spaced=True)
    if overview.summary and overview.summary != overview.objective:
        yield _labelled("State", overview.summary, clamp=1)
    yield _next(assessment)
    if overview.next_command:
        yield _command(overview)
    if overview.progress and overview.progress.total > 0:
        yield Node(_bar(overview.progress), _label("So far"), key="progress")


def _title(assessment: Assessment) -> Node:
    verdict = VERDICTS[assessment.verdict](assessment.verdict) if assessment.drift else Content()
    return Node(plain(assessment.checkpoint.title, "bold"), key="title", clamp=1, corner=verdict)


def _byline(checkpoint: Checkpoint) -> Content:
    parts = [muted(checkpoint.source)]
    if checkpoint.saved.at:
        parts.append(muted(ago(time.time() - checkpoint.saved.at.timestamp())))
    if status := checkpoint.overview.status:
        parts.append(plain(status.replace("_", " "), f"bold {BAD}" if checkpoint.overview.is_blocked else MUTED))
    if restored := checkpoint.context.restored:
        tally = f"{restored.restored} of {restored.total} restored"
        parts.append(Content.styled(tally, CAUTION if restored.missing else MUTED))
    if checkpoint.location.branch:
        parts.append(muted(one_line(checkpoint.location.branch)))
    return DOT.join(parts)


def _identity(assessment: Assessment) -> Iterator[Node]:
    checkpoint, saved = assessment.checkpoint, None
    if checkpoint.saved.at:
        pattern = "%Y-%m-%d %H:%M %z" if checkpoint.saved.precise else "%Y-%m-%d"
        saved = checkpoint.saved.at.strftime(pattern) + _GOING_BY.get(checkpoint.saved.origin, "")
    values = [
        ("Id", checkpoint.id),
        ("Saved", saved),
        ("By", checkpoint.saved.author),
        ("At", checkpoint.location.commit),
    ]
    values.append(("Since", assessment.drift.reason if assessment.drift else None))
    for label, value in (*values, *(("File", shorten(path)) for path in checkpoint.paths)):
        if value:
            yield Node(Content(one_line(value)), _label(label))


def _label(text: str, style: str = MUTED) -> Content:
    return Content.styled(text.ljust(_LABEL_WIDTH), style)


def _labelled(label: str, text: str | None, *, clamp: int, spaced: bool = False) -> Node:
    return Node(passage(text) if text else remark("not recorded"), _label(label), key=label, clamp=clamp, spaced=spaced)


def _next(assessment: Assessment) -> Node:
    """With no next action recorded, the first item that can be worked on stands in, and says that it does."""
    recorded = assessment.checkpoint.overview.next_action
    node = _labelled("Next", recorded, clamp=2)
    node.mark, node.action = _label("Next", HEADING), command("resume")
    workable = (each for each in assessment.items if each.number and each.item.state != State.BLOCKED)
    if not recorded and (first := next(workable, None)):
        node.text = remark(f"item {first.number}:") + " " + passage(first.item.markdown)
        node.action = command("resume", first.number)
    return node


def _command(overview: Overview) -> Node:
    notes = [("Why", overview.next_command_reason), ("Needs", overview.next_command_preconditions)]
    inside = [Node(prose(text), _label(label), key=label, clamp=2) for label, text in notes if text]
    text = plain(overview.next_command or "", CODE)
    return Node(text, _label("Run"), key="Run", clamp=1, inside=inside.copy if inside else None)


def _bar(progress: Progress) -> Content:
    filled = _BAR_WIDTH * max(0, min(progress.done, progress.total)) // progress.total
    return Content.assemble(
        ("━" * filled, GOOD), ("─" * (_BAR_WIDTH - filled), MUTED), "  ", muted(one_line(progress.label))
    )
