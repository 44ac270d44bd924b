"""The rule that a memory states, apart from its reasons and its history."""

import re
from itertools import pairwise
from textwrap import indent

from bearings.memory.passages import Passage, passages

_RULE = r"(?:the )?rules?|規則|规则|ルール|규칙"
_REASONS = r"why|reasons?|rationale|context|background|how to apply|examples?|原因|理由|為什麼|为什么|なぜ|이유"


def _label(names: str) -> str:
    """`**Name:**`, `**Name**:`, or a plain `Name:` that starts a line."""
    return rf"(?:- )?(?:\*\*|__)(?:{names})(?:[:：?](?:\*\*|__)|(?:\*\*|__)[:：]?)|^ *+(?:- )?(?:{names})[:：]"


_RULE_HEADING = re.compile(rf"[\W\d]*+(?:{_RULE})\W*+", re.IGNORECASE)
_REASONS_HEADING = re.compile(rf"[\W\d]*+(?:{_REASONS})\b", re.IGNORECASE)
_RULE_LABEL = re.compile(rf"(?:{_label(_RULE)})\s*", re.IGNORECASE)
_REASONS_LABEL = re.compile(_label(_REASONS), re.IGNORECASE | re.MULTILINE)


def stated_rule(text: str) -> str:
    """As an item: a headline, and any list or code that belongs to it as sub-items. Empty if there is none."""
    body = passages(text)
    opening, has_reasons = _before_reasons(_from_rule_on(body))
    if not opening:
        return _heading_as_rule(body)
    if not has_reasons:  # Nothing marks where the rule ends, so it is the first paragraph and what that introduces.
        ends = (number for number, pair in enumerate(pairwise(opening), 1) if _starts_afresh(*pair))
        opening = opening[: next(ends, None)]
    first, *others = opening
    below = (f"- {passage.text}" if passage.kind == "item" else passage.text for passage in others)
    return "\n".join([first.text, *(indent(text, "  ") for text in below)])


def _starts_afresh(before: Passage, passage: Passage) -> bool:
    return passage.kind == "paragraph" and not before.text.rstrip("*").endswith((":", "："))


def _from_rule_on(body: list[Passage]) -> list[Passage]:
    for number, passage in enumerate(body):
        if passage.kind == "heading" and _RULE_HEADING.fullmatch(passage.text):
            return body[number + 1 :]
        if label := _RULE_LABEL.match(passage.text):
            return [passage._replace(text=passage.text[label.end() :]), *body[number + 1 :]]
    return body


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
