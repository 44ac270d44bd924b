"""The rule that a memory states, apart from its reasons and its history."""

import re
from itertools import pairwise
from textwrap import indent

from bearings.memory import cues
from bearings.memory.passages import Passage, passages

_RULE = r"(?:the )?rules?|regla|regra|règle|regel|правило|規則|规则|ルール|규칙"
_APPLYING = r"how to apply"
_REASONS = (
    rf"{_APPLYING}|why|reasons?|rationale|context|background|what happened|examples?"
    r"|por ?qu[eéê]|pourquoi|warum|почему|原因|理由|為什麼|为什么|なぜ|이유"
)
_LONGEST_PLAIN_STATEMENT = 160


def _label(names: str) -> str:
    """`**Name:**`, `**Name**:`, or a plain `Name:` that starts a line."""
    return rf"(?:- )?(?:\*\*|__)(?:{names})(?:[:：?](?:\*\*|__)|(?:\*\*|__)[:：]?)|^ *+(?:- )?(?:{names})[:：]"


_RULE_HEADING = re.compile(rf"[\W\d]*+(?:{_RULE})\W*+", re.IGNORECASE)
_REASONS_HEADING = re.compile(rf"[\W\d]*+(?:{_REASONS})\b", re.IGNORECASE)
_RULE_LABEL = re.compile(rf"(?:{_label(_RULE)})\s*", re.IGNORECASE)
_APPLYING_LABEL = re.compile(rf"(?:{_label(_APPLYING)}|^#+ {_APPLYING}\W*$)\s*", re.IGNORECASE | re.MULTILINE)
_REASONS_LABEL = re.compile(_label(_REASONS), re.IGNORECASE | re.MULTILINE)


def stated_rule(text: str, description: str = "") -> str:
    """As an item: a headline, and any list or code that belongs to it as sub-items. Empty if there is none."""
    body = passages(text)
    if labelled := [rule for start in _labelled_rules(body) if (rule := _opening(start))]:
        first, *others = labelled
        return "\n".join([first, *(indent(f"- {other}", "  ") for other in others)])
    opening = _opening(body)
    if _only_narrates(opening):
        return description if cues.INSTRUCTS.search(description) else _how_to_apply(text) or opening
    return opening or _heading_as_rule(body) or description or _how_to_apply(text)


def _labelled_rules(body: list[Passage]) -> list[list[Passage]]:
    """For each `Rule` heading or label, what follows it up to the next one."""
    found: list[list[Passage]] = []
    for passage in body:
        if passage.kind == "heading" and _RULE_HEADING.fullmatch(passage.text):
            found.append([])
        elif label := _RULE_LABEL.match(passage.text):
            found.append([passage._replace(text=passage.text[label.end() :])])
        elif found:
            found[-1].append(passage)
    return found


def _opening(body: list[Passage]) -> str:
    opening, has_reasons = _before_reasons(body)
    if not opening:
        return ""
    if not has_reasons:  # Nothing marks where the rule ends, so it is the first paragraph and what that introduces.
        ends = (number for number, pair in enumerate(pairwise(opening), 1) if _starts_afresh(*pair))
        opening = opening[: next(ends, None)]
    first, *others = opening
    below = (f"- {passage.text}" if passage.kind == "item" else passage.text for passage in others)
    return "\n".join([first.text, *(indent(text, "  ") for text in below)])


def _starts_afresh(before: Passage, passage: Passage) -> bool:
    return passage.kind == "paragraph" and not before.introduces and not cues.STRONG.match(passage.text.lstrip("*_"))


def _only_narrates(opening: str) -> bool:
    """Some memories open with what went wrong. A short statement may well be the rule, so it is left alone."""
    is_story = len(opening) > _LONGEST_PLAIN_STATEMENT and cues.NARRATES.match(opening)
    return bool(is_story) and not cues.INSTRUCTS.search(opening)


def _how_to_apply(text: str) -> str:
    label = _APPLYING_LABEL.search(text)
    return _opening(passages(text[label.end() :])) if label else ""


def _before_reasons(body: list[Passage]) -> tuple[list[Passage], bool]:
    opening: list[Passage] = []
    for passage in body:
        if passage.kind == "heading":
            if (reasons := bool(_REASONS_HEADING.match(passage.text))) or opening:
                return opening, reasons
            continue
        label = _REASONS_LABEL.search(passage.text)
        if kept := passage.text[: label.start() if label else None].strip():
            opening.append(passage._replace(text=kept))
        if label:
            return opening, True
    return opening, False


def _heading_as_rule(body: list[Passage]) -> str:
    """Some memories state the rule in their title and go straight on to the reasons."""
    title = body[0].text if body and body[0].kind == "heading" else ""
    return title if len(title.split()) > 2 and not _REASONS_HEADING.match(title) else ""
