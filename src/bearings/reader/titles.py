"""A title that a person would recognise, from a heading, a sentence or a file's name."""

import re

from bearings.formats.blocks import Block, parse_blocks
from bearings.reader.paths import is_path
from bearings.reader.scalars import plain
from bearings.reader.words import named, split_title

_LONGEST = 80
_DATE = re.compile(
    r"\(?\d{4}[-/.]\d\d?[-/.]\d\d?(?:[T ]\d\d?:\d\d(?::[\d.]+)?(?:Z| ?[A-Z]{3,4}\b|[-+]\d\d:?\d\d)?)?\)?"
)
_STAMP = re.compile(r"(?<!\d)\d{4}-?\d\d-?\d\d(?:[T_-]\d\d[-_:]?\d\d(?:[-_:]?\d\d(?:\.\d+)?)?Z?)?(?![\da-z])")
_EDGES = " -–—:：|·,_"
_SENTENCE_END = re.compile(r"(?<=[^\d\s]{2}[.!?])\s|。")
_INNER_CAPITAL = re.compile(r"\b[A-Za-z][a-z]*+[A-Z]\w*+")
_DECORATION = re.compile(r"^[^\w(\[#<\"'/.]++")
_PREAMBLE = re.compile(r"(?i)^(?:session )?hand-?o(?:ff|ver)(?: document| notes)? for (?=.)")
_PREFIXES = ("document", "title", "objective", "progress", "resume")
_BOOKKEEPING = ("branch", "commit", "saved_at", "started", "author", "worktree", "working_dir", "uncommitted")
_EMPTY = ("document", "title", "objective", "summary", "status", "progress", "notes", "saved_at")


def title_in(heading: str) -> str:
    """A heading without its date and without words like "Handoff:"; empty if that is all there is."""
    title = plain(heading[:300])
    title = "" if " " not in title and is_path(title) else _DATE.sub("", title).strip(_EDGES)
    title = _DECORATION.sub("", title)
    name, value = split_title(title)
    if value and named(name) in _PREFIXES and not re.search(r"\d", name):
        title = value.strip(_EDGES)
    elif value and named(value) == "document":
        title = name.strip(_EDGES)
    if named(title) in _EMPTY or not any(map(str.isalpha, title)):
        return ""
    return " ".join(_PREAMBLE.sub("", title).split())


def title_from_text(text: str | None) -> str:
    """The first sentence, cut to fit a row. Tables, code and lines such as `Branch: main` hold none."""
    blocks = parse_blocks((text or "")[:1000].split("\n"))
    prose = (block.text for block in blocks if block.kind in ("item", "paragraph") and not _is_bookkeeping(block))
    sentence = _SENTENCE_END.split(plain(next(prose, "")).lstrip("-*#> "), 1)[0].rstrip(".: ")
    return sentence if len(sentence) <= _LONGEST else sentence[:_LONGEST].rsplit(" ", 1)[0].rstrip(_EDGES) + "…"


def _is_bookkeeping(block: Block) -> bool:
    return bool((label := block.label) and named(label.name) in _BOOKKEEPING)


def slug_in(stem: str) -> str:
    """`20260609-162000-csv-export` gives `csv-export`."""
    return _STAMP.sub("", stem).strip(_EDGES)


def title_from_name(stem: str, text: str = "") -> str:
    """`20260609-162000-csv-export` gives `CSV export` if `text` spells it so; `latest` gives nothing."""
    title = title_in(re.sub(r"[-_]+", " ", slug_in(stem)))
    if re.fullmatch(r"(?:\d[\d ]*|[\da-f]{8})?", title):
        return ""
    spellings = {
        word.lower(): word for word in _INNER_CAPITAL.findall(text[:2000]) if len(word) <= 4 or not word.isupper()
    }
    title = " ".join(spellings.get(word, word) for word in title.split())
    return title[0].upper() + title[1:] if title.split()[0].islower() else title
