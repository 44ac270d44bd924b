"""Small checkpoints for the app's tests, and the project that most of them browse."""

from datetime import timedelta

from tests.support.clock import NOW


def ago(**span):
    return NOW - timedelta(**span)


def checkpoint(repo, title, *, at=None, branch="main", status="paused", files=(), **sections):
    """Write a checkpoint. Each keyword is a section's text: `remaining_work="- [ ] Test it"`."""
    at = at or ago(hours=2)
    sections = {
        "summary": f"Work on {title} is under way.",
        "remaining_work": "- [ ] Finish it",
        "validation_state": "none",
        "blockers": "none",
        "handoff_risks": "none",
        **sections,
    }
    front = (
        f"---\nstatus: {status}\nbranch: {branch}\ntimestamp: {at.isoformat()}\ncurrent_objective: Ship {title}\n"
        f"next_command: /build\nfiles_modified: [{', '.join(files)}]\n---\n# {title}\n"
    )
    body = "".join(f"## {name.replace('_', ' ').title()}\n{text}\n" for name, text in sections.items() if text)
    slug = "-".join("".join(char if char.isalnum() else " " for char in title).lower().split())
    return repo.write(f".claude/checkpoints/{at:%Y%m%d-%H%M%S}-{slug}.md", (front + body).encode(), at)


def many(repo, number):
    """Entries titled `Parcel 000` and so on, newest first."""
    return [checkpoint(repo, f"Parcel {place:03}", at=ago(hours=2, minutes=place)) for place in range(number)]


def fill(repo):
    """Three entries, one of each verdict, and one superseded. The newest was saved on another branch."""
    repo.commit("Add the modules", {"writer.py": "1\n", "hooks.py": "1\n", "tenant.py": "1\n"}, at=ago(days=20))
    checkpoint(repo, "Tenant switch race", at=ago(days=12), files=["tenant.py"])
    repo.git("rm", "--quiet", "tenant.py")
    repo.git("commit", "--quiet", "--message", "Drop the tenant cache", at=ago(days=11))
    checkpoint(repo, "Billing webhooks", at=ago(days=10))
    checkpoint(repo, "Billing webhooks", at=ago(days=9), files=["hooks.py"], decisions_made="- Verify each signature")
    repo.git("switch", "--quiet", "--create", "feature/csv")
    repo.commit("Start the writer", {"writer.py": "2\n"}, at=ago(hours=5))
    checkpoint(
        repo,
        "Export invoices as CSV",
        branch="feature/csv",
        files=["writer.py"],
        remaining_work="- [ ] Quote line breaks in `writer.py`\n- [ ] Export credit notes\n  - Totals are negative",
        decisions_made="- Amounts stay in cents",
        validation_state="| Check | Result |\n|---|---|\n| Unit tests | pass |\n| Large ledger | not_run |",
        blockers="- Finance has not agreed the columns",
        handoff_risks="- Keep the old export until March",
    )
    repo.commit("Quote commas", {"writer.py": "3\n"}, at=ago(hours=1))
    repo.git("switch", "--quiet", "main")
