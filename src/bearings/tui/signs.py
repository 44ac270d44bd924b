"""The sign and colour of each state. Colour is never the only mark of one."""

from typing import NamedTuple

from textual.content import Content, Span
from textual.style import Style

from bearings.tui.workarounds import Separator

MUTED = "$muted-style $text-muted"
GOOD, CAUTION, BAD = "$text-success", "$text-warning", "$text-error"
HEADING, KEY, CODE = "bold $text-primary", "bold $text-primary", "$text-accent"
MATCH = "underline $text-warning on $warning 20%"
DOT = Separator(" · ", [Span(0, 3, MUTED)])


class Sign(NamedTuple):
    mark: str
    style: str

    def __call__(self, text: str = "") -> Content:
        """The mark and a space, then `text`, in this sign's colour."""
        return Content.styled(f"{self.mark} {text}", self.style)


VERDICTS = {
    "current": Sign("✓", GOOD),
    "drifted": Sign("⚠", CAUTION),
    "stale": Sign("✗", BAD),
    "unknown": Sign("?", MUTED),
}
SEVERITIES = {"danger": Sign("✗", BAD), "warning": Sign("⚠", CAUTION), "note": Sign("·", MUTED)}
TASKS = {"open": Sign("○", MUTED), "in_progress": Sign("◉", "$text-primary"), "blocked": Sign("⊘", BAD)}
RESULTS = {
    "fail": Sign("✗", BAD),
    "blocked": Sign("⊘", BAD),
    "not_run": Sign("○", CAUTION),
    "unknown": Sign("?", MUTED),
    "pass": Sign("✓", GOOD),
}
BLOCKER, RISK, DONE, BULLET = TASKS["blocked"], Sign("!", f"bold {CAUTION}"), Sign("✓", GOOD), Sign("•", MUTED)
SECTIONS = {"decisions": BULLET, "validation": BULLET, "blockers": BLOCKER, "risks": RISK, "completed": DONE}
PROBABLY_DONE, MARKED_DONE, DROPPED = Sign("◑", GOOD), Sign("✓", MUTED), Sign("–", MUTED)
INFERRED, PICKED = Sign("~", MUTED), Sign("■", "$text-accent")
MORE, LESS = Sign("▸", MUTED), Sign("▾", MUTED)


def fold_mark(is_open: bool) -> str:
    return "▼" if is_open else "▶"


def muted(text: str) -> Content:
    return Content.styled(text, MUTED)


def spread(left: Content, right: Content, width: int) -> Content:
    """One line with `right` at its end. `left` is cut to make room."""
    if not right:
        return left.truncate(width, ellipsis=True)
    room = max(1, width - right.cell_length - 1)
    return Content.assemble(left.truncate(room, ellipsis=True, pad=True), " ", right)


def link(text: Content, action: str) -> Content:
    """`text`, running one of the screen's actions when it is clicked."""
    return text.stylize(Style.from_meta({"@click": f"screen.{action}"}))
