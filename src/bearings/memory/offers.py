"""Which memories have settled enough to belong in CLAUDE.md, and why."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bearings.memory import cues
from bearings.memory.notes import Note
from bearings.memory.passages import Passage, passages
from bearings.memory.words import topic_words
from bearings.model.display import headline, squash

MOST_OFFERS = 3

_LONGEST_RULE = 1200


class Offer(NamedTuple):
    name: str
    reason: str
    text: str
    """What would be added to CLAUDE.md, as an item."""
    note: Note
    overlap: Passage | None
    """The rule in CLAUDE.md that it belongs beside."""
    architectural: bool


def choose_offers(notes: Iterable[Note], instructions: str) -> list[Offer]:
    """At most `MOST_OFFERS`, those with the most reasons first. `instructions` is the text of CLAUDE.md."""
    written = squash(instructions)
    rules = [(rule, topic_words(rule.text)) for rule in passages(instructions) if rule.kind in ("item", "paragraph")]
    ranked: dict[str, tuple[int, Offer]] = {}
    for note in notes:
        # An entry that the index holds itself moves whole, since nothing of it stays behind.
        text = note.text if note.is_inline else note.rule
        if not (_is_lasting(note) and note.is_movable) or len(text) > _LONGEST_RULE or squash(note.rule) in written:
            continue
        overlap = _overlap(note.rule, rules)
        if reasons := _reasons(note, overlap):
            offer = Offer(note.name, "; ".join(reasons), text, note, overlap, bool(_constraint(note)))
            ranked.setdefault(squash(note.rule), (len(reasons), offer))
    return [offer for _, offer in sorted(ranked.values(), key=lambda pair: -pair[0])[:MOST_OFFERS]]


def _is_lasting(note: Note) -> bool:
    """Not a personal preference, temporary state or a one-off fix, however strongly it is put."""
    if note.kind in ("user", "reference"):
        return False
    whole = f"{_head(note)}\n{note.text}"
    return not (cues.PERSONAL.search(whole) or cues.PASSING.search(whole) or cues.DATED.search(_head(note)))


def _reasons(note: Note, overlap: Passage | None) -> list[str]:
    reasons = []
    if cue := cues.STRONG.search(note.rule):
        reasons.append(f"strong wording (“{cue[0]}”)")
    if cue := _constraint(note):
        reasons.append(f"an architectural constraint (“{cue[0]}”)")
    if cue := cues.RECURRED.search(f"{note.description}\n{note.text}"):
        reasons.append(f"a lesson that recurred (“{cue[0]}”)")
    if overlap:
        reasons.append(f"overlaps a rule in CLAUDE.md (“{headline(overlap.text)[:60]}”)")
    return reasons


def _constraint(note: Note) -> re.Match[str] | None:
    return cues.ARCHITECTURE.search(_head(note)) if cues.CONSTRAINS.search(note.rule) else None


def _overlap(rule: str, rules: list[tuple[Passage, dict[str, str]]]) -> Passage | None:
    """The rule with most words in common, if those are at least two and half of the shorter one's."""
    words = topic_words(rule).keys()
    shares = [(len(words & other.keys()), min(len(words), len(other)), passage) for passage, other in rules]
    close = [(shared, passage) for shared, shorter, passage in shares if shared >= max(2, shorter / 2)]
    return max(close, key=lambda pair: pair[0])[1] if close else None


def _head(note: Note) -> str:
    """What the note says it is, without the story behind it."""
    name = re.sub(r"[-_]", " ", note.name)
    return "\n".join([name, note.description, note.rule, note.entry.section if note.entry else ""])
