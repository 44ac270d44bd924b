"""What a file tells only in passing. Gleaned sentences are added to its lists and stay where they stood."""

import re
from collections.abc import Iterable
from itertools import islice

from bearings.formats.blocks import parse_blocks, split_label
from bearings.model.legacy import Check, Checkpoint, Section, Task
from bearings.reader.checks import commands_for_tests, hinted_check
from bearings.reader.excerpt import MOST_GLEANED
from bearings.reader.headings import read_heading
from bearings.reader.items import item_of
from bearings.reader.marks import says_none, split_state, state_of
from bearings.reader.plans import planned_work, unmet_criteria
from bearings.reader.results import has_happened, result_of
from bearings.reader.sentences import hints, is_task, list_said, sentences_in

_MOST = 6
"""For each list, so that a long essay does not bury what the file lists itself."""
_MOST_VAGUE = 3
_MOST_WEIGHED = 30
_PAST = ("Earlier", "Previous", "Historical", "Superseded")
_SHORTEST = 12
_BRIEF = 100
_LONGEST = 600
_COUNT = re.compile(r"(?i)\b\d++ (?:[\w-]++ ){0,4}pass(?:ed|ing)?\b(?<!\d pass)|\b\d++/\d++ must-haves")

_Sentences = dict[str, str | None]
"""Each with the list in which it says that it belongs."""


def glean(checkpoint: Checkpoint, lessons: list[str]) -> None:
    sections = [section for section in checkpoint.sections if _is_current(section)]
    told = _sentences([checkpoint.summary or checkpoint.objective, *(section.text for section in sections)])
    done = _sentences(checkpoint.completed)
    _glean_work(checkpoint, sections, told, done)
    to_do = _sentences(task.text for task in checkpoint.remaining)
    checkpoint.risks += _cautions(sections, checkpoint.risks + checkpoint.blockers)
    _glean_risks(checkpoint, told | _sentences([checkpoint.next_action]), done | to_do)
    # A lesson is listed among the decisions, but often ends in a warning.
    checkpoint.risks += _new(filter(_warns, _sentences(lessons)), checkpoint.risks + checkpoint.blockers, _MOST_VAGUE)
    is_undecided = "decisions" not in checkpoint.says_none
    warned = _sentences(checkpoint.risks + checkpoint.blockers)
    checkpoint.decisions += _pick("decisions", told | done | warned, checkpoint.decisions, faintly=is_undecided)
    _glean_counts(checkpoint, [s for s, said in (told | warned | to_do).items() if not said])
    # A long warning that mentions a pass is about something else.
    reports = {s: said for s, said in warned.items() if len(s) <= _BRIEF or result_of(s) != "pass"}
    _glean_checks(checkpoint, told | done | reports)


def _is_current(section: Section) -> bool:
    return read_heading(section.title).meaning != "reference" and not section.title.startswith(_PAST)


def _glean_work(checkpoint: Checkpoint, sections: list[Section], told: _Sentences, done: _Sentences) -> None:
    is_open = state_of(checkpoint.status or "") != "done"
    if "remaining" in checkpoint.unrecorded and is_open:
        checkpoint.remaining = planned_work(sections, checkpoint.completed)
    if "remaining" in checkpoint.unrecorded:
        checkpoint.remaining = unmet_criteria([s for s in checkpoint.sections if not s.title.startswith(_PAST)])
    is_silent = "remaining" in checkpoint.unrecorded and not checkpoint.next_action
    listed = [task.text for task in checkpoint.remaining]
    said = _pick("remaining", told, listed, faintly=is_silent) + _pick("remaining", done, listed)
    if is_silent and is_open:  # Elsewhere, an order may be a manual's.
        notes = (section.text for section in sections if section.title.casefold().endswith("notes"))
        said += _new(filter(is_task, _sentences([checkpoint.summary, *notes])), listed + said)
    checkpoint.remaining += [Task(text=text) for text in dict.fromkeys(said) if split_state(text)[0] != "done"]
    checkpoint.all_done &= not checkpoint.remaining


def _cautions(sections: list[Section], listed: list[str]) -> list[str]:
    """The loose notes that warn of something, each whole."""
    loose = (section for section in sections if read_heading(section.title).meaning in (None, "notes", "details"))
    blocks = parse_blocks("\n\n".join(section.text for section in loose)[:MOST_GLEANED].split("\n"))
    notes = (item_of(block) for block in blocks if block.kind == "item" and len(block.text) <= _LONGEST)
    warnings = (note.text for note in notes if not note.state and _warns(note.text))
    return _new(warnings, listed)


def _warns(note: str) -> bool:
    return list_said(note) == "risks" or hints("risks", note) or hints("cautions", note)


def _glean_risks(checkpoint: Checkpoint, told: _Sentences, work: _Sentences) -> None:
    is_silent = not checkpoint.blockers and checkpoint.says_none.isdisjoint(("risks", "blockers"))
    if is_silent:
        told = told | _sentences(checkpoint.decisions)
    listed = checkpoint.risks + checkpoint.blockers
    said = _pick("risks", told, listed, faintly=is_silent) + _pick("risks", work, listed)
    if is_silent:
        said += _new((s for s in told if hints("cautions", s)), listed + said, _MOST_VAGUE)
    checkpoint.risks += dict.fromkeys(said)


def _glean_counts(checkpoint: Checkpoint, sentences: list[str]) -> None:
    """ "66 tests pass" is a result wherever it stands."""
    listed = [f"{check.check}: {check.detail}" for check in checkpoint.validation]
    counted = (s for s in sentences if _COUNT.search(s) and not _is_listed(s, checkpoint.validation))
    checks = map(hinted_check, _new(counted, listed))
    checkpoint.validation += [check for check in checks if check.result != "not_run"]


def _glean_checks(checkpoint: Checkpoint, told: _Sentences) -> None:
    listed = [check.check for check in checkpoint.validation]
    reports = (s for s in told if s not in (checkpoint.objective or "") or has_happened(s))
    hinted = (s for s in reports if hints("validation", s) and not _is_listed(s, checkpoint.validation))
    checks = list(map(hinted_check, _new(hinted, listed, _MOST_WEIGHED)))
    known = [check for check in checks if check.result != "unknown"]
    if "validation" in checkpoint.says_none:
        checkpoint.validation += known[:_MOST_VAGUE]
        return
    # "Added 40 tests" is worth a line only where nothing has a result.
    checkpoint.validation += known[:_MOST] if known or listed else checks[:_MOST_VAGUE]
    text = "\n".join(section.text for section in checkpoint.sections)[:MOST_GLEANED]
    checkpoint.validation += commands_for_tests(text)[:_MOST_VAGUE]


def _is_listed(sentence: str, checks: list[Check]) -> bool:
    return any(check.check in sentence and (check.detail or "") in sentence for check in checks)


def _sentences(texts: Iterable[str | None]) -> _Sentences:
    text = "\n\n".join(filter(None, texts))[:MOST_GLEANED]
    return {sentence: list_said(sentence) for sentence in sentences_in(text) if _SHORTEST <= len(sentence) <= _LONGEST}


def _pick(name: str, sentences: _Sentences, listed: list[str], *, faintly: bool = False) -> list[str]:
    """Those that say that they belong in the list and are not there yet; then, `faintly`, those that hint at it."""
    found = [sentence for sentence, said in sentences.items() if said == name]
    if faintly:
        found += [sentence for sentence in sentences if hints(name, sentence)]
    return _new(found, listed)


def _new(found: Iterable[str], listed: list[str], most: int = _MOST) -> list[str]:
    known = "\n".join(listed)[:MOST_GLEANED].replace("**", "")
    new = (s for s in dict.fromkeys(found) if s.replace("**", "")[-60:] not in known and not _is_empty(s))
    return list(islice(new, most))


def _is_empty(sentence: str) -> bool:
    label = split_label(sentence)
    return says_none(label.value if label else sentence)
