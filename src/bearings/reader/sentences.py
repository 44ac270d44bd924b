"""Running text as sentences, and what one is about by its own words."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from bearings.reader.vocabulary import sentences as patterns
from bearings.reader.words import is_a

_LONGEST = 600
_END = re.compile(r"(?<=[.!?])(?<!\b[ei]\.[ge]\.)(?<!\bvs\.)(?<!\s\d\.)\s++(?![a-z])|(?<=\.\*\*)\s++|(?<=。)(?=.)")
_FIRST_WORD = re.compile(
    r"\W*+(?:(?:step |task |phase |priority |p)?\d[\d.]*+\W++)?([a-z]++(?:-[a-z]++)?)(?:/[a-z]++)?\b[ ,]"
    # Before another script, its own number or a verb, the word is a noun: "Plan 2 of 3", "Build succeeds".
    r"(?![^\x00-\xff]|\d++(?: of|[:.-])|(?:is|was|has|succeeds|passes|fails)\b)"
)


def sentences_in(text: str) -> list[str]:
    return _END.split(text) if ". " in text or not text.isascii() or ".**" in text or "! " in text else [text]


@lru_cache(maxsize=16)  # One sentence is asked several things in a row.
def bare(text: str) -> str:
    """As the vocabulary's patterns expect it: in lower case, without bold and backticks."""
    return text[:_LONGEST].lower().replace("*", "").replace("`", "").replace("’", "'").lstrip("_ ")


@cache
def _tests(kind: str, is_ascii: bool) -> list[Callable[[str], object]]:
    """Trying the patterns only where a word starts makes the search several times as fast."""
    opening, signs = ("|".join(table.get(kind, ())) for table in (patterns.OPENINGS, patterns.SIGNS))
    return [
        *([re.compile(rf"\W*+(?:{opening})").match] if opening else []),
        *([re.compile(rf"(?<!\w)(?=\S)(?:{signs})").search] if signs else []),
        *([re.compile(patterns.OTHER_SCRIPTS[kind]).search] if kind in patterns.OTHER_SCRIPTS and not is_ascii else []),
    ]


def shows(kind: str, text: str) -> bool:
    """Whether `text` starts with one of the vocabulary's `OPENINGS` of this kind, or holds one of its `SIGNS`."""
    words = bare(text)
    for test in _tests(kind, words.isascii()):  # noqa: SIM110 (a generator costs more than the tests do)
        if test(words):
            return True
    return False


def is_task(text: str) -> bool:
    """Whether it starts as work to do does: "Add the totals", "Step 2: Fix the header"."""
    return is_a("task", _first_word(text))


def is_order(text: str) -> bool:
    """As `is_task`, and also "Run the import", which may be a step of a manual."""
    word = _first_word(text)
    return is_a("task", word) or is_a("order", word)


def is_past(text: str) -> bool:
    """Whether it starts as a report of finished work does: "Added the totals"."""
    word = _first_word(text)
    return is_a("past", word) or (len(word) > 4 and word.endswith("ed") and not is_a("unfinished", word))


def _first_word(text: str) -> str:
    word = _FIRST_WORD.match(bare(text[:60]))
    return word[1].removeprefix("re-") if word else ""
