"""What the hook hands to a new session: the person's choice, checked again."""

from dataclasses import replace
from typing import NamedTuple

from bearings.agents.agent import Agent
from bearings.catalog.catalog import Catalog
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import count
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding, Severity
from bearings.model.resolution import Kind
from bearings.repo.project import Project
from bearings.resume import resolve
from bearings.resume.assess import Assessor
from bearings.resume.brief import brief, direction_alone, essentials
from bearings.resume.project_memory import project_memory
from bearings.resume.quoting import label
from bearings.state import briefed
from bearings.state.briefed import Briefed
from bearings.state.pending import Waiting

_LONGEST_QUOTE = 80
_CHANGED = Finding(
    code="entry-changed",
    severity=Severity.WARNING,
    message="It was edited after the direction was chosen. This brief shows it as it is now.",
)


class Delivery(NamedTuple):
    text: str
    notice: str
    """One line for the person."""
    assessment: Assessment
    direction: str | None = None

    def record(self, project: Project, session_id: str) -> None:
        """To be called once the text is out."""
        resolve.record(project, self.assessment, Kind.DELIVERED, self.direction, session_id or None)
        if self.direction and session_id:
            briefed.remember(session_id, essentials(self.assessment, self.direction))


def of_choice(project: Project, choice: Waiting, agent: Agent) -> Delivery:
    try:
        assessment = _reassess(project, choice)
        text = agent.fit(lambda limit: brief(assessment, choice.direction, limit=limit))
    except Unreadable as error:
        assessment = _without_entry(project, choice, error)
        text = agent.fit(lambda limit: direction_alone(assessment, choice.direction, limit=limit))
    warnings = list(dict.fromkeys(finding.code for finding in assessment.warnings))
    notice = f"Bearings gave this session “{label(choice.title, _LONGEST_QUOTE)}”"
    notice += f" with {count(len(warnings), 'warning')} ({', '.join(warnings)})" if warnings else ""
    notice += f". Direction: {label(choice.direction, _LONGEST_QUOTE)}"
    return Delivery(text, notice, assessment, choice.direction)


def assess_snapshot(project: Project, snapshot: Checkpoint) -> Assessment:
    """For the session that asks, where it is. That session is the active one, so it is not warned of itself."""
    assessment = Assessor(Catalog(project)).assess_checkpoint(snapshot)
    findings = tuple(finding for finding in assessment.findings if finding.code != "session-active")
    return replace(resolve.staying(project, assessment), findings=findings)


def _reassess(project: Project, choice: Waiting) -> Assessment:
    catalog = Catalog(project)
    assessor = Assessor(catalog)
    assessor.checkout.start_early()
    row = catalog.reopen(choice.key, newest_at=None if choice.superseded else choice.at)
    if row is None:
        raise Unreadable(choice.path, "it is gone, or is no longer an entry")
    assessment = assessor.assess(row)
    if assessment.checkpoint.digest != choice.digest:
        assessment = replace(assessment, findings=(_CHANGED, *assessment.findings))
    chose_to_stay = project.root_of(assessment.directory) != project.root
    return resolve.staying(project, assessment) if chose_to_stay else assessment


def _without_entry(project: Project, choice: Waiting, error: Unreadable) -> Assessment:
    message = f"Only the direction is known, and none of the entry's risks. It can no longer be read: {error.reason}"
    return Assessment(
        checkpoint=placeholder(choice),
        findings=(Finding(code="entry-gone", severity=Severity.DANGER, message=message),),
        rules=tuple(project_memory(project).rules),
    )


def placeholder(kept: Waiting | Briefed) -> Checkpoint:
    """Enough of a checkpoint to name it in the brief and in the log."""
    return Checkpoint(id=kept.checkpoint_id, source=kept.source, path=kept.path, title=kept.title, digest=kept.digest)
