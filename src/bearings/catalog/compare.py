"""What became of a note's items in the next note: finished, kept, or dropped without a word."""

import re
from typing import NamedTuple, TypeVar

from bearings.catalog.words import Wordings
from bearings.formats.words import stems
from bearings.model.checkpoint import Content
from bearings.model.item import Item, Section

T = TypeVar("T")

_COMPARED = (Section.REMAINING, Section.DECISIONS, Section.BLOCKERS, Section.RISKS)
_DENIAL = re.compile(r"\b(?:never|not|no|avoid|\w+n['’]t)\b", re.IGNORECASE)
_LABEL = re.compile(r"\*\*([^*]{2,80})\*\*|(.{2,80}?)(?:: | [-–—] )")
_ASIDE = re.compile(r"\([^()]*\)")
_NO_NAME = re.compile(r"(?i)\b(?:not|done|needed|started|to ?do|optional|next|high|low|priority)\b|^[\d.]+ ")
_IDENTIFIER = re.compile(r"[a-z][A-Z]|\w_\w")
_BY_NAME = 0.1
"""Any match of an item's own words is nearer."""
_SENTENCE_END = re.compile(r"\n|[.;!?] |。")
_MENDED = re.compile(r"(?i)[→>.;—] ?\W{0,2}(?:fixed|resolved|solved) by\b")
_STAGE = r"\b((?:phase|plan|milestone|sprint|stage|wave) [a-z]{0,2}\.?\d+(?:[.-]\d+)*[a-z]?)\b(?![.-]\d)"
_NAMES_A_STAGE = re.compile(_STAGE, re.IGNORECASE)
_STAGE_IS_OVER = re.compile(
    rf"^(?!\W{{0,6}}\[ \])(?:[^\w\n]|_){{0,9}}(?:status\W{{1,6}})?{_STAGE}"
    r"(?: \([^()\n]{0,60}\))?[ *:|—–-]{1,8}(?:is |was |now )?"
    r"(?:✅|(?:shipped|completed?|done|finished)(?=[.*|!]| [(✅—]| ?$))",
    re.IGNORECASE | re.MULTILINE,
)


class Comparison(NamedTuple):
    finished: tuple[Item, ...]
    """The earlier note's items that the later one gives as done."""
    added: tuple[Item, ...]
    kept: tuple[Item, ...]
    """In the later note's words; in the earlier's if the later only mentions them in its prose."""
    dropped: tuple[Item, ...]

    @property
    def lost(self) -> tuple[Item, ...]:
        """The dropped tasks, blockers and risks. Nobody expects a decision, or a mended fault, to be repeated."""
        mended = {item for item in self.dropped if item.section == Section.RISKS and _MENDED.search(item.text)}
        return tuple(item for item in self.dropped if item.section != Section.DECISIONS and item not in mended)


def compare(earlier: Content, later: Content) -> Comparison:
    """Reworded and moved items are matched. Checks are left out, since each note runs its own."""
    before, after = earlier.items_in(*_COMPARED), later.items_in(*_COMPARED)
    listed = Wordings((line, item) for item in (*after, *later.items_in(Section.COMPLETED)) for line in _lines(item))
    successors = _successors(before, listed)
    prose = _prose(later) if len(successors) < len(before) else Wordings[None]()
    says_unblocked = later.records(Section.BLOCKERS) and not later.items_in(Section.BLOCKERS)
    overtaken = _in_finished_stages(earlier, later)
    finished: list[Item] = []
    mentioned: list[Item] = []
    dropped: list[Item] = []
    for item in before:
        if successor := successors.get(item):
            finished += [item] * (successor.section == Section.COMPLETED)
        elif item in overtaken or (item.section == Section.BLOCKERS and says_unblocked):
            finished.append(item)
        else:
            (mentioned if _like(item, prose) else dropped).append(item)
    continuing = set(successors.values())
    return Comparison(
        finished=tuple(finished),
        added=tuple(item for item in after if item not in continuing),
        kept=(*(item for item in after if item in continuing), *mentioned),
        dropped=tuple(dropped),
    )


def _in_finished_stages(earlier: Content, later: Content) -> set[Item]:
    """The tasks under `Next: Phase 2`, once a later note says `Phase 2 shipped`, in whatever words it lists them."""
    was_over, is_over = (set(map(str.lower, _STAGE_IS_OVER.findall(each.original.text))) for each in (earlier, later))
    if not (stages := is_over - was_over):
        return set()
    headings = [""]  # The one above each line.
    for line in earlier.original.text.split("\n"):
        headings.append(line if line.startswith("#") else headings[-1])

    def stage_of(item: Item) -> str | None:
        heading = headings[item.line] if item.line and item.line < len(headings) else ""
        own = _NAMES_A_STAGE.match(item.text.lstrip("*"))
        named = own or _NAMES_A_STAGE.search(f"{item.group or ''} {heading}")
        return named[1].lower() if named else None

    return {item for item in earlier.items_in(Section.REMAINING) if stage_of(item) in stages}


def _successors(before: tuple[Item, ...], listed: Wordings[Item]) -> dict[Item, Item]:
    """The later item that each earlier one became. One that repeats an item word for word is no other's."""
    options = {item: [each for each in _like(item, listed) if _may_become(item, each[1])] for item in before}
    repeated = {other for item, found in options.items() for _, other in found if other.text == item.text}
    successors = {}
    for item, found in options.items():
        free = [(likeness, other) for likeness, other in found if likeness == 1 or _has_room(other, repeated)]
        if free:  # If it is both open and done, it is open.
            successors[item] = max(free, key=lambda each: (each[0], each[1].section != Section.COMPLETED))[1]
    return successors


def _like(item: Item, wordings: Wordings[T]) -> list[tuple[float, T]]:
    """Failing its own words, by its name: `**AdaBoost** — needs weights` is done in `Added AdaBoost`."""
    if found := wordings.like(item.text):
        return found
    label = _LABEL.match(text := _ASIDE.sub("", item.text))
    name = _NO_NAME.sub("", (label[1] or label[2]) if label else text if text != item.text else "")
    is_distinctive = sum(len(word) > 2 and word.isalpha() for word in stems(name)) > 1 or _IDENTIFIER.search(name)
    return [(_BY_NAME, value) for value in wordings.holding(name)] if is_distinctive else []


def _has_room(item: Item, repeated: set[Item]) -> bool:
    return item not in repeated or bool(item.sub_items)


def _may_become(item: Item, other: Item) -> bool:
    """`Renamed the column` does not finish `Never rename the column`."""
    return (
        other.section != Section.COMPLETED
        or item.section in (Section.REMAINING, Section.BLOCKERS)
        or (item.section == Section.RISKS and not _DENIAL.search(item.text))
    )


def _lines(item: Item) -> tuple[str, ...]:
    return (item.text, *filter(str.strip, item.sub_items))


def _prose(content: Content) -> Wordings[None]:
    overview = content.overview
    said = (content.title, overview.summary, overview.next_action, *(extra.text for extra in content.extras))
    return Wordings((part, None) for text in said if text for part in _SENTENCE_END.split(text) if part.strip())
