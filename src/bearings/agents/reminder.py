"""What a compacted or resumed session gets back: its own snapshot, and the risks of its first brief."""

from collections.abc import Callable

from bearings.agents.agent import Agent
from bearings.agents.delivery import Delivery, assess_snapshot, placeholder
from bearings.agents.foxctl_hook import session_snapshot
from bearings.agents.snapshot import snapshot_checkpoint
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.repo.project import Project
from bearings.resume.brief import reminder
from bearings.state.briefed import Briefed


def remind(
    project: Project, session_id: str, began: Briefed | None, agent: Agent, say: Callable[[str, str], None]
) -> bool:
    """Whether there was anything to say."""
    snapshot = None
    try:
        snapshot = snapshot_checkpoint(project, session_id) or session_snapshot(project, session_id)
    finally:  # A damaged snapshot is reported, but does not cost the session its first brief's risks.
        if delivery := _delivery(project, snapshot, began, agent):
            say(delivery.text, delivery.notice)
            delivery.record(project, session_id)
    return delivery is not None


def _delivery(project: Project, snapshot: Checkpoint | None, began: Briefed | None, agent: Agent) -> Delivery | None:
    if snapshot:
        assessment = assess_snapshot(project, snapshot)
        notice = "Bearings gave this session its snapshot back."
        return Delivery(agent.fit(lambda limit: reminder(assessment, began, limit=limit)), notice, assessment)
    if began:
        notice = "Bearings gave this session the risks and rules of its first brief again."
        text = agent.fit(lambda limit: reminder(None, began, limit=limit))
        return Delivery(text, notice, Assessment(placeholder(began)))
    return None
