"""The rule that a memory states, apart from its reasons and its history."""

import re
from textwrap import indent

from bearings.memory.blocks import Block, blocks

_RULE = r"(?:the )?rules?|規則|规则|ルール|규칙"
_REASONS = r"why|reasons?|rationale|context|background|how to apply|examples?|原因|理由|為什麼|为什么|なぜ|이유"
_RULE_HEADING = re.compile(rf"[\W\d]*(?:{_RULE})\W*", re.IGNORECASE)
_REASONS_HEADING = re.compile(rf"[\W\d]*(?:{_REASONS})\b", re.IGNORECASE)


def _label(names: str) -> str:
    return rf"(?:\*\*|__)(?:{names})(?:[:：?](?:\*\*|__)|(?:\*\*|__)[:：]?)|^[ \t]*(?:{names})[:：]"


_RULE_LABEL = re.compile(rf"(?:{_label(_RULE)})\s*", re.IGNORECASE)
_REASONS_LABEL = re.compile(_label(_REASONS), re.IGNORECASE | re.MULTILINE)
_LIST_LINE = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_COMMENT_OR_RULER = re.compile(r"<!--.*|[-*_ ]{3,}", re.DOTALL)


def stated_rule(text: str) -> str:
    """As an item: a headline, and any list or code that belongs to it as sub-items. Empty if there is none."""
    body = [block for block in blocks(text) if not _COMMENT_OR_RULER.fullmatch(block.text)]
    opening, has_reasons = _before_reasons(_from_rule_on(body))
    if not has_reasons:  # Nothing marks where the rule ends, so it is the first paragraph and what that introduces.
        opening = opening[: next((n for n, block in enumerate(opening) if n and block.kind == "paragraph"), None)]
    return _as_item(opening) if opening else ""


def _from_rule_on(body: list[Block]) -> list[Block]:
    for number, block in enumerate(body):
        if block.kind == "heading" and _RULE_HEADING.fullmatch(block.text):
            return body[number + 1 :]
        if label := _RULE_LABEL.match(block.text):
            return [block._replace(text=block.text[label.end() :]), *body[number + 1 :]]
    return body


def _before_reasons(body: list[Block]) -> tuple[list[Block], bool]:
    opening: list[Block] = []
    for block in body:
        if block.kind == "heading":
            if (reasons := bool(_REASONS_HEADING.match(block.text))) or opening:
                return opening, reasons
            continue
        label = _REASONS_LABEL.search(block.text)
        if kept := block.text[: label.start() if label else None].strip():
            opening.append(block._replace(text=kept))
        if label:
            return opening, True
    return opening, False


def _as_item(opening: list[Block]) -> str:
    first, *others = opening
    lines = [_unwrapped(first.text)]
    for block in others:
        text = block.text if block.kind == "other" else _unwrapped(block.text)
        lines.append(indent(f"- {text}" if block.kind == "item" else text, "  "))
    return "\n".join(lines)


def _unwrapped(text: str) -> str:
    """A sentence that an editor wrapped is one line again; a list below it stays a list."""
    first, *others = (line.removeprefix("> ") for line in text.split("\n"))
    return first + "".join(f"\n  {line}" if _LIST_LINE.match(line) else f" {line.strip()}" for line in others if line)
