"""The top of the summary: what the entry is, where the work stands, and what comes next."""

import time
from collections.abc import Iterator
from functools import partial

from textual.content import Content

from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Overview, Progress
from bearings.model.display import ago, one_line, squash
from bearings.model.item import State
from bearings.model.opening import opening_of
from bearings.tui.keys import command, review
from bearings.tui.markdown import packed, passage, prose
from bearings.tui.outline.nodes import Node
from bearings.tui.signs import BAD, CAUTION, CODE, DOT, GOOD, HEADING, KEY, MUTED, VERDICTS, link, muted
from bearings.tui.text import Line, plain, remark, shorten, unmarked

_LABEL_WIDTH = 7
_BAR_WIDTH = 16
_LONGEST, _OPENING = 21_000, 70
_GOING_BY = {"name": ", going by its name", "git": ", going by git", "mtime": ", going by the file's time"}


def header(assessment: Assessment, place: int) -> Iterator[Node]:
    """A line with nothing new to say is left out."""
    checkpoint, overview = assessment.checkpoint, assessment.checkpoint.overview
    title, goal, state = opening_of(checkpoint)
    yield _title(assessment, title)
    yield Node(_byline(assessment, place), key="byline", inside=partial(_identity, assessment), clamp=1)
    lines = [_labelled(label, text) for label, text in (("Goal", goal), ("State", state)) if text]
    lines += _next(assessment)
    if assessment.next_command and not assessment.all_done and _adds_to(assessment.next_action or "", overview):
        lines.append(_command(overview))
    progress = overview.progress
    if progress and min(progress.done, progress.total) > 0 and squash(progress.label) not in squash(title):
        lines.append(Node(_bar(progress), _label("So far"), key="progress"))
    for first in lines[:1]:
        first.spaced = True
    yield from lines


def _adds_to(next_action: str, overview: Overview) -> bool:
    """Whether there is a next command, and more to say of it than the opening of the next action does."""
    is_explained = overview.next_command_reason or overview.next_command_preconditions
    return bool(overview.next_command and (is_explained or overview.next_command not in next_action[:_OPENING]))


def _title(assessment: Assessment, title: str) -> Node:
    """One that is also the opening of the goal or the state has their room."""
    verdict = VERDICTS[assessment.verdict](assessment.verdict) if assessment.drift else Content()
    checkpoint = assessment.checkpoint
    if title == checkpoint.title and title not in (checkpoint.overview.objective or ""):
        return Node(unmarked(title, "bold"), key="title", clamp=1, corner=verdict)
    return Node(prose(title).stylize_before("bold"), key="title", clamp=2, corner=verdict)


def _byline(assessment: Assessment, place: int) -> Content:
    checkpoint = assessment.checkpoint
    parts = [muted(checkpoint.source)]
    if checkpoint.saved.at:
        parts.append(muted(ago(time.time() - checkpoint.saved.at.timestamp())))
    if (status := checkpoint.overview.status) and assessment.is_blocked == checkpoint.overview.is_blocked:
        parts.append(unmarked(status.replace("_", " "), f"bold {BAD}" if assessment.is_blocked else MUTED))
    if restored := checkpoint.context.restored:
        tally = f"{restored.restored} of {restored.total} restored"
        parts.append(Content.styled(tally, CAUTION if restored.missing else MUTED))
    if checkpoint.location.branch:
        parts.append(muted(one_line(checkpoint.location.branch)))
    if place > 1:
        suffix = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
        parts.append(muted(f"{place}{suffix} of its thread"))
    parts += (muted(f"{one_line(name)} ") + prose(one_line(value)) for name, value in checkpoint.facts.items())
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


def _labelled(label: str, text: str) -> Node:
    """Its first paragraph or point, as a sentence. The others unfold."""
    first, *others = packed(text[:_LONGEST]) or [Line(Content())]
    if first.body.plain.endswith(":"):  # What follows is what it says.
        return Node(passage(text[:_LONGEST]), _label(label), key=label, clamp=2)
    indent = Content.blank(_LABEL_WIDTH - 2)
    inside = [Node(line.body, indent + line.lead[:_LABEL_WIDTH]) for line in others]
    return Node(first.body, _label(label), key=label, clamp=2, inside=inside.copy if inside else None)


def _next(assessment: Assessment) -> Iterator[Node]:
    """With no next action recorded, the first item that can be worked on stands in, and says that it does."""
    first = next((each for each in assessment.left if each.item.state != State.BLOCKED), None)
    clamp = 2
    if assessment.next_action:
        text, action = passage(assessment.next_action[:_LONGEST]), command("resume")
    elif first:
        number = remark(f"item {first.number}:") + " " if first.number else Content()
        written = first.item.markdown if first.item.text.endswith(":") else first.item.text
        text, action = number + passage(written[:_LONGEST]), command("resume", first.number)
        clamp = 1  # It stands in full just below.
    elif assessment.all_done:
        text, action = _finished(assessment), command("ignore")
    else:
        return
    yield Node(text, _label("Next", HEADING), key="Next", clamp=clamp, action=action)


def _finished(assessment: Assessment) -> Content:
    offers = [_offer("i", "ignores it", command("ignore"))]
    if assessment.probably_done:
        offers.append(_offer("A", "marks them all done", review("accept")))
    said = "Every item is probably done." if assessment.probably_done else "Nothing is left to do."
    return Content.assemble((said, f"bold {GOOD}"), "\n", DOT.join(offers))


def _offer(key: str, does: str, action: str) -> Content:
    return link(Content.styled(key, KEY) + muted(f" {does}"), action)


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
