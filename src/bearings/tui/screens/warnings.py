"""What the person is told before a brief goes: the verdict and warnings, and what has changed since they saw those."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from textual.app import ComposeResult
from textual.containers import VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widget import Widget

from bearings.model.assessment import Assessment
from bearings.model.display import count, headline
from bearings.model.finding import Finding
from bearings.model.item import Section
from bearings.resume.direction import starts
from bearings.tui.screens.confirm import Confirm
from bearings.tui.screens.frame import Signed
from bearings.tui.signs import CAUTION, CODE, MUTED, SEVERITIES, VERDICTS, muted, spread
from bearings.tui.text import plain, shorten, unmarked

_MOST_WARNINGS = 30
_MOST_NEWS, _LONGEST_NEWS = 4, 200


class Verdict(Widget):
    def __init__(self, assessment: Assessment) -> None:
        super().__init__()
        self._assessment = assessment

    def render(self) -> Content:
        verdict, drift, warnings = self._assessment.verdict, self._assessment.drift, self._assessment.warnings
        is_below = drift and any(drift.reason.startswith(each.message) for each in warnings)
        reason = plain(shorten(drift.reason), MUTED) if drift and not is_below else Content()
        tally = Content.styled(count(len(warnings), "warning"), CAUTION) if warnings else Content()
        return spread(VERDICTS[verdict](verdict).stylize("bold") + "  " + reason, tally, self.size.width)


class Warnings(VerticalGroup):
    def __init__(self, assessment: Assessment) -> None:
        super().__init__()
        self.assessment = assessment

    def show(self, assessment: Assessment) -> None:
        shown, self.assessment = self.assessment, assessment
        self.refresh(recompose=(shown.drift, shown.findings) != (assessment.drift, assessment.findings))

    def compose(self) -> ComposeResult:
        yield Verdict(self.assessment)
        if warnings := self.assessment.warnings:
            yield VerticalScroll(*_warnings(warnings[:_MOST_WARNINGS]), id="warnings")


def news(seen: Assessment, fresh: Assessment, direction: str | None) -> list[str]:
    """What the person did not know when they chose."""
    known = {(each.code, each.message, each.evidence) for each in seen.findings}
    found = [each.message for each in fresh.warnings if (each.code, each.message, each.evidence) not in known]
    blockers = {each.item.text for each in seen.items_in(Section.BLOCKERS)}
    found += [
        f"New blocker: {each.item.text}" for each in fresh.live(Section.BLOCKERS) if each.item.text not in blockers
    ]
    before, after = ({start.text: start.probably_done for start in starts(each)} for each in (seen, fresh))
    if direction and direction in before and after.get(direction) not in (False, before[direction]):
        fate = "is now probably done" if direction in after else "is no longer on offer"
        found.insert(0, f"What you chose {fate}: {headline(direction)}")
    return found


def ask_again(changes: Sequence[str], verb: str = "Continue") -> Confirm:
    lines = [f"• {unmarked(shorten(change)).truncate(_LONGEST_NEWS, ellipsis=True)}" for change in changes[:_MOST_NEWS]]
    lines += [f"and {len(changes) - _MOST_NEWS:,} more"] if len(changes) > _MOST_NEWS else []
    return Confirm("Something has changed since you looked.", f"{verb} anyway", "\n".join(lines), risky=True)


def _warnings(findings: list[Finding]) -> Iterator[Signed]:
    """A command that mends several in a row is given once, after the last of them."""
    for finding, following in zip_longest(findings, findings[1:]):
        lines = [plain(shorten(finding.message))]
        if finding.fix and not (following and following.fix == finding.fix):
            lines.append(muted("$ ") + plain(shorten(finding.fix), CODE))
        elif finding.advice and not finding.fix:
            lines.append(plain(f"→ {shorten(finding.advice)}", MUTED))
        yield Signed(SEVERITIES[finding.severity], Content("\n").join(lines))
