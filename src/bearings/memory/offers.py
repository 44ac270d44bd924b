"""Which memories have settled enough to belong in CLAUDE.md, and why."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bearings.memory.notes import POINTER, Note
from bearings.memory.passages import Passage, passages
from bearings.memory.words import gist, topic_words
from bearings.model.display import headline

MOST_OFFERS = 3

_LONGEST_RULE = 1200
_DATE = r"\d{4}-\d\d-\d\d"
_SOON = rf"{_DATE}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|jan|feb|mar(?:ch)?\b|apr|may|ju[nl]|aug|sep|oct|nov|dec"


def _cues(english: str, others: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})\b|{others}", re.IGNORECASE)


_STRONG = _cues(
    r"never|always|must(?: not)?|do not|don['’]t|forbidden|mandatory|critical|non-negotiable",
    "必須|必须|禁止|絕對|绝对|絶対|永遠|永远|必ず|반드시|절대|금지",
)
_ARCHITECTURE = _cues(
    r"architectur\w+|invariants?|constraints?|layers?|boundar(?:y|ies)|source of truth|go(?:es)? through"
    r"|(?:not|never) (?:import|depend)s?",
    "架構|架构|アーキテクチャ|아키텍처",
)
_RECURRED = _cues(
    r"(?<!never )again|twice|(?:\d+|two|three|four|five|several|many|multiple) (?:times|sessions)|repeated(?:ly)?"
    r"|recurr\w+|(?:second|third|\d(?:nd|rd|th)) time|keeps? (?:happening|coming)",
    "再次|多次|反覆|反复|何度|繰り返|반복",
)
_PERSONAL = _cues(
    r"(?:i|he|she|they|user) (?:(?:really|strongly|always|personally) )?(?:prefer|like|dislike|hate|love)s?"
    r"|prefers|preferences?|personal(?:ly)?|call me|my (?:editor|machine|laptop)|emojis?|terse"
    r"|(?:reply|respond|answer|speak)(?: to me)? in",
    "偏好|喜歡|喜欢|好み|선호",
)
_PASSING = _cues(
    r"temporar(?:y|ily)(?! (?:file|folder|dir|table))|for now|one-(?:off|time)", "暫時|暂时|臨時|临时|一時的|임시"
)
_DATED = _cues(
    r"currently|current (?:state|status|work|focus|task|sprint)|right now|at the moment|today|tomorrow|wip|todo"
    rf"|(?:this|next) (?:week|month|sprint|session)|in progress|deadline|freeze|frozen|(?:until|by) (?:{_SOON})\w*"
    r"|until .{0,60}(?:lands|ships|merges|is (?:merged|fixed|released|done))|fixed|hotfix|workaround|typo",
    "目前|進行中|进行中",
)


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
    written = gist(instructions)
    rules = [
        (passage, topic_words(passage.text))
        for passage in passages(instructions)
        if passage.kind in ("item", "paragraph")
    ]
    ranked: dict[str, tuple[int, Offer]] = {}
    for note in notes:
        # An entry that the index holds itself moves whole, since nothing of it stays behind.
        text = note.text if note.path == note.index else note.rule
        if not _is_lasting(note) or len(text) > _LONGEST_RULE or gist(note.rule) in written:
            continue
        overlap = _overlap(note.rule, rules)
        if reasons := _reasons(note, overlap):
            offer = Offer(note.name, "; ".join(reasons), text, note, overlap, bool(_ARCHITECTURE.search(_head(note))))
            ranked.setdefault(gist(note.rule), (len(reasons), offer))
    return [offer for _, offer in sorted(ranked.values(), key=lambda pair: -pair[0])[:MOST_OFFERS]]


def _is_lasting(note: Note) -> bool:
    """Not a personal preference, temporary state or a one-off fix, however strongly it is put."""
    if note.kind in ("user", "reference") or (note.entry and POINTER in note.entry.text):
        return False
    whole = f"{_head(note)}\n{note.text}"
    return not (_PERSONAL.search(whole) or _PASSING.search(whole) or _DATED.search(_head(note)))


def _reasons(note: Note, overlap: Passage | None) -> list[str]:
    reasons = []
    if cue := _STRONG.search(note.rule):
        reasons.append(f"strong wording (“{cue[0]}”)")
    if cue := _ARCHITECTURE.search(_head(note)):
        reasons.append(f"an architectural constraint (“{cue[0]}”)")
    if cue := _RECURRED.search(f"{note.description}\n{note.text}"):
        reasons.append(f"a lesson that recurred (“{cue[0]}”)")
    if overlap:
        reasons.append(f"overlaps a rule in CLAUDE.md (“{headline(overlap.text)[:60]}”)")
    return reasons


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
