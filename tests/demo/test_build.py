import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from bearings.catalog.catalog import Catalog
from bearings.catalog.choose import choose
from bearings.catalog.overview import overview
from bearings.demo.build import build, demo_project
from bearings.demo.environment import swapped_environment
from bearings.model.errors import BearingsError
from bearings.repo.project import locate
from bearings.resume.assess import Assessor
from bearings.resume.promote import offers
from bearings.sources.registry import NAMES
from tests.support.repo import Repo, write


@pytest.fixture
def catalog(tmp_path, now):
    demo = build(tmp_path / "it's a demo", now)
    with swapped_environment(demo.env):
        yield Catalog(locate(demo.project))


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return tmp_path


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_shows_every_source_verdict_and_mismatch(catalog):
    listing, assessor = catalog.scan(), Assessor(catalog)
    live = [assessor.assess(row) for row in listing.rows if not row.history]

    assert {each.checkpoint.source for each in live} == set(NAMES)
    assert {each.verdict for each in live} == {"current", "drifted", "stale", "unknown"}
    mismatches = {finding.code for each in live for finding in each.findings}
    assert mismatches >= {"branch-mismatch", "worktree-mismatch", "workdir-mismatch"}
    assert {row.history for row in listing.rows} >= {"superseded", "archived"}
    assert [problem.path.endswith("manifest-printing.md") for problem in listing.problems] == [True]
    assert [each.problems for each in live if each.problems] == []
    assert [each.checkpoint.source for each in live if not each.checkpoint.items_in("remaining")] == ["feature"]
    assert any("住所" in each.checkpoint.title for each in live)
    assert not any("${" in each.checkpoint.original.text for each in live)
    assert len(catalog.project.worktrees) == 2 and Repo(catalog.project.root).git("status", "--short") == ""


@pytest.mark.parametrize("zone", ["UTC", "<+14>-14", "<-11>11"])
def test_the_entry_that_opens_first_tells_the_story(tmp_path, now, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)
    time.tzset()
    demo = build(tmp_path, now)
    with swapped_environment(demo.env):
        catalog = Catalog(locate(demo.project))
        listing = catalog.scan()
        assert choose(listing, catalog.project, now).row is listing.rows[0]
        story = Assessor(catalog).assess(listing.rows[0])

    assert (story.checkpoint.title, story.verdict) == ("Retry failed label purchases", "drifted")
    assert {finding.code for finding in story.warnings} == {"branch-mismatch", "files-changed", "validation-stale"}
    assert story.drift.traces[story.checkpoint.items_in("remaining")[0]].evidence
    assert [item.check.result for item in story.checkpoint.items_in("validation")] == ["pass", "not_run"]
    assert (len(story.checkpoint.items_in("risks")), len(story.checkpoint.items_in("completed")), len(story.rules)) == (
        2,
        2,
        2,
    )
    assert story.checkpoint.overview.next_action and "label-retry-limits" in [memory.name for memory in story.related]


def test_it_has_a_thread_with_a_dropped_risk_and_an_item_that_is_probably_done(catalog):
    story = Assessor(catalog).assess(catalog.scan().rows[0])
    assert [each.item.text for each in story.dropped] == ["Never retry a void: Northpost refunds it twice"]
    assert [each.number for each in story.probably_done] == [1]
    assert story.next_action.startswith("Honour `Retry-After`")


def test_the_overview_has_a_second_project(catalog):
    projects = {work.name: [row.title for row in work.rows] for work in overview(catalog.project.cwd)}
    assert projects.keys() == {"waybill", "storefront"}
    assert projects["storefront"] == ["Phase 2: delivery dates", "A coupon can be used twice"]


def test_one_memory_is_fit_for_promotion(catalog):
    assert [offer.name for offer in offers(catalog.project)] == ["sandbox-only"]


def test_the_second_project_raises_the_chooser(tmp_path, now):
    demo = build(tmp_path, now)
    with swapped_environment(demo.env):
        project = locate(demo.project.with_name("storefront"))
        assert [row.source for row in choose(Catalog(project).scan(), project, now).options] == ["gsd", "journal"]


def test_the_same_moment_gives_the_same_project(tmp_path, now):
    built = []
    for _ in range(2):
        refs = Repo(build(tmp_path / "demo", now).project).git("show-ref")
        built.append(
            (refs, {path: data for path, data in files(tmp_path / "demo").items() if ".git" not in path.parts})
        )
        shutil.rmtree(tmp_path / "demo")
    assert built[0] == built[1]


def test_nothing_of_the_persons_is_read_or_written(repo, home, monkeypatch):
    movers = " ".join(place.moved_by or "" for _, place in Catalog(repo.project).places())
    for variable in (*re.findall(r"\b[A-Z][A-Z_]+\b", movers), "GIT_DIR", "GIT_INDEX_FILE", "CLAUDE_PROJECT_DIR"):
        monkeypatch.setenv(variable, str(home))
    write(home / ".gitconfig", "not even valid")
    before, outer = files(home), dict(os.environ)

    with demo_project() as folder:
        catalog = Catalog(locate(folder))
        assert Assessor(catalog).assess(catalog.scan().rows[0]).verdict == "drifted"
        assert [place for _, place in catalog.places() if not place.path.is_relative_to(Path.home())] == []
        demo_home = Path.home()
        assert folder.is_relative_to(demo_home) and demo_home != home
    assert (files(home), dict(os.environ), demo_home.exists()) == (before, outer, False)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_nothing_behind(scratch, name):
    script = (
        "import signal, sys\n"
        "from bearings.demo.build import demo_project\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "with demo_project() as project: print(project, flush=True); sys.stdin.read()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as process:
        assert Path(process.stdout.readline().strip()).is_relative_to(scratch.resolve())
        process.send_signal(getattr(signal, name))
        assert process.wait(30) != 0
    assert list(scratch.iterdir()) == []


def test_without_git_it_says_so_and_leaves_nothing_behind(scratch, monkeypatch):
    monkeypatch.setenv("PATH", str(scratch))
    with pytest.raises(BearingsError, match="needs git"), demo_project():
        pass
    assert list(scratch.iterdir()) == []
