"""What a Remaining Work item asks for, read from its text alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bearings.checks.evidence import vocabulary
from bearings.checks.evidence.vocabulary import Action
from bearings.checks.evidence.words import FILE, ids_in, stages_in, stems, words_of
from bearings.formats.patterns import lazy_regex
from bearings.formats.words import stem

_LONGEST = 4000
_MOST_PARTS = 30
_MOST_CLAUSES = 6

_ACTIONS = {verb: action for action, verbs in vocabulary.VERBS.items() for verb in verbs}
# "Add the export" and "Implement the export" are one task. "Remove the export" is another.
_PLAIN_VERBS = stems(vocabulary.VERBS[Action.ADD] | vocabulary.VERBS[Action.CHANGE] - {"document", "rename"})

_BREAK = lazy_regex(r"\s[-–—→]+>?\s|[:.;!?]\s|[：。；]|(?<=\w)\*\*(?=\s+[A-Z(])")
_THEN = lazy_regex(r" (?:→|->) |,? (?:and )?then |,? (?:and|[+&]) (?=(?:deploy|publish)\b)")
_AND = lazy_regex(r",| (?:and|plus|[+&]) ")
_SET_APART = lazy_regex(r"\((\w+ [\w.]+)\)")
_ASIDE = lazy_regex(r"(?<!\w)\([^()]*\)|（[^（）]*）|(?<![\w/])\[[^\[\]]*\](?![(/])")
# What follows one of these is a condition, a reason or a comparison, not the work.
_BACKGROUND = lazy_regex(
    r"\b(?:after|once|when|until|before|if|unless|so|because|but|which|since|see|like|same as|per|from|depends? on|"
    r"blocked (?:by|on)|follow[- ]?ups? (?:to|on|of)|found (?:in|by))\b[^,]*",
    re.IGNORECASE,
)
_FIRST_WORD = lazy_regex(rf"{'|'.join(verb for verb in _ACTIONS if verb >= chr(0x3040))}|[^\W\d_][\w'-]*")
_NUMBER = lazy_regex(r"^\W*(?:T\d{3}|[\d.]+)\b")
_NAMES_A_PLAN = lazy_regex(r"(?i)\W*plan [\dA-Z]\d*\b")
# A plain word in backticks, such as `author`, may be defined anywhere.
_SYMBOL = lazy_regex(r"`(?:\w+(?:\.|::))?((?![A-Z]+\b|[a-z]+`)[A-Za-z_]\w{3,})(?:\([^`]*\))?`|\b([A-Za-z_]\w{3,})\(\)")
_CODE_NAME = lazy_regex(r"\b(?:[A-Za-z][a-z\d]+(?:[A-Z][a-z\d]+)+|[a-z]+(?:_[a-z\d]+)+)\b(?![./]\w)", re.ASCII)
_NAME = lazy_regex(r"`[^`\s]+`|\w+[a-z][A-Z]\w+")
_VERB_AS_NOUN = lazy_regex(r"(?i)\b(?:extrac|genera|integra|migra|optimiza)tions?\b")
_BULLET = lazy_regex(r"(\s*)(?:[-*+]|\d+[.)])\s+(\[[xX]\] )?(?:\[.\] )?(.*)")
_OPEN_PULL_REQUEST = lazy_regex(
    r"(?i)\b(?:open(?:ing)?|creat(?:e|ing)|raise|submit) (?:an? |the )?(?:draft )?(?:PR|pull request)\b"
    r"(?! for (?!th|current))"
)
_MORE_THAN_MERGING = lazy_regex(r"(?i)\b(?:deploy|release|publish|upstream|implement|fix|add|write|build)\b")
_RUN_THE_PLAN = lazy_regex(r"(?i)\W*(?:execute|implement) (?:the )?(?:implementation )?(?:plan\b(?! \d)|tasks \d)")
_TO_COMMIT = lazy_regex(
    r"(?i)^\W*(?:(?:stage|review|git add) (?:and|[+&])|(?:first )?git) commit\b|(?:^|\b(?:is|are))\W*not committed"
)
_TO_CREATE = lazy_regex(r"\b(?:create|new)\b|新建|新文件|創建|创建", re.IGNORECASE)


@dataclass(frozen=True)
class Task:
    action: Action | None
    verb: str
    """The stem of its first verb, if it starts with one."""
    lead: str
    """Its first clause, without asides and conditions."""
    lead_words: frozenset[str]
    name_words: frozenset[str]
    """Those of its lead that only spell one name, such as `PostTaskScreen`."""
    words: frozenset[str]
    """Those of its whole headline."""
    all_words: frozenset[str]
    """With those of its sub-items."""
    file_words: frozenset[str]
    """Those that its headline has only in the names of files."""
    clauses: tuple[frozenset[str], ...]
    """The words of each thing that its lead asks for, if it asks for several."""
    ids: tuple[str, ...]
    """Its own, not those that it merely refers to."""
    stages: frozenset[tuple[str, str]]
    lead_files: tuple[str, ...]
    other_files: tuple[str, ...]
    """As written: those in the rest of its headline, and those that a line under it says to create."""
    symbols: tuple[str, ...]
    parts: tuple["Task", ...]
    """The steps in its headline, or else its unticked sub-items."""
    is_series: bool
    """Its parts are tasks in their own right, not details. A sign for one of them says nothing of the rest."""
    text: str

    @property
    def headline(self) -> str:
        return self.text.partition("\n")[0]

    @property
    def opens_pull_request(self) -> bool:
        return bool(_OPEN_PULL_REQUEST.search(self.lead)) and not _MORE_THAN_MERGING.search(self.lead)

    @property
    def runs_the_plan(self) -> bool:
        return bool(_RUN_THE_PLAN.match(self.lead))


def read_task(headline: str, sub_items: Sequence[str] = ()) -> Task:
    headline = headline[:_LONGEST]
    text = "\n".join([headline, *sub_items])[:_LONGEST]
    lead, words = _lead(headline), meaning(headline)
    action, verb = _action(lead)
    lead_files = _files(lead)
    to_create = [file for line in sub_items[:200] if _TO_CREATE.search(line) for file in _files(line[:_LONGEST])]
    opening = headline[:40].lstrip("*[(` ")
    steps = _steps(headline) if action else []
    parts = tuple(map(read_task, steps or _parts(sub_items)))
    return Task(
        action=action,
        verb=verb,
        lead=lead,
        lead_words=meaning(lead),
        name_words=max(map(meaning, _NAME.findall(lead)), key=len, default=frozenset()),
        words=words,
        all_words=meaning(text),
        file_words=words - meaning(FILE.sub(" ", headline)),
        clauses=_clauses(lead),
        ids=tuple(
            dict.fromkeys([*(id for id in ids_in(opening) if opening.startswith(id)), *_own_ids(headline, lead)])
        ),
        stages=stages_in(lead) or stages_in(" ".join(_SET_APART.findall(headline))),
        lead_files=lead_files,
        other_files=tuple(dict.fromkeys([*_files(_BACKGROUND.sub("", headline)), *to_create])),
        symbols=_symbols(lead),
        parts=parts,
        is_series=bool(steps) or sum(bool(part.ids) for part in parts) > 1,
        text=text,
    )


def meaning(text: str) -> frozenset[str]:
    """Its words, less the verbs that any piece of work has."""
    words = words_of(text)
    if _PLAIN_VERBS.isdisjoint(words):
        return words
    # In "subgraph extraction", the verb has become the name of a thing.
    return (words - _PLAIN_VERBS) | words_of(" ".join(_VERB_AS_NOUN.findall(text)))


def _lead(headline: str) -> str:
    """A label such as `Task 3:`, `Later:` or a file's name says too little, so the next clause is taken with it."""
    lead = ""
    for clause in _BREAK.split(_ASIDE.sub(" ", headline))[:_MOST_CLAUSES]:
        lead += f"{_BACKGROUND.sub('', clause)} : "
        if len(meaning(FILE.sub("", lead))) >= 2 or (_files(lead) and _FIRST_WORD.search(FILE.sub("", lead))):
            break
    return lead


def _action(lead: str) -> tuple[Action | None, str]:
    if _TO_COMMIT.search(lead):
        return Action.COMMIT, "commit"
    for clause in lead.split(" : "):
        if _NAMES_A_PLAN.match(clause):
            continue
        for word in _FIRST_WORD.findall(_NUMBER.sub("", clause).lower().replace("do not", "no")):
            if word in _ACTIONS:
                return _ACTIONS[word], stem(word)
            if word not in vocabulary.OPENERS:
                break
    return None, ""


def _clauses(lead: str) -> tuple[frozenset[str], ...]:
    clauses = [words for clause in _AND.split(lead) if len(words := meaning(clause)) > 1]
    return tuple(clauses) if len(clauses) > 1 else ()


def _own_ids(headline: str, lead: str) -> list[str]:
    """Those in its lead, or alone in brackets, or labelled as its id."""
    set_apart = re.findall(r"[(\[](?:issue |ticket |PR )?([^\s()\[\]]+)[)\]]|\bid: (\S+)", headline, re.IGNORECASE)
    return ids_in(lead) or ids_in(" ".join(one or other for one, other in set_apart))


def _files(text: str) -> tuple[str, ...]:
    # Node.js and its like are products.
    return tuple(
        dict.fromkeys(file for file in FILE.findall(text.replace("**", " ")) if not re.fullmatch(r"[A-Z]\w+\.js", file))
    )


def _symbols(text: str) -> tuple[str, ...]:
    text = FILE.sub("", text)
    return tuple(dict.fromkeys([one or other for one, other in _SYMBOL.findall(text)] or _CODE_NAME.findall(text)))


def _steps(headline: str) -> list[str]:
    """`Merge it, then tag the release` has two. Only its first sentence is looked at."""
    steps = _THEN.split(re.split(r"\s[-–—]+\s|[.;]\s", _ASIDE.sub(" ", headline))[0])[:_MOST_PARTS]
    has_more = any(_action(step)[0] not in (None, Action.CHECK) for step in steps[1:])
    return steps if has_more or len(steps) > 2 else []


def _parts(sub_items: Sequence[str]) -> list[str]:
    bullets = [found for line in sub_items[:200] if (found := _BULLET.match(line))]
    with_ids = [bullet for bullet in bullets if ids_in(bullet[3][:30])]
    outermost = [bullet for bullet in bullets if not bullet[1]]
    return [bullet[3] for bullet in (with_ids if len(with_ids) > 1 else outermost) if not bullet[2]][:_MOST_PARTS]
