"""A YakOS control folder in the scratch home."""

import json
from datetime import timedelta

from bearings.catalog.reading import read
from bearings.sources.base import Skipped
from bearings.sources.yakos.source import SOURCE
from tests.support.clock import NOW
from tests.support.repo import write

CURRENT = "billing/current"
PLAN = """
    ---
    plan_id: dunning
    ---
    # Chase late payers
    ## Assumptions
    - Everyone has an email address
    ## Tasks
    ### T-1: Find overdue invoices
    agent_type: backend
    ### T-2: Send reminders
    agent_type: mailer
    blockedBy: [T-1]
    ## Risks
    - Reminders may land in spam
"""
KANBAN = """
    # Kanban — billing · session started 2026-06-09T14:00:00Z
    ## TODO
    - [ ] K-3 — Add a late fee
      - assigned: backend
      - blockers: legal has not answered
    - [x] K-4 — Translate the emails
    ## IN PROGRESS
    - [ ] K-2 — Send reminders
      - assigned: mailer
      - blockers: none
      - notes: the template is ready
    ## DONE
    - [ ] K-1 — Find overdue invoices
"""
DECISIONS = """
    # Decisions
    ## Three reminders at most
    More would annoy.
    ## Count working days
"""


def minutes_ago(minutes):
    return NOW - timedelta(minutes=minutes)


def stamp(minutes):
    return minutes_ago(minutes).strftime("%Y-%m-%dT%H:%M:%SZ")


class Control:
    def __init__(self, home, repository, name="billing"):
        self.folder = home / "agent-control" / name
        self.current = self.folder / "work/current"
        write(self.folder / ".project-path", f"{repository}\n")
        self.current.mkdir(parents=True)

    def write(self, name, content, minutes=0):
        return write(self.current / name, content, minutes_ago(minutes))

    def start(self, minutes):
        self.write(".session-started", f"{stamp(minutes)}\n")

    def append(self, name, **record):
        (self.current / name).parent.mkdir(exist_ok=True)
        with (self.current / name).open("a") as log:
            log.write(json.dumps(record) + "\n")

    def message(self, minutes, sender="mailer", summary="The template is ready"):
        self.append("messages.ndjson", ts=stamp(minutes), to="lead", summary=summary, **{"from": sender})

    def hook(self, minutes, hook="lint", severity="PASS", **fields):
        self.append(f"logs/{hook}.ndjson", ts=stamp(minutes), hook=hook, severity=severity, **fields)

    def end(self, minutes, exit_kind="team_deleted"):
        self.append(
            "../sessions.ndjson", ts_start="", ts_end=stamp(minutes), duration_seconds=None, exit_kind=exit_kind
        )

    def fill(self):
        """A team at work, with nothing to warn of."""
        for name, text in {"plan.md": PLAN, "kanban.md": KANBAN, "decisions.md": DECISIONS}.items():
            self.write(name, text, 30)
        self.start(120)
        self.message(20)
        self.hook(10, session_id="s-7")
        return self


def entries(repo):
    found = {}
    for candidate in SOURCE.find(repo.project):
        if isinstance(candidate, Skipped):
            continue
        checkpoint = SOURCE.complete(read(SOURCE, candidate, repo.project), repo.project, NOW)
        found[checkpoint.id] = checkpoint
    return found


def tasks(checkpoint):
    return [(task.text, task.state) for task in checkpoint.items_in("remaining")]
