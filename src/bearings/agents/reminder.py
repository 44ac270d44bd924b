"""What a compacted or resumed session gets back: its own snapshot, and the risks of its first brief."""

from collections.abc import Callable

from bearings.agents.delivery import Delivery, assess_snapshot, placeholder
from bearings.agents.foxctl_hook import session_snapshot
from bearings.agents.snapshot import snapshot_checkpoint
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Checkpoint
from bearings.repo.project import Project
from bearings.resume.brief import reminder
from bearings.resume.fitting import HOOK_LIMIT
from bearings.state.briefed import Briefed


def remind(project: Project, session_id: str, began: Briefed | None, say: Callable[[str, str], None]) -> None:
    snapshot = None
    try:
        snapshot = snapshot_checkpoint(project, session_id) or session_snapshot(project, session_id)
    finally:  # A damaged snapshot is reported, but does not cost the session its first brief's risks.
        if delivery := _delivery(project, snapshot, began):
            say(delivery.text, delivery.notice)
            delivery.record(project, session_id)


def _delivery(project: Project, snapshot: Checkpoint | None, began: Briefed | None) -> Delivery | None:
    if snapshot:
        assessment = assess_snapshot(project, snapshot)
        notice = "Bearings gave this session its snapshot back."
        return Delivery(reminder(assessment, began, limit=HOOK_LIMIT), notice, assessment)
    if began:
        notice = "Bearings gave this session the risks and rules of its first brief again."
        return Delivery(reminder(None, began, limit=HOOK_LIMIT), notice, Assessment(placeholder(began)))
    return None
