"""The rule that a memory states, apart from its reasons and its history."""

import re
from itertools import pairwise
from textwrap import indent

from bearings.formats.patterns import lazy_regex
from bearings.memory import cues
from bearings.memory.passages import Passage, passages

_ASIDE = r"(?: \([^()\n]{0,80}\))?"
_RULE = r"(?:(?:the|hard|golden|la|a|die) ){0,2}(?:rules?|regla|regra|règle|regel)|правило|規則|规则|ルール|규칙"
_LESSON = r"(?:the |key )?(?:lessons?(?: learned)?|takeaways?|solution|fix|correct approach)"
_APPLYING = r"how to apply"
_REASONS = (
    rf"{_APPLYING}|why|reasons?|rationale|context|background|what happened|examples?"
    r"|(?:the )?(?:incident|problem|situation|mistake|symptom|root cause)(?! \w)"
    r"|por ?qu[eéê]|pourquoi|warum|почему|原因|理由|為什麼|为什么|なぜ|이유"
)
_LONGEST_PLAIN_STATEMENT = 160


def _label(names: str) -> str:
    """`**Name:**`, `**Name**:`, a plain `Name:` that starts a line, or a `**Name**` that starts a sentence."""
    name, bold = f"(?:{names}){_ASIDE}", r"(?:\*\*|__)"
    marked = rf"{bold}{name}(?:[:：?]{bold}|{bold}[:：])"
    return rf"(?:- )?{marked}|^ *+(?:- )?{name}[:：]|(?:^ *+(?:- )?|(?<=[.!?。] )){bold}{name}\.?{bold}"


def _after(names: str) -> re.Pattern[str]:
    """A label or a heading, up to the text that it introduces."""
    return lazy_regex(rf"(?:{_label(names)}|^#+ (?:{names}){_ASIDE}\W*$)\s*", re.IGNORECASE | re.MULTILINE)


_RULE_HEADING = lazy_regex(rf"[\W\d]*+(?:{_RULE}){_ASIDE}\W*+", re.IGNORECASE)
_REASONS_HEADING = lazy_regex(rf"[\W\d]*+(?:{_REASONS})\b", re.IGNORECASE)
_RULE_LABEL = lazy_regex(rf"(?:{_label(_RULE)})\s*", re.IGNORECASE)
_LESSON_LABEL = _after(_LESSON)
_APPLYING_LABEL = _after(_APPLYING)
_PROVENANCE_LABEL = lazy_regex(_label(r"date|source|origin|created|(?:last )?updated|added|tags"), re.IGNORECASE)
_REASONS_LABEL = lazy_regex(_label(_REASONS), re.IGNORECASE | re.MULTILINE)


def stated_rule(text: str, description: str = "") -> str:
    """As an item: a headline, and any list or code that belongs to it as sub-items. Empty if there is none."""
    body = passages(text)
    if labelled := [rule for start in _labelled_rules(body) if (rule := _opening(start))]:
        first, *others = labelled
        return "\n".join([first, *(indent(f"- {other}", "  ") for other in others)])
    opening = _opening([passage for passage in body if not _is_provenance(passage)])
    if opening and not _only_narrates(opening, description):
        return opening
    order = description if cues.INSTRUCTS.search(description) else ""
    lesson, applying = _under(_LESSON_LABEL, text), _under(_APPLYING_LABEL, text)
    if opening:
        return order or lesson or applying or opening
    return _heading_as_rule(body) or order or lesson or description or applying


def _is_provenance(passage: Passage) -> bool:
    """A line such as `**Date:** 2026-05-04`, unless a sentence has run on from it."""
    text = passage.text
    return bool(_PROVENANCE_LABEL.match(text)) and not (text.endswith(".") or cues.INSTRUCTS.search(text))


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


def _only_narrates(opening: str, description: str) -> bool:
    """Some memories open with what went wrong. A short statement may well be the rule, so it is left alone."""
    if cues.RECOUNTS.match(opening):
        # A story may say "only" or "use" in passing, which does not outweigh a "never" in the description.
        return not (cues.STRONG if cues.STRONG.search(description) else cues.INSTRUCTS).search(opening)
    is_story = len(opening) > _LONGEST_PLAIN_STATEMENT and cues.NARRATES.match(opening)
    return bool(is_story) and not cues.INSTRUCTS.search(opening)


def _under(label: re.Pattern[str], text: str) -> str:
    found = label.search(text)
    return _opening(passages(text[found.end() :])) if found else ""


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
