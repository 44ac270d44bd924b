import json

import pytest

from bearings.repo.project import locate
from bearings.sources.memory_folders import memory_folders
from tests.support.memory import memory_folder
from tests.support.repo import Repo, write
from tests.support.yakos import Control


def test_worktrees_and_subfolders_share_the_main_checkouts_memory(repo):
    second = repo.add_worktree("second", "fees")
    (second.root / "api").mkdir()

    assert memory_folders(locate(second.root / "api"))[0] == memory_folder(repo)


@pytest.mark.parametrize(
    ("settings", "obeyed"),
    [
        ("{home}/.claude/settings.json", True),
        ("{repo}/.claude/settings.local.json", True),
        ("{repo}/.claude/settings.json", False),
    ],
)
def test_only_the_persons_own_settings_move_the_memory(repo, home, settings, obeyed):
    write(home / settings.format(home=home, repo=repo.root), json.dumps({"autoMemoryDirectory": "~/notes"}))

    assert (home / "notes" in memory_folders(repo.project)) == obeyed


def test_a_yakos_project_has_memory_under_each_spelling_of_its_path(home, tmp_path):
    repo = Repo.init(tmp_path.resolve() / "late_fees.v2")
    Control(home, repo.root)
    endings = [
        "-late-fees-v2/memory",
        "-agent-control-billing/memory",
        "-late_fees-v2",
        "-late_fees.v2",
        ".yakos-state/memory/billing",
    ]

    folders = memory_folders(repo.project)

    assert [str(folder)[-len(ending) :] for folder, ending in zip(folders, endings, strict=True)] == endings
    assert not folders[3].name.startswith("-")
