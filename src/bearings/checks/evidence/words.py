"""Text to the words and ids that can be compared."""

import re
from functools import lru_cache

from bearings.checks.evidence import vocabulary
from bearings.formats.patterns import lazy_regex

_EXTENSIONS = (
    "py|pyi|[cm]?[jt]sx?|vue|svelte|go|rs|rb|php|java|kts?|scala|swift|dart|cs|[ch](?:pp)?|zig|exs?|lua|r|jl|sh|ps1"
    "|sql|proto|tf|mdx?|rst|txt|html|s?css|jsonl?|ya?ml|toml|ini|cfg|xml|csv|ipynb|prisma|graphql"
)
FILE = lazy_regex(rf"(?<![\w./@*>}}-])(?a:[\w.@/\[\]-]{{0,200}}\w\.(?:{_EXTENSIONS})(?![\w/*])(?!\.\w))", re.IGNORECASE)

_FOLDERS_AND_EXTENSION = lazy_regex(rf"(?<!\S)\S*/(?=[\w.-]+\.(?:{_EXTENSIONS})\b)|\.(?:{_EXTENSIONS})\b")
_CJK = "\u3040-\u30ff\u3400-\u9fff"
_KATAKANA = "\u30a0-\u30ff"
_TOKEN = lazy_regex(
    rf"v?\d+(?:\.\d+){{2}}|v\d+\.\d+|(?<![\w-])-[a-z]\b|[{_KATAKANA}]+|[\u3400-\u9fff]+"
    rf"|[A-Z][A-Z\d]+s?(?![a-z])|[A-Z]?[^\W_A-Z{_CJK}]+"
)
_ENDING = lazy_regex(r"(?<=\w{3})(?:ations?|ions?|ments?|ings?|ed|ers?|ies|ied|y|es|e|(?<!s)s)$")

# BUG-06, T012, #62 and GSD's 07-01. The same digits spelled otherwise are another id.
_ID = lazy_regex(
    r"(?<![\w.-])(?!(?:UTF|SHA|ISO|RFC|AES|GPT|TLS|HTTP|MD|ADR)-)(?:[A-Z][A-Z\d]*-)+\d+[a-z]?(?![\w]|[.-]\d)"
    r"|\bT\d{3}\b|(?<![\w&/])#\d+\b|(?<![\w.:/-])\d\d(?:\.\d+)?-[0-2]\d(?![\d%]|[.:-]\d)",
    re.ASCII,
)
_PULL_REQUEST = lazy_regex(r"\b(?:PR|MR|pull request|issue) ?(?=\d)|\bhttps?://\S+/(?:pull|issues)/(?=\d)", re.I)
# Every plan has a "Phase 2", so such a name proves nothing alone.
_STAGE = lazy_regex(
    r"\b(phase|task|step|sprint|stage|wave|milestone|story|epic|slice|part|ch|chapter|week|tier|plan)[ ._-]?"
    r"(\d+(?:\.\d+)*[a-z]?|(?-i:[A-Z]\d*))(?![\w-])",
    re.IGNORECASE,
)


def words_of(text: str) -> frozenset[str]:
    """The stems that carry its meaning. Chinese characters, which no spaces divide, give pairs."""
    found: set[str] = set()
    for token in _TOKEN.findall(_FOLDERS_AND_EXTENSION.sub(" ", _STAGE.sub(" ", _ID.sub(" ", text)))):
        if "\u3400" <= token[0] <= "\u9fff":
            found.update(token[n : n + 2] for n in range(len(token) - 1))
        elif len(token) > 1 and not token.isdigit() and token.lower() not in vocabulary.FILLER:
            found.add(stem(token.lower()))
    return frozenset(found)


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    if word[-1].isdigit():
        return word.removeprefix("v")
    root = _ENDING.sub("", vocabulary.SPELLINGS.get(word, word))
    return re.sub(r"(?<=\w{3})at$|(?<=(\w))\1$", "", root)


def stems(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(stem, words))


def ids_in(text: str) -> list[str]:
    return _ID.findall(_PULL_REQUEST.sub("#", text))


def stages_in(text: str) -> frozenset[tuple[str, str]]:
    """`Phase 03` is ("phase", "3")."""
    return frozenset((kind.lower(), number.lower().lstrip("0")) for kind, number in _STAGE.findall(text))
