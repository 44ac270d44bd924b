"""What an item says of itself: a check box, a sign or a word that gives its state, or that it is no item at all."""

import re
from enum import StrEnum
from functools import lru_cache

from bearings.reader.words import value_of


class Mark(StrEnum):
    """The state that an item gives itself."""

    DONE = "done"
    OPEN = "open"
    IN_PROGRESS = "in_progress"
    BLOCKED = "blocked"


NOT_RECORDED = "not recorded"

_SIGNS: dict[Mark, str] = {
    Mark.DONE: "✅✓✔☑☒🗹√",
    Mark.OPEN: "⬜☐🔲◻□▢⬛○⭕❌✗✘⏭🔜⏸⏳",
    Mark.IN_PROGRESS: "🔄🚧🔨◐🔁",
    Mark.BLOCKED: "⛔🚫🛑",
}
_BOXES: dict[Mark, str] = {Mark.DONE: "xX*+", Mark.OPEN: " _?", Mark.IN_PROGRESS: "~-/>→.…", Mark.BLOCKED: "!"}
_STATES: dict[str | None, Mark] = {mark.value: mark for mark in Mark}
_SIGN_STATES = {sign: state for state, signs in _SIGNS.items() for sign in signs}
_BOX_STATES = _SIGN_STATES | {mark: state for state, marks in _BOXES.items() for mark in marks}
_ANY_SIGN = re.compile(f"[{''.join(_SIGN_STATES)}]")
_LEADING = re.compile(rf"(?:\[ ?(?:-(?=>))?(.?) ?\](?![(\[])|\(([ x])\)|({_ANY_SIGN.pattern}))\ufe0f?\s*+")
_WORD_BEFORE = re.compile(
    r"(?:[⚠\ufe0f]++ ?)?(?:(?:[A-Z]|(?:Task|Step|Phase|Plan) )\d[\d.-]*+: )?[\[(*]{0,3}+"
    r"([^\W\d][\w ]{1,20}+)(?:(?:-\d\d){2})?(?:\*{0,2}+[\]):：]|(?<![cC]omplete)\*\* |(?<= )[-–—] )"
)
_WORD_AFTER = re.compile(
    r"(?:\s[-–—→]++\s|[(\[（：—]|: |(?<=.)\*\*)[^\w(\[]{0,6}+(\w[\w -]{0,24}+)(?=[)\]）,;.*!✅✓]|\s?\(|$)"
)
_WORD_AFTER_BOLD = re.compile(
    r"\*\*[^*]++\*\* ?(?:[-–—:] |\()\W{0,4}(\w[\w ]{0,24}+)\*{0,2}+(?:[.)]|(?<= )\(\d|(?<=E )\()"
)
_SIGNED_WORD = re.compile(rf"({_ANY_SIGN.pattern})\ufe0f? ?\**(\w[\w ]*+)")
# In "Filed the bug (open)", the state is the bug's.
_AMBIGUOUS = frozenset({"open", "next", "active", "started"})
_SHOUTED = re.compile(r"(?<!, \d )\b(?:NOT STARTED|IN[ _]PROGRESS|DONE|COMPLETED?|RESOLVED|FIXED|BLOCKED)\W{0,4}$")
_WHEN = re.compile(r"(?<=DONE|IXED|LVED|ETED) (?:(?:in )?(?:this|last) session|today|(?:on )?\d{4}-\d\d-\d\d)(?=\W*+$)")
_SHOUTED_FIRST = re.compile(r"\W*+(?:\w[.)] )?([A-ZÀ-ÞА-Я]{4,12}+)(?<!COMPLETE) (?!WHEN|[Ww]hen|[A-Z]{2})")
_ALL_DONE = re.compile(
    r"(?i)\W*+all (?:\w++ )?(?:tasks|work|items|steps|changes) (?:is |are )?(?:completed?|done)(?:[.!]|$| and \w+ed\b)"
    r"|\W*+(?:phase|milestone|plan) [\w.-]++ (?:is )?(?:completed?|done)[.!*]*+(?: no (?:remaining|more) \w++\.?)?$"
)
_STRUCK = re.compile(r"(?:\*\*)?~~[^~]++~~")
_CLAUSE_END = re.compile(r"[.,;:(—–。，：（!]| -+ ")
_NO_SUCH = (
    r"(?:there (?:are|is) |currently )?(?:no|zero) (?:[\w-]+ ){0,3}?"
    r"(?:blockers?|blocking \w+|issues?|risks?|concerns?|questions?|work|tasks?|todos?|decisions?|problems?"
    r"|action items|next steps?|follow-ups?|constraints|anti-?patterns|failed approaches|dead ends)"
    r"(?: (?:or|and|at|so|for|right|currently|yet|known|remain\w*|identified|found|pending|left|open|now|in|today"
    r"|discovered|encountered|noted|recorded|from|this|required|needed|exists?|were|carried)\b.*)?"
    r"|no (?:[\w-]+ ){0,2}blockers? .*|all (?:[\w-]+ ){0,2}blockers (?:are |were )?(?:resolved|cleared)"
    r"|none (?:to|remains?|now|since|after|beyond|besides|external|per|carried|code|mid|major|other|related)\b.*"
    r"|(?:none|nothing) (?!.*(?:is|are|was|been) (?:committed|pushed|merged|deployed|tested)\b)"
    r"(?:\w+ly|for|at|on|in|that|from|block\w+|technical|new|known|hard|active|critical|is|pending"
    r"|queued|until|open|outstanding|left|remain\w+|identified|encountered|expected|discovered|this|as|yet|right"
    r"|here|else)\b.*"
    r"|(?:nenhuma?|ningun[oa]|aucun|nessuno) (?:t[eé]ch?n|ac?t[iu]|cr[ií]ti|por |para |pour |\w+ momento).*"
    r"|(?:nenhuma?|sem|não há|ningún|sin|no hay|aucun|pas de|keine?|nessun|нет|không có) (?:\w+ )?(?:blo[cqk]|блок).*"
    r"|блокеров нет|(?:目前|当前|暂时?)?(?:无|無|没有)\w{0,4}(?:阻塞|阻碍|问题|問題|风险| blocker)\w?|无剩余\w{0,4}"
    r"|\w{0,8}(?:はなし|はありません|ブロッカーなし)|.{0,10} 없음"
)
_NO_SUCH_STARTS = ("n", "there ", "currently ", "zero ", "all ", "aucun", "sem ", "sin ", "pas ", "kein")
_PLACEHOLDER = re.compile(
    rf"{NOT_RECORDED}\.?|\[TODO\b[^\]]*+\]|"
    r"\[[^\[\]]{3,}+\]|\{\{[^{}]++\}\}|\{[^{}:\"]++\}|<[^<>]++>|\.{3}|…|TBD|TODO"
    r"|\((?:filled|fill|to be|add|describe|list|update)\b[^()]*+\)",
    re.IGNORECASE,
)
_BEFORE_VALUE = re.compile(r"^[-*+>#\d.\s]*+(?:\[.\] )?(?:[^:\[({<]{1,40}+:\**+ )?")
_EDGE = 80


def starts_with_mark(text: str) -> bool:
    return _leading(text)[0] is not None


@lru_cache(maxsize=64)  # An item is asked several times on its way to a list.
def split_state(text: str) -> tuple[Mark | None, str]:
    """An item's state, if it gives one, and its text without the check box."""
    state, text = _leading(text)
    if state == Mark.OPEN and (worded := _state_in_words(text)) in (Mark.IN_PROGRESS, Mark.BLOCKED):
        return worded, text
    return state or _state_in_words(text), text


def _leading(text: str) -> tuple[Mark | None, str]:
    match = _LEADING.match(text)
    if not match:
        return None, text
    state = _BOX_STATES.get(match[1] or match[2] or match[3] or " ")
    return (state, text[match.end() :]) if state else (None, text)


def _state_in_words(text: str) -> Mark | None:
    if _STRUCK.match(text) or _ALL_DONE.match(text):
        return Mark.DONE
    if (word := _SHOUTED_FIRST.match(text)) and _worded(word[1]) == Mark.DONE:
        return Mark.DONE
    for pattern in (_WORD_BEFORE, _WORD_AFTER_BOLD):
        if (word := pattern.match(text)) and (state := _worded(word[1])):
            return state
    end = _WHEN.sub("", text[-_EDGE:])
    if shouted := _SHOUTED.search(end):
        return _worded(" ".join(end.split()[-2:])) or _worded(shouted[0])
    # "Add the flag (done by the installer)" is not done, so the word has to be a clause by itself.
    asides = (word for word in _WORD_AFTER.findall(end) if word.casefold() not in _AMBIGUOUS)
    if state := next(filter(None, map(_worded, asides)), None):
        return state
    if (signed := _SIGNED_WORD.search(end)) and _worded(signed[2]) == _SIGN_STATES[signed[1]]:
        return _SIGN_STATES[signed[1]]
    return _SIGN_STATES.get(end.rstrip("*_ \ufe0f.")[-1:])


def only_ticked(text: str) -> bool:
    """Whether a tick at either end is all that says "done". On a warning or a lesson it only means "true"."""
    words = text.removeprefix("[x]").strip(_SIGNS[Mark.DONE] + "\ufe0f ")
    return words != text and split_state(words)[0] is None


def state_of(value: str) -> Mark | None:
    """The state in a status cell or value: `✅`, `in_progress`, `Done (a1b2c3d)`."""
    sign = _ANY_SIGN.search("✅" if value == "100%" else value[:_EDGE])
    return _worded(value) or _worded(first_clause(value)) or (_SIGN_STATES[sign[0]] if sign else _leading(value)[0])


def _worded(words: str) -> Mark | None:
    return _STATES.get(value_of(words))


def first_clause(text: str) -> str:
    return _CLAUSE_END.split(text[: 2 * _EDGE].replace("*", "").strip("_(（[ "), 1)[0].strip("_)）] ")


def says_none(text: str) -> bool:
    """`None`, `N/A`, `No blockers.` or `无`, with or without a remark after it."""
    clause = first_clause(_leading(text)[1])
    if not clause:
        return not text.strip("-–—_*/() ")
    if value_of(clause) == "none":
        return True
    clause = clause.lower()
    return (not clause.isascii() or clause.startswith(_NO_SUCH_STARTS)) and bool(re.fullmatch(_NO_SUCH, clause))


def is_placeholder(text: str) -> bool:
    """What a template has where its user was meant to write: `[TODO: …]`, `{{goal}}`."""
    return bool(_PLACEHOLDER.fullmatch(text.lstrip(">").strip("*_ ")))


def count_placeholders(text: str) -> int:
    """How many lines hold only a placeholder, after any bullet, check box or label."""
    values = (_BEFORE_VALUE.sub("", line[:200]) for line in text.split("\n") if line.endswith(tuple("])}>")))
    return sum(map(is_placeholder, values))
