"""Entries as a numbered table."""

import os
import time
from collections.abc import Sequence

from rich.table import Column, Table
from rich.text import Text

from bearings.cli.entries import Entry
from bearings.cli.page import Page
from bearings.model.assessment import Assessment, Mark
from bearings.model.display import age, one_line
from bearings.model.finding import Verdict
from bearings.model.item import Section
from bearings.repo.project import Project

VERDICTS = {Verdict.CURRENT: "green", Verdict.DRIFTED: "yellow", Verdict.STALE: "red", Verdict.UNKNOWN: "dim"}

_WIDEST = {"Branch": 20, "Status": 12}
_ROOM_FOR_A_TITLE = 40
_GAP = 2
_BEFORE_A_MATCH = 16


def print_table(entries: Sequence[Entry], project: Project, *, words: Sequence[str] = (), stderr: bool = False) -> None:
    """In a pipe nothing is cut. A narrow terminal does without the least needed columns, and shortens the titles."""
    page, now = Page(stderr=stderr), time.time()
    lines = [_cells(entry, project, now) for entry in entries]
    widths = {name: max(len(name), *(line[name].cell_len for line in lines)) for name in lines[0]}
    if not any(entry.checked for entry in entries):
        del widths["Verdict"], widths["Left"]
    if page.width:
        widths = _fitted(widths, page.width)
    columns = (Column(name, no_wrap=True, width=width if page.width else None) for name, width in widths.items())
    table = Table(*columns, box=None, pad_edge=False, header_style="dim")
    for line, entry in zip(lines, entries, strict=True):
        if entry.match and entry.row.title not in entry.match.text:
            line["Title"] += Text("\n") + _snippet(entry.match.text, words)
        table.add_row(
            *(line[name] for name in widths), style="dim" if entry.row.history or entry.is_finished_plan else None
        )
    page.add_table(table)
    page.print()


def work_left(assessment: Assessment) -> str:
    """`2 left · 1 probably done · 1 done`, or nothing if it records no work."""
    marks = [each.mark for each in assessment.items_in(Section.REMAINING)]
    if not marks and not assessment.checkpoint.records(Section.REMAINING):
        return ""
    settled = {"done": marks.count(Mark.DONE), "dropped": marks.count(Mark.DROPPED)}
    tally = {"probably done": len(assessment.probably_done), **settled}
    return " · ".join([f"{len(assessment.left)} left", *(f"{count} {what}" for what, count in tally.items() if count)])


def _cells(entry: Entry, project: Project, now: float) -> dict[str, Text]:
    row, found = entry.row, entry.checked
    elsewhere = f"in {os.path.basename(row.root)}" if row.root and row.root != str(project.root) else None
    asides = ", ".join(filter(None, [elsewhere, row.author and f"by {row.author}"]))
    cells = {
        "#": (str(entry.number), "dim"),
        "Title": (f"{row.title} ({asides})" if asides else row.title, "" if row.history else "bold"),
        "Status": _status(entry),
        "Verdict": (found.verdict, VERDICTS[found.verdict]) if found else ("–", "dim"),
        "Left": (str(len(found.left)) if found and work_left(found) else "–", ""),
        "Source": (row.source, ""),
        "Branch": (row.branch or "–", "cyan"),
        "Age": (age(now - row.saved), ""),
        "Id": (row.id, "dim"),
    }
    return {name: Text(one_line(text), style) for name, (text, style) in cells.items()}


def _snippet(text: str, words: Sequence[str]) -> Text:
    """It starts shortly before the first word, so that a narrow column still shows that."""
    text = one_line(text)
    first = min((place for word in words if (place := text.lower().find(word.lower())) >= 0), default=0)
    snippet = Text(f"…{text[first - _BEFORE_A_MATCH :]}" if first > 2 * _BEFORE_A_MATCH else text, "not bold")
    snippet.highlight_words(words, "reverse", case_sensitive=False)
    return snippet


def _status(entry: Entry) -> tuple[str, str]:
    row, found = entry.row, entry.checked
    if row.history:
        return row.history, ""
    if entry.is_finished_plan:
        return "likely done", ""
    if found and found.all_done:
        return "likely done" if found.probably_done else "done", "green"
    if found.is_blocked if found else row.blocked:
        return "blocked", "red"
    return "–" if row.blocked else row.status or "–", ""


def _fitted(widths: dict[str, int], room: int) -> dict[str, int]:
    """A cut id is of no use, and the number serves as well, so the id goes first."""
    widths = {name: min(width, _WIDEST.get(name, width)) for name, width in widths.items()}

    def for_the_title() -> int:
        return room - sum(width + _GAP for name, width in widths.items() if name != "Title")

    for name, wanted in (("Id", widths["Title"]), ("Branch", _ROOM_FOR_A_TITLE), ("Source", _ROOM_FOR_A_TITLE)):
        if for_the_title() < min(wanted, widths["Title"]):
            del widths[name]
    return widths | {"Title": max(10, min(for_the_title(), max(widths["Title"], _ROOM_FOR_A_TITLE)))}
