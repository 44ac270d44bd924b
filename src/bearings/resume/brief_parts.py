"""What each part of a brief says, and how much it weighs when the brief must be cut."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bearings.checks.kinds import is_project_state
from bearings.model.assessment import AssessedItem, Assessment, Mark
from bearings.model.checkpoint import Checkpoint, Extra, Role
from bearings.model.display import count, squash
from bearings.model.finding import Verdict
from bearings.model.item import Item, Result, Section
from bearings.resume.brief_lines import LONGEST_MENTION, bullets, finding_line, grouped, item_line
from bearings.resume.direction import starts
from bearings.resume.fitting import Part, Weight
from bearings.resume.quoting import code, label
from bearings.resume.secrets import masked

_KINDS = {Section.REMAINING: "task", Section.BLOCKERS: "blocker", Section.RISKS: "risk"}
# Another part says what these findings say, or they are for the person alone.
_SAID_ELSEWHERE = ("old", "commits-since", "validation-failing", "validation-stale", "branch-unknown", "mark-lapsed")
_MOST_COMMITS = 10
_MOST_DROPPED = 5
_MOST_INHERITED = 3
_MOST_OF_A_RECORD = 10
_LONGEST_SUMMARY = 300


def body(assessment: Assessment, chosen: str | None) -> list[Part]:
    """All but the direction."""
    checkpoint = assessment.checkpoint
    return [
        *_listed("Blockers", assessment, Section.BLOCKERS, Weight.VITAL),
        *_listed("Handoff Risks", assessment, Section.RISKS, Weight.VITAL),
        rules(assessment.rules),
        findings(assessment),
        _changes(assessment),
        Part("Objective and next command", _objective(assessment, chosen), Weight.WORK),
        _role("Active Plan", checkpoint, Role.PLAN),
        _role("Active Task", checkpoint, Role.TASK),
        *_listed("Pending Work", assessment, Section.REMAINING, Weight.WORK),
        _probably_done(assessment),
        *_listed("Validation State", assessment, Section.VALIDATION, Weight.WORK),
        _role("Gotchas & Learnings", checkpoint, Role.GOTCHAS),
        *_listed("Key Decisions", assessment, Section.DECISIONS, Weight.WORK),
        _dropped(assessment),
        *_prompts(checkpoint),
        _summary(checkpoint),
        _files(checkpoint),
        _completed(assessment),
        *_background(assessment),
    ]


def direction(assessment: Assessment, chosen: str | None) -> Part:
    if not chosen:
        return Part("Direction", [], Weight.PERSON, "None has been chosen. Where to start is for the person to say.")
    said = bullets([as_given(assessment, chosen)])
    return Part("Direction", said, Weight.PERSON, "The person chose to start with:", quoted=False, masked=False)


def as_given(assessment: Assessment, chosen: str) -> str:
    """What the person types is never masked. A line that they picked from the note is still the note's text."""
    checkpoint = assessment.checkpoint
    offered = {start.text for start in starts(assessment)} | {item.written for item in checkpoint.items}
    return masked(chosen) if chosen in offered else chosen


def rules(standing: Sequence[str]) -> Part:
    lead = "The project's standing rules, from its memory:" if standing else ""
    return Part("Operating rules", bullets(standing), Weight.VITAL, lead)


def findings(assessment: Assessment) -> Part:
    repeated = [*_SAID_ELSEWHERE, *(["blocked"] if assessment.live(Section.BLOCKERS) else [])]
    if any(finding.code == "branch-gone" for finding in assessment.findings):  # So nobody can be on it.
        repeated.append("branch-mismatch")
    told = [finding_line(finding) for finding in assessment.shown_findings if finding.code not in repeated]
    unread = [f"- note: {problem.message} ({code(problem.path)})" for problem in assessment.problems]
    return Part("Findings", [*told, *unread], Weight.WARNING)


def _changes(assessment: Assessment) -> Part:
    """Of the later commits, those that bear on an item, unless its evidence already quotes them."""
    heading, drift = "What has changed since", assessment.drift
    if drift is None:
        return Part(heading, [], Weight.WARNING, "It has not been checked against the repository.")
    reason = drift.reason
    for finding in drift.findings:
        reason = reason.removeprefix(f"{finding.message}.") if finding.code not in _SAID_ELSEWHERE else reason
    lead = [label(reason)]
    if drift.verdict in (Verdict.DRIFTED, Verdict.STALE):
        lead.append("The repository outranks the note.")
    traces = [each.trace for each in assessment.items if each.trace and not each.is_settled]
    cited = {evidence.commit for trace in traces for evidence in trace.evidence}
    quoted = {trace.evidence[0].commit for trace in traces if trace.evidence}
    bearing = [commit for commit in drift.commits if commit.sha in cited - quoted][:_MOST_COMMITS]
    if drift.commit_count and drift.baseline:
        command = code(f"git log {drift.baseline.sha[:7]}..{label(drift.judged_on or 'HEAD')}")
        lead.append(f"{command} lists the later commits." + " These bear on its items too:" * bool(bearing))
    commits = bullets(f"{commit.sha[:7]} {commit.subject}" for commit in bearing)
    return Part(heading, commits, Weight.WARNING, " ".join(filter(None, lead)))


def _objective(assessment: Assessment, chosen: str | None) -> list[str]:
    checkpoint = assessment.checkpoint
    overview = checkpoint.overview
    said = {squash(text) for text in (checkpoint.title, chosen or "", *(each.item.text for each in assessment.items))}
    is_over = assessment.next_command != overview.next_command
    lines = {
        "Objective": overview.objective,
        "Next action": assessment.next_action,
        "Next command": assessment.next_command and code(assessment.next_command),
        "Why": None if is_over else overview.next_command_reason,
        "Preconditions": None if is_over else overview.next_command_preconditions,
        "Status": None if overview.is_blocked and not assessment.is_blocked else overview.status,
        "Progress": overview.progress and overview.progress.label,
    }
    facts = [*lines.items(), *checkpoint.facts.items()]
    return bullets(f"{name}: {value}" for name, value in facts if value and (squash(value) or value) not in said)


def _listed(heading: str, assessment: Assessment, section: Section, weight: Weight) -> list[Part]:
    """A list that is always there, since "none" and "not recorded" differ. The person's own items are cut last."""
    listed, marks = assessment.items_in(section), [each.mark for each in assessment.items_in(section)]
    live = [each for each in listed if not each.is_settled and not each.is_probably_done]
    is_empty, pointer = not live, list[str]()
    if section in (Section.DECISIONS, Section.VALIDATION):
        live, pointer = (_decisions if section == Section.DECISIONS else _checks)(live, assessment)
    tally = [f"{marks.count(mark)} {mark}" for mark in (Mark.DONE, Mark.DROPPED) if mark in marks]
    lead = f"Left out, as the person has marked them: {', '.join(tally)}." if tally else ""
    if is_empty:
        is_recorded = listed or assessment.checkpoint.records(section)
        lead = f"{'None' if is_recorded else 'Not recorded'}. {lead}".strip()
    outdated = bool(assessment.drift and assessment.drift.checks_outdated)
    theirs = [item_line(each, outdated) for each in live if each.mark]
    noted = list(grouped([each for each in live if not each.mark], outdated)) + pointer
    if not theirs:
        return [Part(heading, noted, weight, lead)]
    return [Part(heading, theirs, Weight.PERSON, lead), Part(heading, noted, weight, continues=True)]


def _decisions(live: list[AssessedItem], assessment: Assessment) -> tuple[list[AssessedItem], list[str]]:
    """One that is also a risk is said there. Of a record that only grows, such as a project's, the latest are given."""
    checkpoint, warned = assessment.checkpoint, {squash(each.item.text) for each in assessment.live(Section.RISKS)}
    risky = {each.key for each in live if squash(each.item.text) in warned}
    live = [each for each in live if each.key not in risky]
    beside = [
        each for each in live if not each.mark and each.item.line and each.item.path not in (None, checkpoint.path)
    ]
    is_a_record = checkpoint.rank.edited_in_place and checkpoint.source == "gsd"
    own = [each for each in live if is_a_record and not each.mark and _is_in_the_note(each.item, checkpoint)]
    older = {each.key: each.item for each in (*beside[:-_MOST_INHERITED], *own[:-_MOST_OF_A_RECORD])}
    places = {item.path or checkpoint.path: item.line for item in reversed(older.values())}
    where = ", ".join(f"{_near(path, assessment)} from line {line}" for path, line in places.items())
    pointer = [f"- {count(len(older), 'earlier decision')}: {where}"] if older else []
    pointer += [f"- {len(risky)} under Handoff Risks"] if risky else []
    of_the_project = {each.key for each in beside if is_project_state(each.item.path or "")}
    given = (each for each in live if each.key not in older)
    return [_mentioned(each) if each.key in of_the_project else each for each in given], pointer


def _mentioned(assessed: AssessedItem) -> AssessedItem:
    """Its opening words, with the line on which the agent can read the rest."""
    item = assessed.item
    opening = label(item.text, LONGEST_MENTION)
    if opening == item.markdown:
        return assessed
    where = f"{os.path.basename(item.path or '')}:{item.line}"
    return replace(assessed, item=replace(item, text=f"{opening} ({where})", sub_items=()))


def _checks(live: list[AssessedItem], assessment: Assessment) -> tuple[list[AssessedItem], list[str]]:
    """A remark in prose that proves nothing now is not worth quoting."""
    idle = [Result.UNKNOWN, *([Result.PASS] if assessment.drift and assessment.drift.checks_outdated else [])]
    remarks = {
        each.key: each.item.line
        for each in live
        if each.item.inferred and each.item.check and each.item.check.result in idle
        if not each.mark and _is_in_the_note(each.item, assessment.checkpoint)
    }
    lines = ", ".join(map(str, dict.fromkeys(remarks.values())))
    pointer = [f"- Checks that are outdated or unclear are mentioned in the note at line {lines}"] if remarks else []
    return [each for each in live if each.key not in remarks], pointer


def _probably_done(assessment: Assessment) -> Part:
    items = list(map(item_line, assessment.probably_done))
    return Part("Probably done", items, Weight.WORK, "Verify these rather than do them again:" if items else "")


def _dropped(assessment: Assessment) -> Part:
    """Warnings come before tasks, as there is room for only a few."""
    items = sorted((each.item for each in assessment.dropped if not each.is_settled), key=_is_task)
    lines = bullets(
        f"{_KINDS.get(item.section, item.section)}: {label(item.text, LONGEST_MENTION)}"
        for item in items[:_MOST_DROPPED]
    )
    if not (lines and assessment.previous):
        return Part("", [], Weight.WORK)
    if more := len(items) - len(lines):
        lines.append(f"- and {more:,} more: {code('bearings diff')} lists them")
    lead = f"From {code(label(assessment.previous.id))}; they may no longer hold:"
    return Part("Dropped since the last note", lines, Weight.WORK, lead)


def _is_task(item: Item) -> bool:
    return item.section == Section.REMAINING


def _role(heading: str, checkpoint: Checkpoint, role: Role) -> Part:
    extras = [extra for extra in checkpoint.extras if extra.role == role]
    items = [extra.text if extra.title == heading else f"**{extra.title}**\n{extra.text}" for extra in extras]
    return Part(heading, items, Weight.WORK, path=next((extra.path for extra in extras if extra.path), None))


def _prompts(checkpoint: Checkpoint) -> Iterator[Part]:
    for extra in (extra for extra in checkpoint.extras if extra.role == Role.PROMPTS):
        *earlier, latest = re.split(r"\n(?=- )", extra.text)
        yield Part(extra.title, [latest], Weight.PERSON, "The latest first:" if earlier else "")
        yield Part(extra.title, earlier[::-1], Weight.BACKGROUND, continues=True)


def _summary(checkpoint: Checkpoint) -> Part:
    summary, lead = checkpoint.overview.summary or "", ""
    if squash(summary) in (squash(checkpoint.title), squash(checkpoint.overview.objective or "")):
        summary = ""
    if len(summary) > _LONGEST_SUMMARY and _is_a_note(checkpoint):
        ends = (found.start() for found in re.finditer(r"\n(?! )|(?<=[.!?]) |(?<=。)", summary[:_LONGEST_SUMMARY]))
        if (end := max(ends, default=0)) and summary.count("```", 0, end) % 2 == 0:
            summary, lead = summary[:end].rstrip(), "It goes on in the note."
    return Part("Session Summary", [summary] if summary else [], Weight.WORK, lead)


def _files(checkpoint: Checkpoint) -> Part:
    named = checkpoint.references
    marks = dict.fromkeys(named.uncommitted, " (uncommitted when saved)")
    marks |= dict.fromkeys(named.reading, " (read first)")
    listed = dict.fromkeys([*named.reading, *([] if _is_a_note(checkpoint) else named.files)])
    others = sum(name not in listed for name in named.files)
    lead = f"The note names {count(others, 'other file' if listed else 'file')}." if others else ""
    return Part("Files and required reading", bullets(name + marks.get(name, "") for name in listed), Weight.WORK, lead)


def _completed(assessment: Assessment) -> Part:
    checkpoint, done = assessment.checkpoint, assessment.live(Section.COMPLETED)
    lines = [each.item.line or 0 for each in done if not each.mark and _is_in_the_note(each.item, checkpoint)]
    others = [item_line(each) for each in done if each.mark or not _is_in_the_note(each.item, checkpoint)]
    span = "–".join(map(str, sorted({min(lines), max(lines)}))) if lines else ""
    lead = f"{count(len(lines), 'item')}, at line{'s' * ('–' in span)} {span} of the note." if lines else ""
    return Part("Completed", others, Weight.BACKGROUND, lead)


def _background(assessment: Assessment) -> Iterator[Part]:
    checkpoint = assessment.checkpoint
    pointers = defaultdict(list)
    for extra in (extra for extra in checkpoint.extras if extra.role == Role.OTHER):
        if _can_point_to(extra, checkpoint):
            where = "" if _is_in_the_note(extra, checkpoint) else f" of {_near(extra.path, assessment)}"
            pointers[f"By line{where}"].append(f"{extra.title} ({extra.line})")
        elif is_project_state(extra.path or ""):
            lines = [label(line, LONGEST_MENTION) for line in extra.text.split("\n") if line]
            yield Part(extra.title, lines, Weight.BACKGROUND, f"From {_near(extra.path, assessment)}:", path=extra.path)
        else:
            yield Part(extra.title, [extra.text], Weight.BACKGROUND, path=extra.path)
    yield Part("More in the note", [f"{file}: {'; '.join(each)}" for file, each in pointers.items()], Weight.WORK)
    if restored := checkpoint.context.restored:
        tally = f"{restored.restored} of {restored.total} restored."
        yield Part("Memories", bullets(f"Missing: {name}" for name in restored.missing), Weight.BACKGROUND, tally)
    for kind, memories in (("Restored memory", checkpoint.context.memories), ("Related memory", assessment.related)):
        yield from (Part(f"{kind}: {note.name}", [note.text], Weight.BACKGROUND, path=note.path) for note in memories)


def _near(path: str | None, assessment: Assessment) -> str:
    """The path from the directory that the brief names, if it lies there."""
    return str(path).removeprefix(os.path.join(assessment.directory, ""))


def _is_a_note(checkpoint: Checkpoint) -> bool:
    """Whether an agent can read it in a file, as it cannot a transcript or a database."""
    parts: list[Item | Extra] = [*checkpoint.items, *checkpoint.extras]
    return any(_is_in_the_note(each, checkpoint) for each in parts)


def _can_point_to(part: Item | Extra, checkpoint: Checkpoint) -> bool:
    """An agent is never sent to read a file that has personal sections."""
    return part.line is not None and checkpoint.original.personal_text is None


def _is_in_the_note(part: Item | Extra, checkpoint: Checkpoint) -> bool:
    return _can_point_to(part, checkpoint) and part.path in (None, checkpoint.path)
