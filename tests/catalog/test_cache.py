import os
import random
import shutil
import time

import pytest

from bearings.catalog import cache, reading
from bearings.catalog.catalog import Catalog
from bearings.state.folders import cache_home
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
    monkeypatch.setattr(reading, "read", None)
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


def test_another_release_does_not_trust_the_cache(tmp_path, monkeypatch):
    cache.store(tmp_path / "rows", {"a": 1})
    assert cache.load(tmp_path / "rows") == {"a": 1}
    monkeypatch.setattr(cache, "VERSION", "99")
    assert cache.load(tmp_path / "rows") is None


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
