"""Looking a heading, label or key up in the vocabulary, whatever decorates it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from bearings.formats.names import BRACKETED, LONGEST_NAME, folded, is_unspaced, name_of
from bearings.reader.meaning import LISTS, OPEN_WORK, WARNINGS, Meaning
from bearings.reader.vocabulary import asian, english, european, others

_LONGEST_CUE = 4
_LONGEST_VALUE = 5
_LONGEST_UNSPACED_CUE = 8
_MODIFIABLE = OPEN_WORK | WARNINGS | {Meaning.NEXT_ACTION, Meaning.DECISIONS}
_OPPOSITES = {Meaning.COMPLETED: Meaning.REMAINING, Meaning.VALIDATION: Meaning.UNVERIFIED}
_REMARKS: dict[Meaning | None, Meaning] = dict.fromkeys((None, Meaning.NOTES, Meaning.SUMMARY), Meaning.LEARNINGS)
_STRONGER = (Meaning.RESUME, Meaning.LEARNINGS)
"""Each has `WORDS` that outweigh a cue of open work: `What you need to know`."""
_RANKS = {meaning: rank for rank, meaning in enumerate(english.CUES)}
_FORBIDS = re.compile(r"\b(?:(?:should|must) (?:not|never|avoid)|shouldnt|mustnt|not to|to avoid)\b")
_DIVIDER = re.compile(r":(?!\d)|： ?| [-–—|·/]+ |[—–]")


@cache
def _table(name: str) -> dict[str, str]:
    """One of the vocabulary's tables in all its languages, from phrase to meaning."""
    return {
        phrase.strip(): meaning
        for language in (english, asian, european, others)
        for meaning, phrases in getattr(language, name, {}).items()
        for phrase in folded(phrases).split(";")
    }


def is_a(kind: str, word: str) -> bool:
    """Whether the vocabulary's `WORDS` list `word` under `kind`."""
    return word in _words(kind)


def has_word(kind: str, title: str) -> bool:
    return not _words(kind).isdisjoint(name_of(title).split())


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(english.WORDS[kind].split())


def is_brief(title: str, words: int) -> bool:
    """Whether it has at most so many words. Where nothing divides them, a word is about two characters."""
    name = name_of(title)
    return len(name) <= 2 * words if is_unspaced(name[:1]) or is_unspaced(name[-1:]) else len(name.split()) <= words


@lru_cache(maxsize=256)
def split_title(title: str) -> tuple[str, str]:
    """A heading's name and the value after its colon or dash: `Status: blocked`."""
    divider = _DIVIDER.search(BRACKETED.sub(lambda aside: "_" * len(aside[0]), title[:LONGEST_NAME]), 1)
    return (title[: divider.start()], title[divider.end() :].strip("* ")) if divider else (title, "")


@lru_cache(maxsize=2048)
def named(title: str) -> Meaning | None:
    """What `title` stands for, if the whole of it is in the vocabulary."""
    return _named(name_of(title))


def _named(name: str) -> Meaning | None:
    names = _table("NAMES")
    # "Issue:" is a ticket and "Problem:" the start of a story; only in the plural do they head a list.
    if found := names.get(name) or (names.get(f"{name}s") if name not in _words("singular") else None):
        return Meaning(found)
    modifier, _, rest = name.partition(" ")
    meaning = _named(rest) if is_a("modifier", modifier) else None
    return meaning if meaning in _MODIFIABLE else None


def topic_of(title: str) -> Meaning | None:
    """What a heading that `named` does not know is about: `Open`, `Latest lint results`."""
    words, topics = name_of(title).split(), _table("TOPICS")
    while words and " ".join(words) not in topics and (is_a("filler", words[0]) or is_a("filler", words[-1])):
        words.pop(0 if is_a("filler", words[0]) else -1)
        if _named(" ".join(words)) == Meaning.VALIDATION:
            return Meaning.VALIDATION
    return Meaning(found) if (found := topics.get(" ".join(words))) else None


def cued(title: str) -> Meaning | None:
    """What `title` most likely stands for, going by a telling phrase in it."""
    return _cued(name_of(title))


@lru_cache(maxsize=2048)
def _cued(name: str) -> Meaning | None:
    if name.startswith(("why ", "when to ", "if you ")) or name.endswith(" if"):
        return None
    if name.startswith(("never ", "do not ", "dont ")) and not name.endswith(("tested", "forget")):
        return Meaning.RISKS
    # `Goals for the next session` are work to do, and `Tips for the next session` are remarks.
    subject, *purpose = re.split(r" (?:for|to) (?:the )?(?:next|future)\b", name)
    if purpose:
        meaning = _named(subject) or topic_of(subject) or _cued(subject)
        is_aim = meaning in (Meaning.OBJECTIVE, Meaning.PROGRESS) or is_a("work", subject.split()[-1])
        return Meaning.REMAINING if is_aim and meaning not in LISTS else _REMARKS.get(meaning, meaning)
    # `Traps that the next session must avoid` are traps.
    subject, *clause = re.split(r"(?<=s) (?:that|which|the|you|we)\b|(?<=questions) to\b", name)
    if clause and (meaning := _cued(subject)) in {Meaning.DECISIONS, *WARNINGS} and not subject.endswith("bugs"):
        return meaning
    cues, words = _table("CUES"), name.split() or [""]
    found = {phrase: cues[phrase] for phrase in _phrases(name) if phrase in cues}
    for pair in pairwise(words[len(words) > 2 :]):  # `To deploy a change` heads a recipe.
        if pair[0] == "to" and is_a("task", pair[1]):
            found.setdefault(" ".join(pair), Meaning.REMAINING)
    # `not done` speaks for `done`.
    whole = [found[phrase] for phrase in found if not any(phrase in other for other in found if other != phrase)]
    if name.startswith("how to ") and not {Meaning.RESUME, Meaning.VERIFY} & set(whole):
        return Meaning.REFERENCE
    meaning = _qualified(Meaning(min(whole, key=_RANKS.__getitem__)) if whole else None, words)
    return _OPPOSITES.get(meaning, meaning) if meaning and has_word("negation", name) else meaning


def _qualified(meaning: Meaning | None, words: list[str]) -> Meaning | None:
    """A heading's other words may overrule its cue: `Future risks` are no tasks, and `Changes needed` are not made."""
    name, first, last = " ".join(words), words[0], words[-1]
    if meaning in (Meaning.REMAINING, Meaning.FILES) and _FORBIDS.search(name):
        return Meaning.RISKS
    if first in ("if", "for") and meaning in (Meaning.ISSUES, Meaning.VALIDATION):
        return Meaning.REFERENCE
    if meaning in WARNINGS | {Meaning.REMAINING} and value_of(last) == "done" and not has_word("condition", name):
        return Meaning.COMPLETED
    if meaning == Meaning.REMAINING:
        ending = _table("CUES").get(first if len(words) == 2 and _table("CUES").get(last) == meaning else last)
        if ending in (Meaning.RISKS, Meaning.LEARNINGS, Meaning.SUMMARY):
            return Meaning(ending)
        if first == "known" or ending == Meaning.ISSUES or re.search(r"\b(?:bug|issue|problem)s? to \w+$", name):
            return Meaning.LOOSE_ENDS
        return next((kind for kind in _STRONGER if first != "next" and has_word(kind, name)), meaning)
    if meaning in (Meaning.COMPLETED, Meaning.VALIDATION) and len(words) <= 4 and has_word("wanted", name):
        return Meaning.REMAINING
    if meaning == Meaning.COMPLETED and Meaning.VALIDATION in (named(first), topic_of(" ".join(words[:-1]))):
        return Meaning.VALIDATION
    if meaning is None and first == "known":
        return Meaning.LEARNINGS
    is_owed = is_a("owed", first)
    is_ahead = (
        is_a("ahead", first)
        and meaning in (None, Meaning.PLAN, Meaning.PROGRESS, Meaning.OBJECTIVE)
        and is_a("work", last)
    )
    return Meaning.REMAINING if meaning not in LISTS and len(words) > 1 and (is_owed or is_ahead) else meaning


def is_cue(title: str) -> bool:
    """Whether it is a telling phrase and nothing more."""
    return name_of(title) in _table("CUES")


def _phrases(name: str) -> Iterator[str]:
    words = name.split()
    for row in {tuple(words), tuple(word for word in words if not is_a("article", word))}:
        for size in range(1, _LONGEST_CUE + 1):
            yield from (" ".join(row[start : start + size]) for start in range(len(row) - size + 1))
    if any(map(is_unspaced, name)):
        run = "".join(words)
        for size in range(1, _LONGEST_UNSPACED_CUE + 1):
            yield from (run[start : start + size] for start in range(len(run) - size + 1))


def value_of(text: str) -> str | None:
    """What a short value such as `in progress`, `PASSED` or `无` says: a key of the vocabulary's `VALUES`."""
    is_sentence = len(text) > LONGEST_NAME or (text.count(" ") > _LONGEST_VALUE and "(" not in text)
    return None if is_sentence else _table("VALUES").get(name_of(text))


@lru_cache(maxsize=256)
def column_of(title: str) -> str | None:
    """What a table's column, an object's key or an item's label holds: a key of the vocabulary's `COLUMNS`."""
    return _table("COLUMNS").get(name_of(title))
