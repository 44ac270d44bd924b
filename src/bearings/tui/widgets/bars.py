"""The bars around the panes: the buttons, mismatches and the verdict below them, a waiting choice above."""

import re
from collections.abc import Iterator, Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Button, Static

from bearings.catalog.row import Row
from bearings.model.assessment import Assessment
from bearings.model.display import count, one_line
from bearings.model.finding import Finding
from bearings.repo.project import Project
from bearings.state.pending import Waiting
from bearings.tui.keys import command
from bearings.tui.signs import CODE, DONE, DOT, GOOD, HEADING, MUTED, SEVERITIES, VERDICTS, link, muted, spread
from bearings.tui.text import plain, shorten, tail

_HIGHLIGHT = "$highlight-style on $warning-muted"
_NARROWEST_VALUE = 10
_MOST_WAITING = 2
_LABEL = re.compile(r"[\w ]+ mismatch: ")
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


class Buttons(Widget):
    """One that cannot act is dimmed but can still be pressed, so that it can say why."""

    row: var[Row | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._ignore = Button("Ignore", id="ignore", compact=True, action=f"screen.{command('ignore')}")

    def compose(self) -> ComposeResult:
        yield Button("Continue", "primary", id="continue", compact=True, action=f"screen.{command('resume')}")
        yield Button("View full", id="view", compact=True, action=f"screen.{command('view_full')}")
        yield self._ignore

    def watch_row(self, row: Row | None) -> None:
        self.set_class(row is None, "-unavailable")
        if (label := "Unignore" if row and row.ignored else "Ignore") != self._ignore.label:
            self._ignore.label = label
            self._ignore.refresh(layout=True)


def status(assessment: Assessment | None, project: Project, width: int) -> list[Content]:
    """Each mismatch with both its values and its fix, then the verdict."""
    if assessment is None:
        return [muted(f" {whereabouts(project)}").truncate(width, ellipsis=True), Content()]
    lines = [
        line.truncate(width, ellipsis=True, pad=True).stylize_before(_HIGHLIGHT)
        for line in _mismatches(assessment.findings, width)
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


def _mismatches(findings: Sequence[Finding], width: int) -> Iterator[Content]:
    """A fix stands beside its mismatch. Where there is no room, it follows the last one that it mends."""
    mismatches = [(number, finding) for number, finding in enumerate(findings) if finding.saved is not None]
    last_mended_by: dict[str | None, int | None] = {finding.fix: number for number, finding in mismatches}
    for number, finding in mismatches:
        values, way_out = _both_values(finding, width), Content(one_line(finding.advice or ""))
        if finding.fix:
            way_out = link(Content.assemble("$ ", (one_line(shorten(finding.fix)), CODE)), command("copy_fix", number))
        if values.cell_length + way_out.cell_length + len(_INDENT) <= width:
            yield spread(values, way_out, width - 1)
            last_mended_by[finding.fix] = None  # It has been given.
            continue
        first, *rest = values.wrap(width)[:2]
        if finding.fix and number == last_mended_by[finding.fix]:
            rest += way_out.fold(max(width - len(_INDENT), 2))[:2]
        yield from (first, *(_INDENT + line for line in rest))


def _both_values(finding: Finding, width: int) -> Content:
    """Its message, with the two values in bold and shortened until it fits a line."""
    saved, present = (one_line(shorten(value or "")) for value in (finding.saved, finding.present))
    either = "|".join(re.escape(value) for value in sorted((saved, present), key=len, reverse=True))
    message = one_line(shorten(finding.message))
    label = found[0] if (found := _LABEL.match(message)) else ""
    parts = re.split(rf"(?<!\S)({either})(?![^\s,])", message.removeprefix(label))  # Words and values, in turn.
    room = width - len(_INDENT) - len(label) - sum(map(len, parts[::2])) - 1
    limit = max(room // 2, room - min(len(saved), len(present)), _NARROWEST_VALUE)
    return Content.assemble(
        SEVERITIES["warning"](label).stylize("bold").pad_left(1),
        *((tail(part, limit), "bold") if place % 2 else part for place, part in enumerate(parts)),
    )


def _matches(assessment: Assessment, project: Project) -> Iterator[Content]:
    location, codes = assessment.checkpoint.location, {finding.code for finding in assessment.findings}
    if not project.is_git:
        yield muted(whereabouts(project))
    elif not location.branch:
        yield muted(f"{whereabouts(project)}; it records no branch")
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
    line = VERDICTS[drift.verdict](drift.verdict).stylize("bold") + Content(f"  {one_line(shorten(drift.reason))}")
    commits = (
        link(muted(f"{count(drift.commit_count, 'commit')} since"), command("changes")) if drift.commit_count else None
    )
    extras = DOT.join(filter(None, [matches, commits]))
    fits = line.cell_length + extras.cell_length + 2 <= width
    return spread(line, extras if fits else Content(), width)


def waiting(choices: Sequence[Waiting], width: int) -> list[Content]:
    cancel = link(Content.assemble(("x", HEADING), muted(" cancel ")), command("cancel_waiting"))
    label = (" → Waiting for the next session: ", f"bold {GOOD}")
    return [
        spread(
            Content.assemble(label, plain(choice.direction), plain(f"· {choice.title}", MUTED).pad_left(1)),
            cancel,
            width,
        )
        for choice in choices[:_MOST_WAITING]
    ]
