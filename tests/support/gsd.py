"""GSD's files, for one pause in the third phase of an invoicing project."""

import json

PHASE = ".planning/phases/03-csv-export"
NOTE = f"{PHASE}/.continue-here.md"
HANDOFF = ".planning/HANDOFF.json"
STATE = ".planning/STATE.md"
PAUSED = "2026-06-09T14:20:00.000Z"


def front(**keys):
    return "".join(["---\n", *(f"{key}: {value}\n" for key, value in keys.items() if value is not None), "---\n"])


def note(body=None, **keys):
    usual = {"phase": "03-csv-export", "task": 2, "total_tasks": 3, "status": "in_progress", "last_updated": PAUSED}
    return front(**usual | keys) + (body or _BLOCKS)


_BLOCKS = """
<current_state>
The writer streams its rows.
</current_state>
<completed_work>
- Task 1: Write the header line
</completed_work>
<remaining_work>
- Task 2: Export refunds
- Task 3: Describe the columns
</remaining_work>
<decisions_made>
- Totals are whole cents
</decisions_made>
<blockers>
None
</blockers>
<context>
Accounting opens it in a spreadsheet.
</context>
<next_action>
Start with: the sign of a refund
</next_action>
"""


def handoff(**keys):
    usual = {
        "version": "1.0",
        "timestamp": PAUSED,
        "status": "paused",
        "phase": "03",
        "phase_name": "csv-export",
        "phase_dir": PHASE,
        "plan": 1,
        "task": 2,
        "total_tasks": 3,
        "completed_tasks": [
            {"id": 1, "name": "Write the header line", "status": "done"},
            {"id": 2, "name": "Export refunds", "status": "in_progress"},
        ],
        "remaining_tasks": [{"id": 3, "name": "Describe the columns", "status": "not_started"}],
        "decisions": [{"decision": "Totals are whole cents", "rationale": "floats drift", "phase": "03"}],
        "next_action": "the sign of a refund",
    }
    return json.dumps(usual | keys, indent=2)


def state(phase="3 of 4 (CSV export)", updated="2026-06-09T14:21:00.000Z", resume="None", more=""):
    return f"""{front(gsd_state_version="1.0", status="executing", last_updated=updated)}
# Project State

## Project Reference
**Core value:** Invoices that add up
**Current focus:** CSV export

## Current Position
Phase: {phase}
Plan: 1 of 2
Status: Executing
Last activity: 2026-06-09 — wrote the header
Progress: [█████░░░░░] 50%
{more}
## Session Continuity
Stopped at: refunds
Resume file: {resume}
"""


def plan(objective, **keys):
    return front(phase="03-csv-export", **keys) + f"<objective>\n{objective}\n</objective>\n"


def misplaced(repo, items, expected):
    """`expected` gives, for some words of an item, its file and some words of its line. Returns those that fail."""
    found = {text: next(item for item in items if text in item["text"]) for text in expected}
    return [
        found[text]
        for text, (path, words) in expected.items()
        if found[text]["path"] != str(repo.root / path)
        or words not in (repo.root / path).read_text().split("\n")[found[text]["line"] - 1]
    ]
