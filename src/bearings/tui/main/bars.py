"""The bars around the panes: mismatches and the verdict below them, a waiting choice and notes above."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from textual.content import Content
from textual.widgets import Static

from bearings.model.display import count, one_line
from bearings.repo.project import Project
from bearings.tui.paths import shorten
from bearings.tui.signs import CAUTION, CODE, DOT, GOOD, SEVERITIES, VERDICTS, link, muted, spread

if TYPE_CHECKING:
    from bearings.model.assessment import Assessment
    from bearings.model.finding import Finding
    from bearings.state.pending import Waiting

_HIGHLIGHT = "on $warning 16%"
_PLACES = {"branch": "branch", "worktree": "worktree", "workdir": "directory"}
_NARROWEST_VALUE = 10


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


def status(assessment: "Assessment | None", project: Project, width: int) -> list[Content]:
    """Each mismatch with both its values and its fix, then the verdict."""
    if assessment is None:
        return [muted(f" {whereabouts(project)}").truncate(width, ellipsis=True), Content()]
    lines = [
        line.truncate(width, ellipsis=True, pad=True).stylize_before(_HIGHLIGHT)
        for number, finding in enumerate(assessment.findings)
        if finding.saved is not None
        for line in _mismatch(number, finding, width)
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


def _mismatch(number: int, finding: "Finding", width: int) -> list[Content]:
    place = finding.code.removesuffix("-mismatch")
    name = f"{_PLACES[place]} mismatch" if place in _PLACES else finding.code.replace("-", " ")
    at = "on" if place == "branch" else "in"
    label = Content.styled(f" {SEVERITIES['warning'].mark} {name.capitalize()}: ", f"bold {CAUTION}")
    saved, present = (one_line(shorten(value or "")) for value in (finding.saved, finding.present))
    room = width - label.cell_length - len(f"saved {at} , you are {at}  ")
    saved = _tail(saved, max(room // 2, room - len(present)))
    present = _tail(present, room - len(saved))
    values = Content.assemble(label, f"saved {at} ", (saved, "bold"), f", you are {at} ", (present, "bold"))
    if finding.fix:
        way_out = link(Content.assemble("$ ", (one_line(shorten(finding.fix)), CODE)), f"copy_fix({number})")
    else:
        way_out = Content(one_line(shorten(finding.advice or "")))
    if values.cell_length + way_out.cell_length + 3 <= width:
        return [spread(values, way_out, width - 1)]
    first, *rest = values.wrap(width)
    return [first, *(Content("   ") + line for line in [*rest, *way_out.wrap(max(width - 3, 1))[:2]] if line)]


def _tail(value: str, room: int) -> str:
    """Paths and branches differ at their ends."""
    room = max(room, _NARROWEST_VALUE)
    return value if len(value) <= room else f"…{value[1 - room :]}"


def _matches(assessment: "Assessment", project: Project) -> Iterator[Content]:
    checkpoint, codes = assessment.checkpoint, {finding.code for finding in assessment.findings}
    if not project.is_git:
        yield muted(whereabouts(project))
    elif not checkpoint.branch:
        yield muted("? branch not recorded")
    elif "branch-mismatch" not in codes:
        yield VERDICTS["current"]() + muted(f"branch {one_line(checkpoint.branch)}")
    for place, recorded in (("worktree", checkpoint.worktree), ("workdir", checkpoint.working_dir)):
        if recorded and codes.isdisjoint({f"{place}-mismatch", "worktree-mismatch"}):
            yield VERDICTS["current"]() + muted(_PLACES[place])


def _verdict(assessment: "Assessment", matches: Content, width: int) -> Content:
    drift = assessment.drift
    if drift is None:
        return muted("Checking it against the repository…")
    line = VERDICTS[drift.verdict](drift.verdict).stylize("bold") + Content(f"  {one_line(shorten(drift.reason))}")
    commits = link(muted(f"{count(drift.commit_count, 'commit')} since"), "changes") if drift.commit_count else None
    extras = DOT.join(filter(None, [matches, commits]))
    fits = line.cell_length + extras.cell_length + 2 <= width
    return spread(line, extras if fits else Content(), width)


def notices(waiting: "Sequence[Waiting]", notes: Sequence[str], width: int) -> list[Content]:
    lines = []
    for choice in waiting[:2]:
        what = Content.assemble(
            (" ➜ Waiting for the next session: ", f"bold {GOOD}"),
            one_line(choice.direction),
            muted(f" ({one_line(choice.title)})"),
        )
        lines.append(spread(what, _hint("x", "cancel", "cancel_waiting"), width))
    if notes:
        wrapped = muted(one_line(" ".join(notes))).wrap(max(width - 15, 10))
        if len(wrapped) > 2:
            wrapped[1] = wrapped[1].rstrip() + "…"
        lines.append(spread(Content(" ") + wrapped[0], _hint("esc", "dismiss", "dismiss_notes"), width))
        lines += [Content(" ") + line for line in wrapped[1:2]]
    return lines


def _hint(key: str, word: str, action: str) -> Content:
    return link(Content.assemble((key, "bold $text-primary"), muted(f" {word} ")), action)
