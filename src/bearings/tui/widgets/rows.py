"""How an entry is drawn in the list."""

import os
import time
from collections.abc import Iterator

from textual.content import Content

from bearings.catalog.row import Row
from bearings.catalog.search import Match
from bearings.model.display import age, one_line
from bearings.tui import signs
from bearings.tui.signs import DOT, MUTED, VERDICTS, muted, spread
from bearings.tui.standing import Standing
from bearings.tui.text import highlighted, plain, unmarked

_WIDE_ENOUGH_FOR_WORDS = 32
_BEFORE_THE_MATCH = 8


def title(row: Row, standing: Standing | None, width: int, *, is_selected: bool, is_picked: bool) -> Content:
    verdict = Content()
    if standing:
        sign = VERDICTS[standing.verdict]
        text = f"{sign.mark} {standing.verdict}" if width >= _WIDE_ENOUGH_FOR_WORDS else sign.mark
        verdict = Content.styled(text, MUTED if row.history else sign.style)
    name = unmarked(row.title or row.id, "bold" if is_selected else MUTED if row.history else "")
    return spread(signs.PICKED() + name if is_picked else name, verdict, width)


def details(row: Row, standing: Standing | None, width: int, *, say_why: bool, names_source: bool) -> Content:
    """What is left, then as much as fits of its source and branch, then its age."""
    when = muted(age(time.time() - row.saved))
    parts = [plain(row.history, f"italic {MUTED}")] if row.history and say_why else list(_work(row, standing))
    room = width - when.cell_length - 1 - sum(part.cell_length + DOT.cell_length for part in parts)
    branch = one_line(row.branch or "")
    # With no room for all of `feature/csv`, it is `csv` that tells branches apart.
    branches = [branch, *([f"…/{branch.rpartition('/')[2]}"] if "/" in branch else [])] if branch else []
    both = [f"{row.source} · {name}" for name in branches]
    singles = [row.source, *branches] if names_source else [*branches, row.source]
    if where := next((text for text in (*both, *singles) if len(text) <= room), None if parts else row.source):
        parts.append(muted(where))
    return spread(DOT.join(parts), when, width)


def _work(row: Row, standing: Standing | None) -> Iterator[Content]:
    if not row.history and (standing.is_blocked if standing else row.blocked):
        yield signs.BLOCKER("blocked")
    if standing and standing.is_finished:
        yield signs.PROBABLY_DONE("probably done") if standing.probably_done else signs.DONE("done")
    elif standing and standing.left:
        yield Content.styled(f"{standing.left:,} left", MUTED if row.history else "")


def whose(row: Row, here: str, *, names_author: bool = True) -> list[Content]:
    """Any worktree or author that is not the person's own."""
    parts = [f"in {os.path.basename(row.root)}"] if row.root and row.root != here else []
    parts += [f"by {row.author}"] if row.author and names_author else []
    return [plain(part, "italic $text-secondary") for part in parts]


def snippet(match: Match, words: str, width: int) -> Content:
    """The line that a search found, from a little before its first word."""
    text = unmarked(match.text.replace(" | ", " · ").strip("| ")).plain
    found = [(place, place + len(word)) for word in words.split() if (place := text.lower().find(word.lower())) >= 0]
    if found and min(found)[1] >= width - 1:
        first = min(found)[0]
        text = "…" + text[text.find(" ", max(0, first - _BEFORE_THE_MATCH), first) + 1 or first :]
    return highlighted(muted(text), words)
