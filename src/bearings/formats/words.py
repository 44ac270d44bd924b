"""Text as words without their endings, so that two wordings of one thing can be compared."""

from functools import lru_cache

from bearings.formats.patterns import lazy_regex

# Chinese and Japanese have no spaces, so each pair of characters serves as a word.
_CJK = "\u3040-\u9fff"
_WORD = lazy_regex(rf"(?=([{_CJK}]{{2}}))|(\d+(?:\.\d+)*(?:[a-z]{{2,}}\b)?|[^\W_\d{_CJK}][^\W_{_CJK}]*)")
_ENDING = lazy_regex(r"(?<=\w{3})(?:ications?|ations?|ions?|ments?|ings?|ed|ers?|ies|ied|y|es|e|(?<!s)s)$")
# What an ending leaves behind: `creat` of `create`, `runn` of `running`.
_REMAINDER = lazy_regex(r"(?<=\w{3})at$|(?<=(\w))\1$")
_FILLER = frozenset(
    {"a", "an", "the", "and", "or", "of", "to", "in", "on", "at", "by", "for", "from", "with", "into", "as", "via"}
    | {"is", "are", "was", "were", "be", "been", "has", "have", "had", "it", "its", "this", "that", "we", "i"}
    | {"all", "so", "then", "now", "also", "still", "will", "should", "must", "can", "if", "when", "but"}
)
# Without their endings, these would pass for words that any note has.
_NOUNS = frozenset({"worker", "runner", "planner", "setting"})
_SAME_AS = (
    {"wrote": "write", "written": "write", "rewrote": "rewrite", "rewritten": "rewrite", "built": "build"}
    | {"rebuilt": "rebuild", "ran": "run", "made": "make", "sent": "send", "chose": "choose", "found": "find"}
    | {"documentation": "doc", "document": "doc", "configuration": "config", "authentication": "auth"}
    | {"database": "db", "dependency": "dep", "dependencies": "dep", "repository": "repo", "performance": "perf"}
    | {"environment": "env"}
)


def words(text: str) -> list[str]:
    """In order and in lower case, without punctuation or filler."""
    return [pair or word for pair, word in _WORD.findall(text.casefold()) if word not in _FILLER]


def stems(text: str) -> list[str]:
    """In order. `Quoted the line breaks` and `quote line break` give the same."""
    return list(map(stem, words(text)))


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """`word` must be in lower case. A number stays whole, less the `v` of a version."""
    if word[-1].isdigit():
        return word.removeprefix("v")
    if (noun := word.removesuffix("s")) in _NOUNS:
        return noun
    return _REMAINDER.sub("", _ENDING.sub("", _SAME_AS.get(word, word)))
