import shutil
import threading

import pytest

from bearings.catalog import overview as module
from bearings.catalog.catalog import Catalog
from bearings.catalog.overview import Unreachable, overview
from bearings.catalog.projects import open_project
from bearings.catalog.subfolders import holds_repositories
from bearings.resume import resolve
from bearings.sources import registry
from bearings.sources.base import Running
from tests.catalog.conftest import as_an_ordinary_user
from tests.support.entries import checkpoint
from tests.support.repo import Repo, write

NOTE = "# Feed\n\n## Next steps\n- Validate the feed\n"


@pytest.fixture
def code(tmp_path, home):
    (folder := tmp_path.resolve() / "folders").mkdir()
    return folder


def project_at(path, title="Export"):
    checkpoint(made := Repo.init(path), title)
    return made


def seen(cwd, **options):
    found = overview(cwd, **options)
    return {each.name: each.reason if isinstance(each, Unreachable) else [r.title for r in each.rows] for each in found}


def test_repositories_are_found_two_levels_down_and_no_further(code):
    for path in ("shop", "clients/blog", "clients/old/deep", "node_modules/dep"):
        project_at(code / path)
    assert seen(code) == {"shop": ["Export"], "blog": ["Export"]}
    assert (holds_repositories(code), holds_repositories(code / "shop")) == (True, False)


def test_a_project_is_given_once_with_the_newest_note_of_each_live_thread(code):
    shop = project_at(code / "shop")
    shop.commit("Start", {"a.py": ""})
    checkpoint(shop, "Export", hours=5)
    checkpoint(shop.add_worktree("pdf", "feature/pdf"), "Fonts", hours=2)
    assert [[row.title for row in work.rows] for work in overview(code)] == [["Export", "Fonts"]]


def test_projects_that_bearings_was_run_in_or_an_agent_names_are_known_from_anywhere(code, monkeypatch):
    open_project(project_at(code / "a/b/shop").root)
    blog = project_at(code / "a/b/blog", "Feed").root
    sessions = type(registry.source("session"))
    monkeypatch.setattr(sessions, "known_folders", lambda _: [str(blog / ".claude"), str(blog / "deleted")])
    monkeypatch.setattr(sessions, "running", lambda _: [Running("Codex", str(blog), "")])
    assert {work.name: len(work.running) for work in overview(code)} == {"shop": 0, "blog": 1}


def test_a_project_that_is_gone_is_one_line(code):
    open_project(project_at(code / "shop").root)
    shutil.rmtree(code / "shop")
    assert "no longer there" in seen(code)["shop"]


def test_a_project_that_may_not_be_read_is_one_line(open_folder):
    for name in ("shop", "blog"):
        write(open_folder / name / ".git/HEAD", "ref: refs/heads/main\n")
        write(open_folder / name / "HANDOFF.md", NOTE)
    assert seen(open_folder) == {"shop": ["Feed"], "blog": ["Feed"]}
    (open_folder / "shop").chmod(0)
    with as_an_ordinary_user():
        found = seen(open_folder)
    (open_folder / "shop").chmod(0o755)
    assert (found["blog"], "Permission denied" in found["shop"]) == (["Feed"], True)


@pytest.mark.parametrize("step", ["locate", "follow_move"])
def test_a_project_that_hangs_is_one_line_and_delays_no_other(code, monkeypatch, step):
    for name in ("hung", "shop"):
        write(code / name / ".git/HEAD", "ref: refs/heads/main\n")
    mount, real = threading.Event(), getattr(module, step)

    def hanging(place):
        if getattr(place, "name", "") == "hung":
            mount.wait()
            raise OSError("The test is over.")
        return real(place)

    monkeypatch.setattr(module, step, hanging)
    found = list(overview(code, patience=2))
    mount.set()
    assert [(each.name, isinstance(each, Unreachable)) for each in found] == [("shop", False), ("hung", True)]


class TestMoving:
    @pytest.fixture(params=["git", "plain"])
    def shop(self, request, code):
        if request.param == "git":
            Repo.init(code / "shop")
        write(code / "shop/HANDOFF.md", NOTE)
        project = open_project(code / "shop")
        resolve.ignore_many(project, Catalog(project).scan().rows)
        return project.root

    def is_ignored(self, folder):
        return Catalog(open_project(folder)).scan().rows[0].ignored

    def test_a_moved_project_keeps_its_log_and_is_not_missed(self, shop, code):
        assert self.is_ignored(shop.rename(code / "store"))
        assert "shop" not in seen(code)

    def test_a_copy_starts_afresh(self, shop, code):
        assert not self.is_ignored(shutil.copytree(shop, code / "copy"))
        assert self.is_ignored(shop)

    def test_another_project_does_not_inherit_the_log_of_a_deleted_one(self, shop, code):
        shutil.rmtree(shop)
        Repo.init(code / "blog").write("HANDOFF.md", NOTE)
        assert not self.is_ignored(code / "blog")
