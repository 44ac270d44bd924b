"""The app on a real repository."""

import pytest

from bearings.state.log import read
from bearings.tui.app import BearingsApp
from tests.support.driving import driving
from tests.support.invoicer import ago, checkpoint, fill


@pytest.fixture
def invoicer(repo):
    fill(repo)
    return repo


@pytest.fixture
def bearings(repo):
    """`async with bearings() as app` runs the app on `repo`."""
    return lambda ref=None, size=(120, 36), at=None: driving(BearingsApp(at or repo.root, ref), size)


@pytest.fixture
def log(repo):
    """`log()` is the restore log's records so far."""
    return lambda: read(repo.project.key).records


@pytest.fixture
def unwatched(monkeypatch):
    """No change is noticed, as in the moment before the watcher reports one."""
    monkeypatch.setattr("bearings.catalog.watch.changes", lambda *_: ())


@pytest.fixture
def plan_and_journal(repo):
    repo.write(".planning/phases/02-billing/.continue-here.md", "# Billing\n<next_action>Wire the hook</next_action>\n")
    repo.write(
        ".private-journal/2026-06-09/12-00-00-000001.md",
        f"## Project Notes\n\nSession Handoff: main — Tax rounding\nWorking dir: {repo.root}\n## Remaining\n- Round\n",
    )


@pytest.fixture
def thread(repo):
    """Two notes of one piece of work, oldest first, with a commit between them."""
    repo.commit("Add the hooks", {"hooks.py": "1\n"}, at=ago(days=4))
    first = checkpoint(
        repo,
        "Billing webhooks",
        at=ago(days=3),
        remaining_work="- [ ] Verify signatures\n- [ ] Replay failed deliveries",
        decisions_made="- Amounts stay in cents\n- Rejected Redis for the queue\n  - It is one more server to run",
        handoff_risks="- Never log [/b] secrets",
    )
    repo.commit("Check the [/b] header", {"hooks.py": "signed\n"}, at=ago(days=2))
    second = checkpoint(
        repo,
        "Billing webhooks",
        at=ago(days=1),
        remaining_work="- [x] Verify signatures\n- [ ] Replay failed deliveries\n- [ ] Alert on timeouts",
        decisions_made="- Amounts stay in cents\n- Retry three times",
    )
    return first, second
