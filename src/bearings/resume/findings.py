"""An assessment's findings as they are shown: true to its marks and evidence, each said once, the gravest first."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from bearings.checks.content import content_findings
from bearings.model.assessment import Assessment, Mark
from bearings.model.display import count
from bearings.model.finding import Finding, Severity
from bearings.repo.markers import holder_of
from bearings.repo.project import Project
from bearings.resume.items import apply_marks, reviewed

_ABOUT_ITEMS = ("blocked", "all-done", "validation-failing")
_LAPSED = "mark-lapsed"


def arranged(assessment: Assessment) -> Assessment:
    """The assessment with all that follows from its marks and evidence worked out afresh."""
    assessment = apply_marks(assessment)
    own = assessment.checkpoint.findings
    kept = [each for each in assessment.findings if each.code not in (*_ABOUT_ITEMS, _LAPSED) or each in own]
    mismatches = [each for each in kept if each.saved is not None]
    others = [each for each in kept if each.saved is None]
    findings = [*mismatches, *_about_items(assessment), *others, *_lapses(assessment)]
    return replace(assessment, findings=tuple(sorted(findings, key=_gravity, reverse=True)))


def said_once(mismatches: Iterable[Finding], project: Project) -> list[Finding]:
    """A branch in another worktree, that worktree and a folder in it are one mismatch, which one `cd` mends."""
    told: list[tuple[Finding, Path | None]] = []
    found = []
    for finding in mismatches:
        if finding.saved is not None:
            place = _place(finding, project)
            if any(_covers(first, at, place) and _gravity(first) >= _gravity(finding) for first, at in told):
                finding = replace(finding, implied=True)
            told.append((finding, place))
        found.append(finding)
    return found


def _place(finding: Finding, project: Project) -> Path | None:
    if finding.code == "branch-mismatch":
        holder = holder_of(project, finding.saved or "")
        return holder.path if holder else None
    return None if finding.code == "other-project" else Path(finding.saved or "")


def _covers(first: Finding, its_place: Path | None, place: Path | None) -> bool:
    return first.code == "other-project" or bool(its_place and place and place.is_relative_to(its_place))


def _gravity(finding: Finding) -> int:
    return list(Severity).index(finding.severity)


def _about_items(assessment: Assessment) -> list[Finding]:
    """A blocker or a failed check that the person has settled warns no more, and finished work says so."""
    checkpoint = reviewed(assessment)
    checkpoint = checkpoint if assessment.is_blocked else checkpoint.with_overview(status=None)
    checkpoint = replace(checkpoint, rank=replace(checkpoint.rank, all_done=assessment.all_done))
    found = content_findings(checkpoint, datetime.now().astimezone(), superseded_by=None)
    return [_worded(finding, assessment) for finding in found if finding.code in _ABOUT_ITEMS]


def _worded(finding: Finding, assessment: Assessment) -> Finding:
    if finding.code != "all-done" or assessment.checkpoint.rank.all_done:
        return finding
    state = "probably done" if assessment.probably_done else "done or dropped"
    return replace(finding, message=f"Every Remaining Work item is {state}, so the work may be finished")


def _lapses(assessment: Assessment) -> list[Finding]:
    lapsed = [each for each in assessment.items if each.lapsed]
    if not lapsed:
        return []
    said = {Mark.DONE: "marked done", Mark.DROPPED: "dropped"}
    message = f"{count(len(lapsed), 'mark')} lapsed, because the item's text has changed"
    evidence = tuple(f"{each.item.text} (was {said.get(each.lapsed or Mark.EDITED, 'edited')})" for each in lapsed)
    return [Finding(_LAPSED, Severity.NOTE, message, evidence=evidence, advice="Mark it again if that still holds.")]
