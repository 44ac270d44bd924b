"""The words of a text that say what it is about."""

from bearings.formats.words import stem, words

_EMPTY_WORDS = """
    about add after all also always and any apply are because been before being but can change code could did does
    doesn don done each every feat feature feedback file first fix for from get had has have how into its just keep
    make may memory more must need never new next not note now off once one only other our out over phase plan project
    reference rule run same session set should some still such task than that the their them then there these they
    this through too two under until update use used user uses using via was were what when where which while why will
    with without work would yet you your checkpoint handoff snapshot resume continue progress
"""


_EMPTY = frozenset(map(stem, _EMPTY_WORDS.split()))


def topic_words(text: str) -> dict[str, str]:
    """Each word as first written, by its stem."""
    found: dict[str, str] = {}
    for word in words(text):
        if (len(word) > 2 or (len(word) == 2 and not word.isascii())) and any(map(str.isalpha, word)):
            found.setdefault(stem(word), word)
    return {root: word for root, word in found.items() if root not in _EMPTY}
