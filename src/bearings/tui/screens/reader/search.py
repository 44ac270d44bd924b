"""Finding words in a document, and marking them where they are drawn."""

import re
from bisect import bisect_left
from itertools import count, pairwise

from textual.content import Content, Span

from bearings.tui.screens.reader.document import Document, Highlight

MATCH = "underline $text-warning on $warning 20%"
CURRENT = "bold reverse $text-warning"


class Search:
    """Case is ignored. The current match starts as the first one from the offset `start` on."""

    def __init__(self, document: Document, words: str, start: int = 0) -> None:
        self._pattern = _pattern(words, document.hidden)
        self.matches = [match.start() for match in self._pattern.finditer(document.text)] if words else []
        self.current = bisect_left(self.matches, start)
        self.step(0)

    def step(self, by: int) -> None:
        self.current = (self.current + by) % (len(self.matches) or 1)

    def highlighter(self, piece: int) -> Highlight:
        """Marks the matches in a piece, whose parts must be given to it in order."""
        numbers = count(bisect_left(self.matches, piece))

        def highlight(content: Content) -> Content:
            found = self._pattern.finditer(content.plain) if self.matches else ()
            spans = [Span(*match.span(), CURRENT if next(numbers) == self.current else MATCH) for match in found]
            return content.add_spans(spans)

        return highlight


def _pattern(words: str, hidden: str) -> re.Pattern[str]:
    """Matches `words` as they are drawn: "is done" is found in "is **done**"."""
    joint = f"[{re.escape(hidden)}]{{0,3}}" if hidden else ""
    parts = (re.escape(left) + ("" if right in hidden else joint) for left, right in pairwise(words))
    return re.compile("".join(parts) + re.escape(words[-1:]), re.IGNORECASE)
