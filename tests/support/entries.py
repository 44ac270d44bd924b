"""Small entries of a few sources, for tests about what is done with entries rather than how they are read."""

from datetime import timedelta

from tests.support.clock import NOW
from tests.support.repo import write


def checkpoint_text(title, at, *, branch="main", status="paused", remaining=("Quote line breaks",), notes="None"):
    tasks = "\n".join(f"- [ ] {task}" for task in remaining)
    return f"""---
status: {status}
branch: {branch}
timestamp: {at.isoformat()}
current_objective: {title}
next_command: /build
files_modified: []
---
# {title}
## Summary
Work on {title}.
## Decisions Made
- Stream the rows
## Validation State
| Check | Command | Result |
|---|---|---|
| Unit tests | `pytest` | not_run |
## Remaining Work
{tasks}
## Blockers
None
## Handoff Risks
- The old exporter is still in use
## Notes
{notes}
"""


def checkpoint(repo, title, *, hours=1, **fields):
    """Write a checkpoint saved `hours` before NOW."""
    at = NOW - timedelta(hours=hours)
    name = f"{at:%Y%m%d-%H%M%S}-{title.lower().replace(' ', '-')}.md"
    return repo.write(f".claude/checkpoints/{name}", checkpoint_text(title, at, **fields).encode())


def journal(repo, description, *, hours=1, branch="main"):
    at = NOW - timedelta(hours=hours)
    text = (
        f"---\ndate: {at.isoformat()}\ntimestamp: {at.timestamp() * 1000:.0f}\n---\n\n## Project Notes\n\n"
        f"Session Handoff: {branch} — {description}\nWorking dir: {repo.root}\n\n## Remaining\n- Finish {description}\n"
    )
    return write(repo.root / f".private-journal/{at:%Y-%m-%d/%H-%M-%S}-000123.md", text)


def gsd_pause(repo, *, hours=1):
    at = NOW - timedelta(hours=hours)
    text = (
        f"---\nphase: 02-webhooks\ntask: 1\ntotal_tasks: 2\nstatus: in_progress\nlast_updated: {at.isoformat()}\n---\n"
        "<remaining_work>\n- Verify signatures\n</remaining_work>\n<next_action>\nAdd the secret\n</next_action>\n"
    )
    return repo.write(".planning/phases/02-webhooks/.continue-here.md", text)
