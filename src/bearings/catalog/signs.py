"""The signs that tie a note to others of the same work, taken from its name, title and raw text.

They are gathered for every row of a first scan, so none of them needs the note's items.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from bearings.formats.patterns import lazy_regex
from bearings.formats.words import stems

if TYPE_CHECKING:
    from bearings.model.checkpoint import Content

_MOST_TEXT = 60_000
_MOST_OF_A_KIND = 40
_NEXT_STEP = 400

_DATE = lazy_regex(r"(?<!\d)20\d\d[-_.]?\d\d[-_.]?\d\d(?:[Tt_ -]\d\d[-_:]?\d\d(?:[-_:]?\d\d)?[Zz]?(?!\d))?")
_TICKET = lazy_regex(r"(?<![A-Za-z\d])(?:([A-Z][A-Z\d]{1,9})-|(?i:(issue|ticket|pr)[ _-]?#?)|#)(\d{1,6})(?![\d.-]?\d)")
_NO_TICKET = frozenset({"UTF", "SHA", "ISO", "AES", "RSA", "GPT", "RFC", "HANDOFF", "SESSION", "CHECKPOINT", "PHASE"})
_STEP = lazy_regex(
    r"(?<![a-z])(phase|plan|sprint|task|stage|wave|milestone|epic)s?(?:[ _-]|(?=\d))(\d+|[b-z](?![a-z\d']))"
)
_SESSION_NUMBER = lazy_regex(r"(?:session|part|day|handoff|checkpoint)[ _#-]*\d{1,3}(?!\w)")
_DOCUMENT_END = lazy_regex(r"\.(?:md|ya?ml)\b")
_NAME_BACKWARDS = lazy_regex(r"[\w.-]+")
_PREVIOUS = lazy_regex(r"continues from|previous (?:handoff|session|checkpoint)")
_NEXT = lazy_regex(r"\n(?:#[^\n]{0,30}?|[*_-]* ?\**)(?:next(?!.command)|remaining|action items|to-?do\b|now:)")
_BOX = lazy_regex(r"\[([ x])\] +([^\n]{8,200})")
_project_stems = lru_cache(stems)
# A title has these whatever the work is.
_ANY_TITLE = (
    "handoff hand off handover checkpoint session note summary context state status progress update current "
    "latest active final finalize complete completion done finished ready resume continue continuity here next "
    "steps work wip project overview general auto manual save snapshot precompact compact before after end start "
    "paused pending remaining part claude codex memory bank log scratchpad untitled md "
    "phase plan sprint task stage wave milestone epic issue ticket pr"
)
# These can name a piece of work, but two titles that share one are no nearer for it.
_ANY_WORK = (
    f"{_ANY_TITLE} add fix test implement implementation set setup up run new create check verify review merge "
    "ship cleanup refactor docs documentation commit push use make code file feature bug not no only more"
)


class Signs(NamedTuple):
    """Each is a few words joined by spaces, which keeps 100,000 rows small."""

    work: str
    """The keys that its source gives it."""
    names: str
    """Its title and its file's name, where they name a piece of work."""
    tickets: str
    steps: str
    """The phase, plan or sprint that it is about, such as `phase:24`."""
    goal: str
    topic: str
    """The words of its title and name."""
    ahead: str
    """The words and steps with which its next steps begin."""
    mentions: str
    """The names of the documents that it mentions."""
    chained: str
    """The document that it names as the note before. Templates fill that in whatever the note is about."""
    open_boxes: str
    ticked_boxes: str


def pack(signs: Signs) -> str:
    return "\n".join(signs)


def unpack(packed: str) -> Signs:
    return Signs._make(packed.split("\n") if packed else [""] * len(Signs._fields))


def document_name(path: str) -> str:
    """As `Signs.mentions` would have it."""
    return path.rpartition(os.sep)[2].rpartition(".")[0].lower()


@lru_cache(maxsize=1024)
def is_telling(name: str) -> bool:
    """Whether a file's name stands for one document, unlike `latest` or `session-handoff`."""
    return not _stems_of(_ANY_TITLE).issuperset(stems(name))


def signs_of(content: Content, title: str, path: str, project_name: str) -> Signs:
    text = content.original.text[:_MOST_TEXT].lower()
    folder, file = os.path.split(path)
    title, name = _DATE.sub(" ", title), _DATE.sub(" ", os.path.splitext(file)[0])
    in_title, in_name = _subject(title, project_name), _subject(name, project_name)
    names = [
        " ".join(words) + where for words, where in ((in_title, ""), (in_name, folder)) if any(map(_is_name, words))
    ]
    goal = (content.overview.objective or "").casefold()
    sections = (text[found.end() : found.end() + _NEXT_STEP] for found in islice(_NEXT.finditer(text), 2))
    ahead = " ".join(section.partition("\n## ")[0] for section in sections)
    mentions, chained = _documents(text)
    boxes = _BOX.findall(text)
    return Signs(
        work=_joined(map(_short, content.rank.work)),
        names=_joined(map(_short, names)),
        tickets=_joined(_tickets(title) or _tickets(name) or _tickets(os.path.basename(folder))),
        steps=_joined(_steps(f"{title} {name}".lower())),
        goal=_short(goal) if goal and goal != title.casefold() else "",
        topic=_joined(filter(_is_topic, in_title + in_name)),
        ahead=_joined([*_steps(ahead), *filter(_is_topic, stems(ahead))]),
        mentions=_joined(mentions),
        chained=_joined(chained),
        open_boxes=_joined(_short(words) for box, words in boxes if box == " "),
        ticked_boxes=_joined(_short(words) for box, words in boxes if box == "x"),
    )


@cache
def _stems_of(words: str) -> frozenset[str]:
    """Not at import: a scan that finds nothing new needs none."""
    return frozenset(stems(words))


def _joined(words: Iterable[str]) -> str:
    return " ".join(islice(dict.fromkeys(words), _MOST_OF_A_KIND))


def _subject(heading: str, project_name: str) -> list[str]:
    """Its words, less those of any title, the number of the session, and the project's name in front."""
    heading = _SESSION_NUMBER.sub(" ", heading.lower())
    common, project = _stems_of(_ANY_TITLE), _project_stems(project_name)
    words = [word for word in stems(heading) if word not in common]
    return words[len(project) :] if words[: len(project)] == project else words


@lru_cache(maxsize=1024)
def _is_name(word: str) -> bool:
    """`Sprint 4` names no work by itself: such numbers are used again."""
    return len(word) > 1 and not word[0].isdigit() and not _STEP.fullmatch(word)


@lru_cache(maxsize=1024)
def _is_topic(word: str) -> bool:
    return word not in _stems_of(_ANY_WORK) and _is_name(word)


def _tickets(heading: str) -> list[str]:
    found = _TICKET.findall(heading)
    return [f"{(key or '').replace('ISSUE', '')}:{int(number)}" for key, _, number in found if key not in _NO_TICKET]


def _steps(text: str) -> list[str]:
    return [f"{kind}:{number.lstrip('0')}" for kind, number in _STEP.findall(text)]


def _documents(text: str) -> tuple[list[str], list[str]]:
    """Found from the suffix backwards: a pattern for the whole name would be tried at every letter."""
    mentions: list[str] = []
    chained: list[str] = []
    for end in islice(_DOCUMENT_END.finditer(text), 5 * _MOST_OF_A_KIND):
        before = text[max(0, end.start() - 200) : end.start()].rpartition("\n")[2]
        if (name := _NAME_BACKWARDS.match(before[::-1])) and is_telling(written := name[0][::-1]):
            (chained if _PREVIOUS.search(before, 0, 25) else mentions).append(written)
    # The note before also turns up in its git status and its reading list.
    return [name for name in mentions if name not in chained], chained


def _short(text: str) -> str:
    return blake2b(text.encode("utf-8", "surrogatepass"), digest_size=6).hexdigest()
