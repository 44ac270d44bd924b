"""Looking a heading, label or key up in the vocabulary, whatever decorates it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from bearings.reader.vocabulary import asian, english, european, others

_LONGEST = 120
_LONGEST_CUE = 4
_LONGEST_UNSPACED_CUE = 8
_LANGUAGES = (english, asian, european, others)
# "What has not been built" is the opposite of its cue.
_NEGATIONS = frozenset({"not", "never", "isnt", "wasnt", "hasnt", "havent", "didnt", "nicht", "não", "не"})
# Alone they head warnings, but "Critical fixes" are fixes.
EMPHASES = ("critical", "important")
_MODIFIABLE = ("next_action", "remaining", "decisions", "blockers", "issues", "risks")
_CONDITIONS = frozenset({"once", "when", "after", "if", "until", "before", "not", "what"})
_ARTICLES = frozenset({"the", "a", "an", "your", "our"})
_OPPOSITES: dict[str | None, str] = {"completed": "remaining", "validation": "unverified"}

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】")
_NUMBERING = re.compile(r"^\W*(?:(?:\d+[a-z]?[.)、]|\d+(?= ))+\d*|(?:[IVX]+|[A-Z])[.)] |[一二三四五六七八九十]+[、.])")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W_]+")
_IS_DONE = re.compile(r"\b(?:is|are|was|were|been|now) (?:all )?(?:done|implemented|completed?|fixed|resolved)$")
_DIVIDER = re.compile(r":(?!\d)|：| [-–—|·/]+ |[—–]")


def _is_unspaced(character: str) -> bool:
    """Kana, Han or Hangul. As a regular expression, this range takes longer to compile than all the others."""
    return "\u3040" <= character <= "\ud7af"


def _folded(text: str) -> str:
    """Without case or apostrophes. Turkish has two letters i, which its capitals do not keep apart here."""
    return text.casefold().replace("'", "").replace("’", "").replace("\u0307", "").replace("ı", "i")


@lru_cache(maxsize=1024)
def _name_of(title: str) -> str:
    title = unicodedata.normalize("NFKC", title.replace("\ufe0f", "").replace("ℹ", "")).replace("(s)", "s")
    bare = _BRACKETED.sub(" ", _NUMBERING.sub("", title))
    if " " not in title:
        bare = _CAMEL_HUMP.sub(" ", bare)
    words = _WORD.findall(_folded(bare)) or _WORD.findall(title.casefold())
    if len(words) > 1:
        words = [word for word in words if not word.isdigit() and word != "and"]
    name = " ".join(words)
    return name.replace(" ", "").rstrip("0123456789") if _is_unspaced(name[:1]) else name


def name_of(title: str) -> str:
    """The bare words: `## 2. ✅ **What's Done** (3)` and `whats_done` both give `whats done`."""
    return _name_of(title[:_LONGEST])


def _table(attribute: str) -> dict[str, str]:
    return {
        phrase: meaning
        for language in _LANGUAGES
        for meaning, phrases in getattr(language, attribute, {}).items()
        for phrase in map(str.strip, _folded(phrases).split(";"))
    }


_NAMES = _table("NAMES")
_CUES = _table("CUES")
_VALUES = _table("VALUES")
_COLUMNS = _table("COLUMNS")
_TOPICS = _table("TOPICS")
_FILLERS = frozenset(english.FILLERS.split())
_MODIFIERS = frozenset(english.MODIFIERS.split())
_WANTED = frozenset(english.WANTED.split())
_CUE_RANK = {meaning: rank for rank, meaning in enumerate(english.CUES)}


def is_brief(title: str, words: int) -> bool:
    """Whether it has at most so many words. Where nothing divides them, a word is about two characters."""
    name = name_of(title)
    return len(name) <= 2 * words if _is_unspaced(name[:1]) or _is_unspaced(name[-1:]) else len(name.split()) <= words


def split_title(title: str) -> tuple[str, str]:
    """A heading's name and the value after its colon or dash: `Status: blocked`."""
    start = _BRACKETED.sub(lambda aside: "_" * len(aside[0]), title[:_LONGEST])
    divider = _DIVIDER.search(start, 1)
    return (title[: divider.start()], title[divider.end() :].strip("* ")) if divider else (title, "")


def named(title: str) -> str | None:
    """What `title` stands for, if the whole of it is in the vocabulary."""
    name = name_of(title)
    plural = _NAMES.get(name + "s")
    # "Issue:" is a ticket and "Problem:" the start of a story; only in the plural do they head a list.
    return _NAMES.get(name) or (plural if plural != "issues" or " " in name else None) or _modified(name)


def _modified(name: str) -> str | None:
    """`Recommended next action` and `Locked design decisions` name what they would without their first word."""
    modifier, _, rest = name.partition(" ")
    meaning = _NAMES.get(rest) or _modified(rest) if modifier in _MODIFIERS else None
    return meaning if meaning in _MODIFIABLE else None


def topic_of(title: str) -> str | None:
    """What a heading that `named` does not know is about: `Open`, `Latest lint results`."""
    words = name_of(title).split()
    while words and " ".join(words) not in _TOPICS and not _FILLERS.isdisjoint((words[0], words[-1])):
        words.pop(0 if words[0] in _FILLERS else -1)
        if _NAMES.get(" ".join(words)) == "validation":
            return "validation"
    return _TOPICS.get(" ".join(words))


@lru_cache(maxsize=1024)
def _cued(name: str) -> str | None:
    if name.startswith("why "):
        return None
    if name.startswith(("never ", "do not ", "dont ")) and not name.endswith(("tested", "forget")):
        return "risks"
    found = {phrase: _CUES[phrase] for phrase in _phrases(name) if phrase in _CUES}
    if any(meaning in ("completed", "remaining", "validation") for meaning in found.values()):
        found = {phrase: meaning for phrase, meaning in found.items() if phrase not in EMPHASES}
    # `not done` speaks for `done`.
    whole = [found[phrase] for phrase in found if not any(phrase in other for other in found if other != phrase)]
    meaning = min(whole, key=_CUE_RANK.__getitem__, default=None)
    meaning = _qualified(meaning, name)
    return _OPPOSITES.get(meaning, meaning) if _NEGATIONS.intersection(name.split()) else meaning


def _qualified(meaning: str | None, name: str) -> str | None:
    """A heading's other words may overrule its cue: `Future risks` are no tasks, and `Changes needed` are not made."""
    words = name.split() or [""]
    first, last = words[0], words[-1]
    if meaning == "remaining":
        if last in ("considerations", "risks", "concerns", "gotchas", "caveats"):
            return "risks"
        if first == "known" or last in ("issues", "problems", "bugs"):
            return "loose_ends"
        return "completed" if _IS_DONE.search(name) and _CONDITIONS.isdisjoint(words) else meaning
    if meaning == "completed":
        if first in ("verification", "validation") or _TOPICS.get(" ".join(words[:-1])) == "validation":
            return "validation"
        return "remaining" if len(words) <= 3 and not _WANTED.isdisjoint(words) else meaning
    if first == "known" and meaning == "decisions":
        return "risks"
    return meaning or ("remaining" if first in ("needs", "awaiting") and len(words) > 1 else None)


def cued(title: str) -> str | None:
    """What `title` most likely stands for, going by a telling phrase in it."""
    return _cued(name_of(title))


def is_cue(title: str) -> bool:
    """Whether it is a telling phrase and nothing more."""
    return name_of(title) in _CUES


def _phrases(name: str) -> Iterator[str]:
    words = name.split()
    for row in {tuple(words), tuple(word for word in words if word not in _ARTICLES)}:
        for size in range(1, _LONGEST_CUE + 1):
            yield from (" ".join(row[start : start + size]) for start in range(len(row) - size + 1))
    if any(map(_is_unspaced, name)):
        run = "".join(words)
        for size in range(1, _LONGEST_UNSPACED_CUE + 1):
            yield from (run[start : start + size] for start in range(len(run) - size + 1))


def value_of(text: str) -> str | None:
    """What a short value such as `in progress`, `PASSED` or `无` says: a key of the vocabulary's `VALUES`."""
    return _VALUES.get(name_of(text)) if len(text) <= _LONGEST else None


def column_of(title: str) -> str | None:
    """What a table's column or an object's key holds: a key of the vocabulary's `COLUMNS`."""
    return _COLUMNS.get(name_of(title))
