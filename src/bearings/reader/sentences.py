"""Running text as sentences, and what a sentence is about by its own words."""

import re
from collections.abc import Iterator
from functools import cache

from bearings.reader.vocabulary import sentences as vocabulary
from bearings.reader.words import cued, name_of

_LONGEST = 400
_LONGEST_LABEL = 4
_TASK_VERBS = frozenset(vocabulary.TASK_VERBS.split())
_ORDER_VERBS = _TASK_VERBS.union(vocabulary.ORDER_VERBS.split())
_UNFINISHED = frozenset(vocabulary.UNFINISHED.split())
_CLAUSE_END = re.compile(r"[;,.] ")
_PAST = re.compile(r"[a-z]{3,}ed|ran|wrote|(?:re)?built|made")
_BULLET = re.compile(r"[\s>]*+(?:(?:[-*+•]|\d{1,3}[.)]) ++)?(?:\[[xX ]\] )?")
_CONTINUES = re.compile(r"[a-z(`]")
_END = re.compile(r"(?<=[.!?])(?<!\b[ei]\.[ge]\.)(?<!\bvs\.)(?<!\s\d\.)\s++(?![a-z])|(?<=\.\*\*)\s++|(?<=。)")
_STOP = re.compile(r"[.!?。](?:[\s*]|(?<=。))")  # Much quicker to look for than `_END`.
_LABEL = re.compile(r"([^:：.,;(]{3,40}+)(?:: |：)[^\d#]")
_BY_LABEL: dict[str | None, str] = {"risks": "risks", "issues": "risks", "blockers": "risks", "decisions": "decisions"}
_FIRST_WORD = re.compile(
    r"\W*+(?:(?:step |task |phase )?\d[\d.]*+\W++)?([a-z]++)(?:/[a-z]++)? "
    r"(?![^\x00-\xff]|\d++(?: of|[:.-]))"  # Before another script or its own number, the word is a noun: "Plan 2 of 3".
)


def sentences_in(markdown: str) -> Iterator[str]:
    """Code, headings and a table's borders are left out, and so is a sentence that only leads in to a list."""
    for passage in filter(None, _passages(markdown)):
        for sentence in map(str.strip, _END.split(passage) if _STOP.search(passage) else [passage]):
            if sentence and not sentence.rstrip("*").endswith((":", "：")):
                yield sentence if sentence.count("**") % 2 == 0 else sentence.replace("**", "")


def _passages(markdown: str) -> Iterator[str]:
    """Each item, row or paragraph on one line."""
    lines: list[str] = []
    in_code = False
    for line in markdown.split("\n"):
        bare = line.strip()
        is_fence = bare.startswith(("```", "~~~"))
        in_code ^= is_fence
        words = bare[bullet.end() :] if (bullet := _BULLET.match(bare)) else bare
        is_wrapped = lines and words == bare and (_CONTINUES.match(bare) or _runs_on(lines[-1], bare))
        if in_code or not is_wrapped:
            yield " ".join(lines)
            lines = []
        if bare.startswith("|"):
            yield " — ".join(filter(None, (cell.strip(" -:") for cell in bare.split("|"))))
        elif words and not (in_code or is_fence or bare.startswith("#")):
            lines.append(words)
    yield " ".join(lines)


def _runs_on(above: str, line: str) -> bool:
    return len(above) > 60 and above[-1] not in ".:" and line[:1].isalnum() and ": " not in line[:30]


def last_sentence(text: str) -> str:
    return _END.split(text[-_LONGEST:])[-1]


def _bare(sentence: str) -> str:
    return sentence[:_LONGEST].lower().replace("*", "").replace("`", "").replace("’", "'").lstrip("_ ")


@cache
def _plain() -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{name}>{'|'.join(patterns)})" for name, patterns in vocabulary.PLAIN.items()))


@cache
def _faint(name: str, *, unspaced: bool) -> re.Pattern[str]:
    """Trying the patterns only where a word starts makes the search several times as fast."""
    words = rf"\b(?=\w)(?:{'|'.join(vocabulary.FAINT[name])})"
    return re.compile(f"{words}|{vocabulary.UNSPACED[name]}" if unspaced else words)


def list_said(sentence: str) -> str | None:
    """The list in which it says outright that it belongs."""
    bare = _bare(sentence)
    if match := _plain().match(bare):
        return match.lastgroup
    # "Tray gotcha: …" is named by the last words of its label, and "Risk tables: …" is not.
    words = name_of(label[1]).split() if (label := _LABEL.match(bare)) else []
    if not 0 < len(words) <= _LONGEST_LABEL or words[-1] == "rules":
        return None
    ending = " ".join(words[-2:])
    is_named = words[0] == "blocked" or cued(words[-1]) or not cued(ending.partition(" ")[0])
    return _BY_LABEL.get(cued(ending)) if is_named else None


def hints(name: str, sentence: str) -> bool:
    """Whether it seems to belong in the list `name`."""
    bare = _bare(sentence)
    is_hint = _faint(name, unspaced=not bare.isascii() and max(bare) >= "\u3040").search(bare)
    return bool(is_hint) and not (name in vocabulary.DENIED and re.search(vocabulary.DENIED[name], bare))


def names_plan(title: str) -> bool:
    return bool(re.search(vocabulary.PLAN, name_of(title)))


def names_stage(title: str) -> bool:
    return bool(re.search(vocabulary.STAGE, name_of(title)))


def is_account(text: str) -> bool:
    """Whether it has several clauses, all about what was finished: "Wrote the header; totals added"."""
    clauses = [name_of(clause).split() for clause in _CLAUSE_END.split(text[: 4 * _LONGEST]) if name_of(clause)]
    return len(clauses) > 1 and all(
        (_PAST.fullmatch(words[0]) or _PAST.fullmatch(words[-1]))
        and words[0] not in _TASK_VERBS
        and _UNFINISHED.isdisjoint(words)
        for words in clauses
    )


def is_task(text: str) -> bool:
    """Whether it starts as an order does: "Add the totals", "Step 2: Fix the header"."""
    return _first_word(text) in _TASK_VERBS


def is_order(text: str) -> bool:
    """As `is_task`, and also "Run the import"."""
    return _first_word(text) in _ORDER_VERBS


def _first_word(text: str) -> str | None:
    word = _FIRST_WORD.match(_bare(text[:60]))
    return word[1] if word else None
