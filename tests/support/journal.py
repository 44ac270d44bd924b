"""Entries of a private journal."""

from datetime import timedelta

from tests.support.clock import NOW
from tests.support.repo import write

LISTS = """
## Completed
- Header line
## Remaining
- Export refunds
## Decisions
- Totals are whole cents
## Key Files
- README.md
"""


def handoff(directory, branch="main", description="CSV export", lines=""):
    return f"## Project Notes\n\nSession Handoff: {branch} — {description}\nWorking dir: {directory}\n{lines}\n{LISTS}"


def add_entry(root, body, hours_ago=1, keys=""):
    """Write an entry into the journal `root`, and give its ID."""
    at = NOW - timedelta(hours=hours_ago)
    entry_id = f"{at:%Y-%m-%d/%H-%M-%S}-000417"
    times = f'title: "{at:%I:%M %p}"\ndate: {at:%Y-%m-%dT%H:%M:%S}.000Z\ntimestamp: {int(at.timestamp())}000\n'
    write(root / f"{entry_id}.md", f"---\n{times}{keys}---\n\n{body}")
    return entry_id
