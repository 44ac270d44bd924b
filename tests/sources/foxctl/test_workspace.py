import hashlib
import subprocess
import sys

import pytest

from bearings.catalog.catalog import Catalog
from bearings.sources.foxctl.workspace import remote_id
from tests.sources.test_registry import LOOKING
from tests.support.foxctl import entries
from tests.support.repo import Repo

REMOTE = "git@example.com:acme/billing.git"
REMOTE_ID = hashlib.sha256(b"example.com/acme/billing").hexdigest()[:32]


@pytest.mark.parametrize(
    "url",
    [
        REMOTE,
        "https://dev@Example.COM:8443/acme/billing.git/",
        "ssh://git@example.com/acme/billing",
        "example.com:/acme/billing",
    ],
)
def test_every_spelling_of_a_remote_has_one_id(url):
    assert remote_id(url) == REMOTE_ID


def test_only_this_projects_snapshots_appear(repo, stores, tmp_path):
    repo.git("remote", "add", "origin", REMOTE)
    clone, nested = Repo.init(tmp_path / "clone"), Repo.init(repo.root / "vendor/library")
    (repo.root / "api").mkdir()
    places = {
        "worktree": (repo.add_worktree("second", "fees").root, REMOTE_ID),
        "subfolder": (repo.root / "api", "ws-0123456789abcdef"),
        "before-the-move": ("/gone/invoicer", REMOTE_ID),
        "clone": (clone.root, REMOTE_ID),
        "nested": (nested.root, "f" * 32),
        "namesake": (f"{repo.root}-two", "e" * 32),
    }
    for name, (workspace, filed_under) in places.items():
        stores.add_snapshot(workspace, name, filed_under=filed_under)
        stores.add_session(workspace, f"{name}-session", workspace_id=filed_under, summary="Worked")

    ours = {"worktree", "subfolder", "before-the-move"}
    assert set(entries(repo)) == ours | {f"{name}-session" for name in ours}
    assert any(str(clone.root) in skipped.message for skipped in Catalog(repo.project).scan().skipped)


def test_git_is_not_asked_while_paths_decide(repo, home, stores, tmp_path):
    stores.add_snapshot(repo.root)
    stores.add_snapshot(tmp_path, "theirs", filed_under="f" * 32)
    (home / "bin/git").unlink()

    assert list(entries(repo)) == ["snap-1"]


@pytest.mark.parametrize("name", ["foxctl", "gstack"])
def test_asking_for_the_remote_does_not_load_the_model(repo, home, stores, name):
    repo.git("remote", "add", "origin", REMOTE)
    stores.add_snapshot("/gone/other", filed_under="f" * 32)
    (home / ".gstack/projects").mkdir(parents=True)
    done = subprocess.run([sys.executable, "-c", LOOKING, name, repo.root], capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert {"git", "pydantic"} & set(done.stdout.split()) == {"git"}
