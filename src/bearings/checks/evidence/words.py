"""Text to the words and ids that can be compared."""

import re
from functools import lru_cache

from bearings.checks.evidence import vocabulary
from bearings.formats.patterns import lazy_regex
from bearings.formats.words import stem

_EXTENSIONS = (
    "py|pyi|[cm]?[jt]sx?|vue|svelte|go|rs|rb|php|java|kts?|scala|swift|dart|cs|[ch](?:pp)?|zig|exs?|lua|r|jl|sh|ps1"
    "|sql|proto|tf|mdx?|rst|txt|html|s?css|jsonl?|ya?ml|toml|ini|cfg|xml|csv|ipynb|prisma|graphql"
)
FILE = lazy_regex(rf"(?<![\w./@*>}}-])(?a:[\w.@/\[\]-]{{0,200}}\w\.(?:{_EXTENSIONS})(?![\w/*])(?!\.\w))", re.IGNORECASE)

_FOLDERS_AND_EXTENSION = lazy_regex(rf"(?<!\S)\S*/(?=[\w.-]+\.(?:{_EXTENSIONS})\b)|\.(?:{_EXTENSIONS})\b")
_CJK = "\u3040-\u30ff\u3400-\u9fff"
_KATAKANA = "\u30a0-\u30ff"
_TOKEN = lazy_regex(
    rf"[vV]?\d+(?:\.\d+){{2}}|[vV]\d+\.\d+|(?<![\w-])-[a-z]\b|[{_KATAKANA}]+|[\u3400-\u9fff]+"
    rf"|[A-Z][A-Z\d]+s?(?![a-z])|[A-Z]?[^\W_A-Z{_CJK}]+"
)

# BUG-06, T012, #62 and GSD's 07-01. The same digits spelled otherwise are another id.
_ID = lazy_regex(
    r"(?<![\w.-])(?!(?:UTF|SHA|ISO|RFC|AES|GPT|TLS|HTTP|MD|ADR)-)(?:[A-Z][A-Z\d]*-)+\d+(?:[a-z]|-[A-Z])?(?![\w]|[.-]\d)"
    r"|\bT\d{3}\b|(?<![\w&/])#\d+\b|(?<![\w.:/-])\d\d(?:\.\d+)?-[0-2]\d(?![\d%]|[.:-]\d)",
    re.ASCII,
)
_PULL_REQUEST = lazy_regex(r"\b(?:PR|MR|pull request|issue) ?(?=\d)|\bhttps?://\S+/(?:pull|issues)/(?=\d)", re.I)
# "Finding #2" is the second of a list, not issue 2.
_ORDINAL = lazy_regex(r"(?i)\b(?:finding|item|step|priority|option|gap|blocker|risk|question|decision|test) #\d\d?\b")
# Every plan has a "Phase 2", so such a name proves nothing alone.
_STAGE = lazy_regex(
    r"\b(phase|fase|task|step|sprint|stage|wave|milestone|story|epic|slice|part|ch|chapter|week|tier|plan)[ ._-]?"
    r"(\d+(?:\.\d+)*[a-z]?|(?-i:[A-Z]\d*))(?![\w-])",
    re.IGNORECASE,
)


def words_of(text: str) -> frozenset[str]:
    """The stems that carry its meaning."""
    return frozenset[str]().union(*map(_words_in_chunk, _STAGE.sub(" ", text).split()))


@lru_cache(maxsize=1 << 14)
def _words_in_chunk(chunk: str) -> frozenset[str]:
    """A chunk has no spaces. Chinese characters, which none divide, give pairs."""
    found: set[str] = set()
    for token in _TOKEN.findall(_FOLDERS_AND_EXTENSION.sub(" ", _ID.sub(" ", chunk))):
        if "\u3400" <= token[0] <= "\u9fff":
            found.update(token[n : n + 2] for n in range(len(token) - 1))
        elif len(token) > 1 and not token.isdigit() and token.lower() not in vocabulary.FILLER:
            found.add(stem(token.lower()))
    return frozenset(found)


def stems(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(stem, words))


GENERIC = stems(vocabulary.GENERIC)


def ids_in(text: str) -> list[str]:
    return _ID.findall(_PULL_REQUEST.sub("#", _ORDINAL.sub(" ", text) if "#" in text else text))


def stages_in(text: str) -> frozenset[tuple[str, str]]:
    """`Phase 03` is ("phase", "3")."""
    return frozenset(
        (kind.lower().replace("fase", "phase"), number.lower().lstrip("0")) for kind, number in _STAGE.findall(text)
    )


def stages_differ(stages: frozenset[tuple[str, str]], others: frozenset[tuple[str, str]]) -> bool:
    """Phase 2 is not phase 3, though phase 2.1 is part of it."""
    within = others | {(kind, number.partition(".")[0]) for kind, number in others}
    return any(kind == other and (kind, number) not in within for kind, number in stages for other, _ in others)


def share(words: frozenset[str], among: frozenset[str]) -> float:
    return len(words & among) / len(words) if words else 0
