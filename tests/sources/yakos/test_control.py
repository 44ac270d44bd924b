import os

import pytest

from bearings.catalog.projects import open_project
from bearings.sources.yakos.source import SOURCE
from tests.support.repo import Repo, write
from tests.support.yakos import PLAN, Control, entries, stamp


def test_the_control_folder_stands_for_its_repository(repo, control):
    assert open_project(control.folder).root == open_project(control.current).root == repo.root
    assert SOURCE.project_for(control.folder.parent) is None


def test_another_projects_control_folder_never_appears(repo, home, tmp_path):
    Control(home, Repo.init(tmp_path / "other").root, name="invoicer").fill()
    Control(home, Repo.init(repo.root / "vendor/library").root, name="library").fill()
    os.environ["YAKOS_WORK_DIR"] = str(home / "agent-control/invoicer/work")

    assert entries(repo) == {}
    assert SOURCE.memory_folders(repo.project) == []


@pytest.mark.parametrize(
    ("variables", "work"),
    [
        ({"YAKOS_WORK_DIR": "{home}/elsewhere"}, "{home}/elsewhere"),
        ({"YAKOS_INPLACE_WORK": "1"}, "{repo}/work"),
        ({"YAKOS_PROJECT_NAME": "named"}, "{home}/agent-control/named/work"),
        ({}, "{home}/agent-control/invoicer/work"),
    ],
)
def test_the_work_folder_is_found_where_the_hooks_put_it(repo, home, variables, work):
    os.environ.update({name: value.format(home=home) for name, value in variables.items()})
    write(home / work.format(home=home, repo=repo.root) / "current/plan.md", PLAN)

    assert [(pad.title, pad.location.working_dir) for pad in entries(repo).values()] == [
        ("Chase late payers", str(repo.root))
    ]


def test_a_repositorys_own_work_folder_counts_only_with_yakos_files_in_it(repo):
    repo.write("work/current/plan.md", PLAN)
    assert entries(repo) == {}

    repo.write("work/current/.session-started", stamp(5))

    assert list(entries(repo)) == ["invoicer/current"]


@pytest.mark.parametrize(
    ("marker", "reason", "problem"), [("", "no absolute path", True), ("/old/invoicer", "another folder", False)]
)
def test_a_control_folder_of_the_projects_name_that_leads_elsewhere_is_explained(repo, home, marker, reason, problem):
    Control(home, marker, name="invoicer").fill()

    assert [(reason in found.reason, found.problem) for found in SOURCE.find(repo.project)] == [(True, problem)]
