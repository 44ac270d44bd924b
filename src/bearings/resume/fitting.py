"""Laying out a brief's parts as Markdown within a limit, shortening the least important first."""

from bisect import bisect_right
from dataclasses import dataclass, field
from enum import IntEnum

from bearings.model.display import count, visible
from bearings.resume.quoting import clipped, code, label, units
from bearings.resume.secrets import masked

_SHORTEST_ITEM = 200
_NAMED_OMISSIONS = 12


class Weight(IntEnum):
    """No part is touched until all lighter ones have given what they can."""

    BACKGROUND = 0
    WORK = 1
    WARNING = 2
    VITAL = 3
    PERSON = 4
    """The person's own words."""


# What a part keeps before the next one is shortened. The lighter two may then be left out altogether.
_FLOORS = {Weight.BACKGROUND: 300, Weight.WORK: 450, Weight.WARNING: 600, Weight.VITAL: 1200}


@dataclass
class Part:
    heading: str
    items: list[str]
    weight: Weight
    lead: str = ""
    """Bearings' own words, above the items."""
    quoted: bool = True
    path: str | None = None
    """Where the whole of it is, if not in the original."""
    level: int = 3
    masked: bool = True
    continues: bool = False
    """It goes on under the heading of the part before it."""


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    cut: tuple[str, ...] = ()
    """The headings of the parts that were shortened or left out."""


def lay_out(head: str, parts: list[Part], original: str, limit: int | None) -> Page:
    """Parts keep their order. Among those of one weight, the later is the less important."""
    layout = _Layout(head, [_Block.of(part) for part in parts if part.items or part.lead], original)
    if limit is None:
        return Page(layout.text())
    lightest_first = sorted(layout.blocks, key=lambda block: block.part.weight, reverse=True)[::-1]
    for weight, floor in _FLOORS.items():
        blocks = [block for block in lightest_first if block.part.weight == weight]
        layout.shorten(blocks, floor, limit)
        if weight < Weight.WARNING:
            layout.leave_out(blocks, limit)
    layout.shorten(lightest_first, 0, limit)
    cut = (label(block.part.heading, 100) for block in layout.blocks if block in layout.cut)
    return Page(clipped(layout.text(), limit), tuple(dict.fromkeys(cut)))


@dataclass(eq=False)
class _Block:
    """A part as it stands on the page: masked, quoted, and perhaps shortened."""

    part: Part
    top: str
    items: list[str]
    text: str

    @classmethod
    def of(cls, part: Part) -> "_Block":
        heading = "" if part.continues else f"{'#' * part.level} {label(part.heading, 100)}"
        top = "\n".join(filter(None, [heading, part.lead]))
        items = [item.replace("\r\n", "\n") for item in part.items]
        items = [visible(masked(item) if part.masked else item).strip("\n") for item in items]
        if part.quoted:
            items = ["\n".join(f"> {line}".rstrip() for line in item.split("\n")) for item in items]
        return cls(part, top, items, "\n".join([top, *items]).lstrip("\n"))

    def within(self, budget: int) -> str:
        """Long items are cut before any is dropped, so that one enormous risk does not hide the next."""
        room = budget - units(self.top) - units(self._remark(len(self.items))) - 2
        sizes = [units(item) + 1 for item in self.items]
        fair = bisect_right(range(max(room, 0)), room, key=lambda cap: sum(min(size, cap + 1) for size in sizes)) - 1
        kept = []
        for item in self.items:
            short = clipped(item, max(fair, _SHORTEST_ITEM))
            room -= units(short) + 1
            if room < 0:
                break
            kept.append(short)
        return "\n".join([self.top, *kept, "", self._remark(len(self.items) - len(kept))]).lstrip("\n")

    def _remark(self, dropped: int) -> str:
        omission = f", and {count(dropped, 'item')} left out" if dropped else ""
        where = f" The whole is in {code(label(self.part.path))}." if self.part.path else ""
        return f"_Shortened{omission}.{where}_"


@dataclass
class _Layout:
    head: str
    blocks: list[_Block]
    original: str
    left_out: list[Part] = field(default_factory=list)
    cut: set[_Block] = field(default_factory=set)

    def __post_init__(self) -> None:
        # Kept as a running total: a file may have thousands of sections.
        self.size = units(self.head) + sum(units(block.text) + 2 for block in self.blocks) + 1

    def text(self) -> str:
        return "\n\n".join(filter(None, [self.head, *(block.text for block in self.blocks), self._closing()])) + "\n"

    def shorten(self, blocks: list[_Block], floor: int, limit: int) -> None:
        for block in blocks:
            if units(block.text) <= floor:
                continue
            if self._excess(limit) <= 0:
                return
            self.cut.add(block)
            short = block.within(max(floor, units(block.text) - self._excess(limit)))
            self._rewrite(block, min(block.text, short, key=units))

    def leave_out(self, blocks: list[_Block], limit: int) -> None:
        for block in blocks:
            if self._excess(limit) <= 0:
                return
            self.cut.add(block)
            self.left_out.append(block.part)
            self._rewrite(block, "")
            self.size -= 2

    def _rewrite(self, block: _Block, text: str) -> None:
        self.size += units(text) - units(block.text)
        block.text = text

    def _excess(self, limit: int) -> int:
        closing = self._closing()
        return self.size + (units(closing) + 2 if closing else 0) - limit

    def _closing(self) -> str:
        if not self.cut:
            return ""
        names = [_named(part) for part in self.left_out[: -_NAMED_OMISSIONS - 1 : -1]]
        if unnamed := len(self.left_out) - len(names):
            names.append(f"and {count(unnamed, 'more section')}")
        omissions = f" Left out: {'; '.join(names)}." if names else ""
        return f"---\nThis brief was shortened to fit.{omissions} {self.original}"


def _named(part: Part) -> str:
    return label(part.heading, 50) + (f" ({code(label(part.path))})" if part.path else "")
