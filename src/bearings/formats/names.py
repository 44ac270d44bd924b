"""A heading, label or key reduced to its bare words, so that two spellings of one name compare equal."""

import re
import unicodedata
from functools import lru_cache

LONGEST_NAME = 120

BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】")
_NUMBERING = re.compile(r"^\W*(?:(?:\d+[a-z]?[.)、]|\d+(?= ))+\d*|(?:[IVX]+|[A-Z])[.)] |[一二三四五六七八九十]+[、.])")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def name_of(title: str) -> str:
    """`## 2. ✅ **What's Done** (3)` and `whats_done` both give `whats done`."""
    return _name_of(title[:LONGEST_NAME])


@lru_cache(maxsize=2048)
def _name_of(title: str) -> str:
    title = unicodedata.normalize("NFKC", title.replace("\ufe0f", "").replace("ℹ", "")).replace("(s)", "s")
    bare = BRACKETED.sub(" ", _NUMBERING.sub("", title))
    if " " not in title:
        bare = _CAMEL_HUMP.sub(" ", bare)
    words = _WORD.findall(folded(bare)) or _WORD.findall(title.casefold())
    if len(words) > 1:
        words = [word for word in words if not word.isdigit() and word != "and"]
    name = " ".join(words)
    return name.replace(" ", "").rstrip("0123456789") if is_unspaced(name[:1]) else name


def folded(text: str) -> str:
    """Without case, apostrophes or accents, which writers often leave out. Turkish has an i without a dot."""
    text = text.casefold().replace("'", "").replace("’", "").replace("ı", "i")
    return text if text.isascii() else unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))


def is_unspaced(character: str) -> bool:
    """Kana, Han or Hangul. As a regular expression, this range takes longer to compile than all the others."""
    return "\u3040" <= character <= "\ud7af"
