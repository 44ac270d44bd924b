import os

import pytest

from bearings.catalog.watched_paths import matters, watched_folders
from bearings.sources.foxctl.source import SOURCE
from tests.support.foxctl import entries, problems
from tests.support.repo import write


@pytest.mark.parametrize(
    ("variables", "config", "path"),
    [
        ({}, "", ".agentctl/cache/memory.db"),
        ({}, "", ".foxctl/cache/memory.libsql"),
        ({"FOXCTL_MEMORY_DB_PATH": "~/odd ?#%.db", "FOXCTL_PATHS_CACHE": "~/unused"}, "", "odd ?#%.db"),
        ({"AGENTCTL_PATHS_CACHE": "~/fast"}, "", "fast/memory.db"),
        ({"FOXCTL_HOME": "~/tools/fox"}, "", "tools/fox/cache/memory.db"),
        ({}, "api_key: hunter2\npaths:\n  cache: ~/fast\n", "fast/memory.db"),
        ({}, "home: ~/fox\n", "fox/cache/memory.db"),
    ],
)
def test_the_store_is_found_and_watched_wherever_it_was_moved(repo, home, stores, variables, config, path):
    os.environ.update(variables)
    write(home / ".foxctl/config.yaml", config)
    stores.memory = home / path
    stores.add_snapshot(repo.root)

    assert list(entries(repo)) == ["snap-1"]
    watched = watched_folders(SOURCE.places(repo.project))
    assert [matters(watched, f"{home / path}{ending}") for ending in ("", "-wal", "-shm")] == [True, True, False]


def test_a_store_in_postgres_is_said_to_be_out_of_reach(repo):
    os.environ["FOXCTL_MEMORY_DB_DRIVER"] = "postgres"

    assert ["PostgreSQL" in problem for problem in problems(repo)] == [True]
