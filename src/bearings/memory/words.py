"""The words of a text that say what it is about."""

import re
from itertools import pairwise

_WORD = re.compile(r"[^\W_]+")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ies|ed|es|(?<!s)s|e|y)$")
_EMPTY_WORDS = """
    about add after all also always and any apply are because been before being but can change code could did does
    doesn don done each every feat feature feedback file first fix for from get had has have how into its just keep
    make may memory more must need never new next not note now off once one only other our out over phase plan project
    reference rule run same session set should some still such task than that the their them then there these they
    this through too two under until update use used user uses using via was were what when where which while why will
    with without work would yet you your checkpoint handoff snapshot resume continue progress
"""


def _stem(word: str) -> str:
    return _ENDING.sub("", word)


_EMPTY = frozenset(map(_stem, _EMPTY_WORDS.split()))


def topic_words(text: str) -> dict[str, str]:
    """Each word as first written, by its stem. Chinese and Japanese have no spaces, so they go by pairs of signs."""
    text = text.casefold()
    words = {pair: pair for run in _UNSPACED.findall(text) for pair in map("".join, pairwise(run))}
    for word in dict.fromkeys(_WORD.findall(_UNSPACED.sub(" ", text))):
        if (len(word) > 2 or (len(word) == 2 and not word.isascii())) and not word.isdigit():
            words.setdefault(_stem(word), word)
    return {stem: word for stem, word in words.items() if stem not in _EMPTY}


def gist(text: str) -> str:
    """`text` without case, spacing or punctuation, to tell whether two say the very same."""
    return "".join(_WORD.findall(text.casefold()))
