"""The restore log: what was done about each entry, the newest first, with totals."""

import json
from asyncio import to_thread
from collections import Counter
from contextlib import suppress
from datetime import datetime
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from bearings.model.display import TITLES, count, headline
from bearings.repo.project import Project
from bearings.state import log
from bearings.tui.failures import explained
from bearings.tui.markdown import prose
from bearings.tui.screens.frame import Page
from bearings.tui.screens.full import FullText
from bearings.tui.signs import CAUTION, DOT, GOOD, MUTED, SEVERITIES, VERDICTS, Sign, muted, spread
from bearings.tui.text import plain, shorten
from bearings.tui.widgets.picker import Picker

_KINDS = {
    "continued": Sign("➜", GOOD),
    "delivered": Sign("✓", GOOD),
    "viewed": Sign("·", "$text-primary"),
    "marked": Sign("✎", "$text-primary"),
    "ignored": Sign("–", CAUTION),
    "unignored": Sign("+", "$text-primary"),
    "cancelled": Sign("✗", MUTED),
}
_MARKS = {"done": "Done", "dropped": "Dropped", "": "Undid the last mark on"}
_UNKNOWN_KIND = Sign("?", MUTED)
_ALWAYS_TOTALLED = ("continued", "viewed", "ignored")
_TIME_WIDTH, _KIND_WIDTH = 18, 13
_MOST_NAMED = 5


class LogScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "record", "Whole record", priority=True)]

    def __init__(self, project: Project) -> None:
        super().__init__(f"Restore log · {project.name}")
        self._key = project.key
        self._totals = Static(classes="caption")
        self._records = Picker(_record)

    def body(self) -> ComposeResult:
        yield self._totals
        yield self._records

    @work
    async def on_mount(self) -> None:
        with explained(self.complaint.say):
            self._show(await to_thread(log.read, self._key))

    def _show(self, read: log.Log) -> None:
        self.title_bar.aside = muted(count(len(read.records), "record"))
        lines = [_totals(read.records), plain(shorten(str(log.log_path(self._key))), MUTED)]
        if read.damaged:
            numbers = ", ".join(map(str, read.damaged[:_MOST_NAMED])) + ", …" * (len(read.damaged) > _MOST_NAMED)
            lines.append(SEVERITIES["warning"](f"{count(len(read.damaged), 'line')} could not be read: {numbers}"))
        self._totals.update(Content("\n").join(lines))
        self._records.show(read.records[::-1], lines_each=2)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "record" or bool(self._records.items)

    @on(Picker.Picked)
    def action_record(self) -> None:
        self.open(FullText("Record", json.dumps(self._records.selected, indent=2, ensure_ascii=False)))


def _totals(records: list[log.Record]) -> Content:
    if not records:
        return Content("Nothing yet. Continue, View full and Ignore each leave a record here.")
    totals = Counter(dict.fromkeys(_ALWAYS_TOTALLED, 0))
    totals.update(_field(record, "resolution") or "other" for record in records)
    return Content("   ").join(_kind(kind, f"{number:,} {kind}") for kind, number in totals.items())


def _record(record: log.Record, width: int) -> list[Content]:
    """A record of any schema: whatever is absent is left out."""
    kind, verdict = _field(record, "resolution"), _field(record, "verdict")
    lead = Content.assemble(
        plain(_local_time(_field(record, "at")), MUTED).truncate(_TIME_WIDTH, pad=True),
        _kind(kind, kind).truncate(_KIND_WIDTH, pad=True),
    )
    title = plain(_field(record, "title") or _field(record, "checkpoint_id"), "bold")
    sign = VERDICTS[verdict](verdict) if verdict in VERDICTS and verdict != "unknown" else Content()
    details = [plain(text, MUTED) for name in ("source", "branch") if (text := _field(record, name))]
    if isinstance(item := record.get("item"), dict):
        details.insert(0, _mark(record, item))
    elif gist := log.gist(record):
        details.insert(0, "→ " + prose(headline(gist)))
    return [spread(lead + title, sign, width), Content.blank(lead.cell_length) + DOT.join(details)]


def _mark(record: log.Record, item: log.Record) -> Content:
    """What the person did to an item."""
    mark, text, section = (_field(record, name) for name in ("mark", "text", "section"))
    own = prose(headline(_field(item, "text")))
    if text:
        return Content.assemble(muted("Reworded to "), prose(headline(text)), muted(", from "), own)
    if section or mark == "added":
        section = section or _field(item, "section")
        return plain(f"{'Added' if mark == 'added' else 'Moved'} to {TITLES.get(section, section)}:", MUTED) + " " + own
    return plain(f"{_MARKS.get(mark, mark)}:", MUTED) + " " + own


def _kind(kind: str, text: str) -> Content:
    sign = _KINDS.get(kind, _UNKNOWN_KIND)
    return sign() + plain(text, sign.style)


def _field(record: log.Record, name: str) -> str:
    return str(record.get(name) or "")


def _local_time(at: str) -> str:
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M}"
    return at
