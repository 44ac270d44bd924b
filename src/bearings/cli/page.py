"""A page of styled lines: wrapped under their own indent on a terminal, and plain and whole in a pipe."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from bearings.model.display import visible

_UNLIMITED = 100_000


class Page:
    def __init__(self, *, stderr: bool = False) -> None:
        self._console = Console(stderr=stderr, highlight=False, soft_wrap=True)
        self._lines: list[Text] = []

    @property
    def width(self) -> int | None:
        return self._console.width if self._console.is_terminal else None

    def heading(self, title: str, note: str = "") -> None:
        self._lines += [Text()] * bool(self._lines)
        self._lines += [Text.assemble((visible(title), "bold"), (visible(note and f"  {note}"), "dim"))]

    def add(self, text: str | Text = "", style: str = "", *, lead: str | Text = "", lead_style: str = "") -> None:
        """Styled text must be safe already."""
        margin = lead if isinstance(lead, Text) else Text(visible(lead), lead_style or style)
        whole = Text.assemble(visible(text) if isinstance(text, str) else text, style=style)
        whole.expand_tabs(4)
        for body in whole.split(allow_blank=True):
            for line in body.wrap(self._console, max(20, self.width - margin.cell_len)) if self.width else [body]:
                line.rstrip()
                self._lines.append(Text.assemble(margin, line))
                margin = Text(" " * margin.cell_len)

    def add_clipped(self, text: Text, *, lead: str, lead_style: str) -> None:
        """On one line, however long it is."""
        line = Text.assemble((lead, lead_style), Text(" ").join(text.split()))
        line.truncate(self.width or _UNLIMITED, overflow="ellipsis")
        self._lines.append(line)

    def add_table(self, table: Table) -> None:
        options = self._console.options.update(width=self.width or _UNLIMITED, no_wrap=False)
        for line in self._console.render_lines(table, options, pad=False):
            self._lines.append(Text.assemble(*((segment.text, segment.style or "") for segment in line)))

    def print(self) -> None:
        if self._console.is_terminal:
            self._console.print(Text("\n").join(self._lines))
        else:
            print("\n".join(line.plain.rstrip() for line in self._lines), file=self._console.file)
