"""The top of the summary: what the entry is, where the work stands, and what comes next."""

import time
from collections.abc import Iterator
from functools import partial

from textual.content import Content

from bearings.model.assessment import Assessment
from bearings.model.display import ago, one_line
from bearings.model.legacy import Checkpoint, Progress
from bearings.tui.main.outline import Node
from bearings.tui.paths import shorten
from bearings.tui.signs import BAD, CAUTION, CODE, DOT, GOOD, HEADING, MUTED, VERDICTS, muted
from bearings.tui.text import passage, plain, prose, remark

_LABEL_WIDTH = 7
_BAR_WIDTH = 16
_TIME_ORIGINS = {
    "recorded": "",
    "name": ", going by its name",
    "git": ", going by git",
    "mtime": ", going by the file's time",
}


def header(assessment: Assessment) -> Iterator[Node]:
    checkpoint = assessment.checkpoint
    yield _title(assessment)
    yield Node(_byline(checkpoint), key="byline", inside=partial(_identity, assessment), clamp=1)
    if checkpoint.facts:
        facts = (muted(f"{one_line(name)} ") + prose(one_line(value)) for name, value in checkpoint.facts.items())
        yield Node(DOT.join(facts), key="facts", clamp=1)
    yield _labelled("Goal", checkpoint.objective, clamp=2, spaced=True)
    if checkpoint.summary and checkpoint.summary != checkpoint.objective:
        yield _labelled("State", checkpoint.summary, clamp=1)
    yield _next(checkpoint)
    if checkpoint.next_command:
        yield _command(checkpoint)
    if checkpoint.progress and checkpoint.progress.total > 0:
        yield Node(_bar(checkpoint.progress), _label("So far"), key="progress")


def _title(assessment: Assessment) -> Node:
    verdict = VERDICTS[assessment.verdict](assessment.verdict) if assessment.drift else Content()
    return Node(plain(assessment.checkpoint.title, "bold"), key="title", clamp=1, corner=verdict)


def _byline(checkpoint: Checkpoint) -> Content:
    parts = [muted(checkpoint.source)]
    if checkpoint.saved_at:
        parts.append(muted(ago(time.time() - checkpoint.saved_at.timestamp())))
    if checkpoint.status:
        parts.append(
            Content.styled(
                one_line(checkpoint.status.replace("_", " ")), f"bold {BAD}" if checkpoint.is_blocked else MUTED
            )
        )
    if restored := checkpoint.restored:
        tally = f"{restored.restored} of {restored.total} restored"
        parts.append(Content.styled(tally, CAUTION if restored.missing else MUTED))
    if checkpoint.branch:
        parts.append(muted(one_line(checkpoint.branch)))
    return DOT.join(parts)


def _identity(assessment: Assessment) -> Iterator[Node]:
    checkpoint, saved = assessment.checkpoint, None
    if checkpoint.saved_at:
        pattern = "%Y-%m-%d %H:%M %z" if checkpoint.saved_at_precise else "%Y-%m-%d"
        saved = checkpoint.saved_at.strftime(pattern) + _TIME_ORIGINS[checkpoint.saved_at_origin]
    values = [("Id", checkpoint.id), ("Saved", saved), ("By", checkpoint.author), ("At", checkpoint.commit)]
    values.append(("Since", assessment.drift.reason if assessment.drift else None))
    for label, value in (*values, *(("File", shorten(path)) for path in checkpoint.paths)):
        if value:
            yield Node(Content(one_line(value)), _label(label))


def _label(text: str, style: str = MUTED) -> Content:
    return Content.styled(text.ljust(_LABEL_WIDTH), style)


def _labelled(label: str, text: str | None, *, clamp: int, spaced: bool = False) -> Node:
    return Node(passage(text) if text else remark("not recorded"), _label(label), key=label, clamp=clamp, spaced=spaced)


def _next(checkpoint: Checkpoint) -> Node:
    """With no next action recorded, the first item that can be worked on stands in, and says that it does."""
    node = _labelled("Next", checkpoint.next_action, clamp=2)
    node.mark, node.action = _label("Next", HEADING), "resume"
    workable = ((number, task) for number, task in enumerate(checkpoint.remaining, 1) if task.state != "blocked")
    if not checkpoint.next_action and (first := next(workable, None)):
        number, task = first
        node.text, node.action = remark(f"item {number}:") + " " + passage(task.text), f"resume({number})"
    return node


def _command(checkpoint: Checkpoint) -> Node:
    notes = [("Why", checkpoint.next_command_reason), ("Needs", checkpoint.next_command_preconditions)]
    inside = [Node(prose(text), _label(label), key=label, clamp=2) for label, text in notes if text]
    command = Content.styled(one_line(checkpoint.next_command or ""), CODE)
    return Node(command, _label("Run"), key="Run", clamp=1, inside=inside.copy if inside else None)


def _bar(progress: Progress) -> Content:
    filled = _BAR_WIDTH * max(0, min(progress.done, progress.total)) // progress.total
    return Content.assemble(
        ("━" * filled, GOOD), ("─" * (_BAR_WIDTH - filled), MUTED), "  ", muted(one_line(progress.label))
    )
