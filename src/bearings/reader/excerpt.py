"""The start of a document that is too long to sort. A file of 2 MB can hold half a million items."""

from bearings.formats.outline import Part
from bearings.formats.tree import Tree

MOST_GLEANED = 30_000
"""How many characters of running text are searched for what it tells in passing."""
MOST = 10_000
"""Lines of Markdown, or values of JSON and YAML. The longest real handoffs have about a tenth of that."""


class Excerpt:
    """Copies what it is given until `MOST` is used up."""

    def __init__(self) -> None:
        self._room = MOST

    @property
    def notes(self) -> list[str]:
        """For `Checkpoint.problems`."""
        note = f"Only its first {MOST:,} lines or values were sorted into sections. View full has them all."
        return [note] if self._room < 0 else []

    def of_part(self, part: Part) -> Part:
        lines = part.lines[: max(self._room, 0)]
        self._room -= len(part.lines)
        parts = [self.of_part(sub) for sub in part.parts if self._spend()]
        is_whole = self._room >= 0
        return part if is_whole else Part(part.title, part.level, lines, parts, part.tag)

    def of_keys(self, keys: dict[str, Tree]) -> dict[str, Tree]:
        return {key: self._of_value(value) for key, value in keys.items() if self._spend()}

    def _of_value(self, value: Tree) -> Tree:
        if isinstance(value, dict):
            return self.of_keys(value)
        if isinstance(value, list):
            return [self._of_value(entry) for entry in value if self._spend()]
        if value and "\n" in value:
            return "\n".join(line for line in value.split("\n") if self._spend())
        return value

    def _spend(self) -> bool:
        self._room -= 1
        return self._room >= 0
