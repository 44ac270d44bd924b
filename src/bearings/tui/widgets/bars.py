"""The bars around the panes: the buttons, mismatches and the verdict below them, a waiting choice above."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Button, Static

from bearings.model.display import count, one_line
from bearings.repo.project import Project
from bearings.state.pending import Waiting
from bearings.tui.keys import command
from bearings.tui.signs import CAUTION, CODE, DONE, DOT, GOOD, HEADING, MUTED, SEVERITIES, VERDICTS, link, muted, spread
from bearings.tui.text import plain, shorten, tail, unmarked

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment
    from bearings.model.finding import Finding

_HIGHLIGHT = "$highlight-style on $warning-muted"
_LABEL_STYLE = f"bold {CAUTION}"
_NARROWEST_VALUE = 14
_MOST_WAITING = 2
_LABELS = {
    "branch-mismatch": "Branch mismatch",
    "worktree-mismatch": "Worktree mismatch",
    "workdir-mismatch": "Directory mismatch",
    "other-project": "Project mismatch",
}
_INDENT = "   "


class Bar(Static):
    """A few lines of text. It asks for a new layout only when their number changes."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id, markup=False)
        self.set_reactive(Bar.auto_links, False)
        self._lines: list[Content] | None = None

    def show(self, lines: list[Content]) -> None:
        before, self._lines = self._lines, lines
        if before is None or len(before) != len(lines):
            self.styles.height = len(lines)
        elif all(map(Content.is_same, before, lines)):
            return
        self.update(Content("\n").join(lines), layout=False)


class Ignoring(NamedTuple):
    label: str = "Ignore"
    is_advised: bool = False


class Buttons(Widget):
    """One that cannot act is dimmed but can still be pressed, so that it can say why."""

    ignoring: var[Ignoring] = var(Ignoring())

    def __init__(self) -> None:
        super().__init__()
        self._continue = Button(
            "Continue", "primary", id="continue", compact=True, action=f"screen.{command('resume')}"
        )
        self._ignore = Button("Ignore", id="ignore", compact=True, action=f"screen.{command('ignore')}")

    def compose(self) -> ComposeResult:
        yield self._continue
        yield Button("View full", id="view", compact=True, action=f"screen.{command('view_full')}")
        yield self._ignore

    def watch_ignoring(self, ignoring: Ignoring) -> None:
        self._ignore.label = ignoring.label
        self._ignore.refresh(layout=True)
        self._ignore.variant = "primary" if ignoring.is_advised else "default"
        self._continue.variant = "default" if ignoring.is_advised else "primary"


def status(assessment: Assessment | None, project: Project, width: int) -> list[Content]:
    """Each mismatch with both its values and its fix, then the verdict."""
    if assessment is None:
        return [muted(f" {whereabouts(project)}").truncate(width, ellipsis=True), Content()]
    lines = [
        line.truncate(width, ellipsis=True, pad=True).stylize_before(_HIGHLIGHT)
        for finding in assessment.mismatches
        for line in _mismatch(finding, width)
    ]
    matches = DOT.join(_matches(assessment, project))
    if lines:
        lines.append(Content(" ") + _verdict(assessment, matches, width - 2))
    else:
        lines = [Content(" ") + line for line in (matches, _verdict(assessment, Content(), width - 2))]
    return [line.truncate(width, ellipsis=True) for line in lines]


def whereabouts(project: Project) -> str:
    if not project.is_git:
        return "Not in a git repository"
    return f"On {one_line(project.branch)}" if project.branch else "On a detached HEAD"


def _mismatch(finding: Finding, width: int) -> list[Content]:
    """One line with its fix, in fewer words if need be. Only a long fix has a line of its own."""
    way_out = unmarked((finding.advice or "").partition(". ")[0].removesuffix("."))  # Continue gives all of it.
    if finding.fix:
        way_out = link(Content.assemble("$ ", plain(shorten(finding.fix), CODE)), command("copy_fix", finding.fix))
    beside = width - way_out.cell_length - len(_INDENT)
    wordings = _wordings(finding, beside)
    if finding.code == "branch-mismatch" and (finding.fix or "").endswith(f" {finding.saved}"):  # The fix names it.
        wordings.append(_said(finding, Content.assemble("you are on ", plain(finding.present or "", "bold"))))
    if said := next((wording for wording in wordings if wording.cell_length <= beside), None):
        return [spread(said, way_out, width - 1)]
    whole, short = _wordings(finding, width - 1)
    below = [_INDENT + line for line in way_out.fold(max(width - len(_INDENT), 2))[:2] if finding.fix and line]
    return [whole if whole.cell_length < width else short, *below]


def _wordings(finding: Finding, room: int) -> list[Content]:
    """Its message with the two values in bold, then those values alone, shortened towards `room`."""
    saved, present = (one_line(shorten(value or "")) for value in (finding.saved, finding.present))
    label = _LABELS.get(finding.code, "Mismatch")
    either = "|".join(re.escape(value) for value in sorted((saved, present), key=len, reverse=True))
    whole = plain(shorten(finding.message)).highlight_regex(rf"(?<!\S)({either})(?![^\s,])", style="bold")
    whole = whole.highlight_regex(f"^{label}:", style=_LABEL_STYLE)
    room -= len(f" ⚠ {label}: saved , here ")
    limit = max(room // 2, room - min(len(saved), len(present)), _NARROWEST_VALUE)
    short = Content.assemble("saved ", (tail(saved, limit), "bold"), ", here ", (tail(present, limit), "bold"))
    return [SEVERITIES["warning"]().pad_left(1) + whole, _said(finding, short)]


def _said(finding: Finding, words: Content) -> Content:
    return Content.styled(f" ⚠ {_LABELS.get(finding.code, 'Mismatch')}: ", _LABEL_STYLE) + words


def _matches(assessment: Assessment, project: Project) -> Iterator[Content]:
    location, codes = assessment.checkpoint.location, {finding.code for finding in assessment.findings}
    if not project.is_git:
        yield muted(whereabouts(project))
    elif not location.branch:
        yield muted(f"{whereabouts(project)}; the checkpoint names no branch")
    elif "branch-mismatch" not in codes:
        yield DONE() + muted(f"branch {one_line(location.branch)}")
    if location.worktree and "worktree-mismatch" not in codes:
        yield DONE() + muted("worktree")
    if location.working_dir and "workdir-mismatch" not in codes:
        yield DONE() + muted("directory")


def _verdict(assessment: Assessment, matches: Content, width: int) -> Content:
    drift = assessment.drift
    if drift is None:
        return muted("Checking it against the repository…")
    verdict, reason = VERDICTS[drift.verdict](drift.verdict).stylize("bold") + "  ", shorten(drift.reason)
    line = verdict + unmarked(reason)
    if line.cell_length > width and ". " in reason:  # One whole sentence says more than the stump of a second.
        line = verdict + unmarked(f"{reason.partition('. ')[0]}. …")
    commits = (
        link(muted(f"{count(drift.commit_count, 'commit')} since"), command("changes")) if drift.commit_count else None
    )
    extras = DOT.join(filter(None, [matches, commits]))
    fits = line.cell_length + extras.cell_length + 2 <= width
    return spread(line, extras if fits else Content(), width)


def waiting(choices: Sequence[Waiting], width: int) -> list[Content]:
    cancel = link(Content.assemble(("X", HEADING), muted(" cancel ")), command("cancel_waiting"))
    label = (" → Waiting for the next session: ", f"bold {GOOD}")
    return [
        spread(
            Content.assemble(label, unmarked(choice.direction), unmarked(f"· {choice.title}", MUTED).pad_left(1)),
            cancel,
            width,
        )
        for choice in choices[:_MOST_WAITING]
    ]
