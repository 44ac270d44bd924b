import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from bearings.catalog import cache, reading
from bearings.catalog.catalog import Catalog
from bearings.repo.project import locate
from bearings.state.folders import cache_home
from tests.catalog.conftest import as_an_ordinary_user
from tests.support.entries import checkpoint, gsd_pause, journal
from tests.support.repo import write


def answers(repo):
    catalog = Catalog(repo.project)
    listing = catalog.scan()
    return listing, catalog.search("kestrel", listing.rows)


def uncached_answers(repo, monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path / "no-cache"))
        shutil.rmtree(tmp_path / "no-cache", ignore_errors=True)
        return answers(repo)


def test_a_warm_scan_and_search_read_no_checkpoint(repo, monkeypatch):
    checkpoint(repo, "Export", notes="kestrel")
    cold = answers(repo)
    monkeypatch.setattr(reading, "read_content", None)
    assert answers(repo) == cold


def test_an_edit_that_keeps_the_size_and_mtime_is_noticed(repo, titles):
    path = checkpoint(repo, "Export")
    titles()
    before = path.stat()
    path.write_text(path.read_text().replace("Export", "Import"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert titles() == ["Import"]


def test_another_time_zone_reads_local_times_again(repo, scan, monkeypatch):
    repo.write("HANDOFF.md", "# Retry\n\nDate: 2026-06-09 10:00\n\n## Next steps\n- Cap the retries\n")
    in_utc = scan().rows[0].saved
    monkeypatch.setenv("TZ", "JST-9")
    time.tzset()
    assert in_utc - scan().rows[0].saved == 9 * 3600


def test_another_release_trusts_nothing_but_where_the_projects_are(repo, monkeypatch):
    cache.Table("shop", "rows").put("a", 1)
    cache.project_roots().put("shop", "/code/shop")
    assert cache.Table("shop", "rows").get("a") == 1
    monkeypatch.setattr(cache, "VERSION", "99")
    assert (cache.Table("shop", "rows").get("a"), cache.project_roots().get("shop")) == (None, "/code/shop")


def test_the_cache_is_one_private_file_and_the_old_files_are_cleared_away(repo):
    write(cache_home() / "ledger-0123456789ab/rows", "old")
    write(cache_home() / "ledger-0123456789ab/where", "/code/ledger")
    checkpoint(repo, "Export")
    answers(repo)
    assert [(path, path.stat().st_mode & 0o777) for path in cache_home().iterdir()] == [(cache.cache_path(), 0o600)]
    assert cache.project_roots().get("ledger-0123456789ab") == "/code/ledger"


def test_the_text_of_a_deleted_checkpoint_leaves_the_cache(repo):
    path = checkpoint(repo, "Export", notes="kestrel")
    answers(repo)
    path.unlink()
    answers(repo)
    assert list(cache.Table(repo.project.key, "texts").items()) == []


def with_another_schema(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("create table cache (key text)")


@pytest.mark.parametrize("spoil", [with_another_schema, lambda path: path.write_text("No database. " * 99)])
def test_a_cache_that_is_older_or_no_database_is_replaced(repo, monkeypatch, spoil):
    checkpoint(repo, "Export", notes="kestrel")
    expected = answers(repo)
    spoil(cache.cache_path())
    assert answers(repo) == expected
    monkeypatch.setattr(reading, "read_content", None)
    assert answers(repo) == expected


@pytest.mark.parametrize("lock", ["immediate", "exclusive"])
def test_a_locked_cache_changes_no_answer_and_is_left_alone(repo, monkeypatch, tmp_path, lock):
    monkeypatch.setattr(cache, "_SECONDS_TO_WAIT", 0)
    path = checkpoint(repo, "Export")
    answers(repo)
    with closing(sqlite3.connect(cache.cache_path())) as other:
        other.execute(f"begin {lock}")
        path.write_text(path.read_text() + "kestrel\n")
        before = cache.cache_path().stat()
        assert answers(repo) == uncached_answers(repo, monkeypatch, tmp_path)
        assert cache.cache_path().stat().st_mtime_ns == before.st_mtime_ns


def test_a_read_only_cache_changes_no_answer(open_folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(open_folder / "cache"))
    write(open_folder / "shop/HANDOFF.md", "# Export\n\n## Next steps\n- Stream the rows\n")
    project = locate(open_folder / "shop")
    Catalog(project).scan()
    write(open_folder / "shop/HANDOFF.md", "# Import\n\n## Next steps\n- Feed the kestrel\n")
    for path in (cache_home().parent, cache_home(), cache.cache_path()):
        path.chmod(0o555)
    with as_an_ordinary_user():
        rows = Catalog(project).scan().rows
        assert ([row.title for row in rows], set(Catalog(project).search("kestrel", rows))) == (
            ["Import"],
            {rows[0].key},
        )


SHARING = """
import sys
from bearings.catalog.cache import Table
table = Table("shop", "numbers")
for number in range(60):
    table.put(f"{sys.argv[1]} {number}", number)
    assert all(name.endswith(f" {value}") for name, value in table.items())
"""


def test_several_processes_share_the_cache(home):
    writers = [subprocess.Popen([sys.executable, "-c", SHARING, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert {name[0] for name, _ in cache.Table("shop", "numbers").items()} == set("abc")


def test_a_cache_that_cannot_be_written_changes_no_answer(repo, monkeypatch, tmp_path):
    checkpoint(repo, "Export", notes="kestrel")
    expected = answers(repo)
    monkeypatch.setenv("XDG_CACHE_HOME", str(write(tmp_path / "a-file", "")))
    assert answers(repo) == expected


def damage_cache(_, chance):
    for path in sorted(path for path in cache_home().rglob("*") if path.is_file()):
        data = bytearray(path.read_bytes())
        for _ in range(chance.choice([0, 1, 200]) if data else 0):
            data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        path.write_bytes(data[: chance.choice([len(data), len(data), len(data) // 2])])


def change_a_file(repo, chance):
    files = sorted(path for path in repo.root.rglob("*.md") if ".git" not in path.parts)
    if files and chance.random() < 0.5:
        chance.choice(files).unlink()
    elif files:
        with chance.choice(files).open("a") as file:
            file.write(chance.choice(["\nkestrel\n", "\n## Blockers\n- No access\n", "\0"]))


STEPS = [
    lambda repo, chance: checkpoint(
        repo, chance.choice(["Export", "Import"]), hours=chance.randint(1, 400), notes=chance.choice(["kestrel", "owl"])
    ),
    lambda repo, chance: journal(repo, "Tenants", hours=chance.randint(1, 400), branch=chance.choice(["main", "fix"])),
    lambda repo, chance: gsd_pause(repo, hours=chance.randint(1, 400)),
    lambda repo, chance: repo.write("HANDOFF.md", f"# Retry\n## Next steps\n- Try {chance.random()}\n"),
    lambda repo, _: repo.commit("Keep everything"),
    change_a_file,
    damage_cache,
]


@pytest.mark.parametrize("seed", range(6))
def test_cached_equals_uncached_whatever_has_happened(repo, monkeypatch, tmp_path, seed):
    chance = random.Random(seed)
    for _ in range(16):
        chance.choice(STEPS)(repo, chance)
        assert answers(repo) == uncached_answers(repo, monkeypatch, tmp_path)
