import json

import pytest

from bearings.catalog.catalog import Catalog
from bearings.repo.project import locate
from bearings.resume import survey as surveying
from bearings.resume.assess import Assessor
from bearings.resume.survey import survey
from tests.support.programs import StandIn
from tests.support.yakos import Control, stamp


def surveyed(project, assessment=None):
    return {section.title: section.text for section in survey(project, assessment)}


def gh(home, out="", error="", status=0):
    return StandIn(home, "gh", status=status, then=f"sys.stdout.write({out!r}); sys.stderr.write({error!r})")


def test_commits_are_the_default_branchs_newest_first(repo):
    sha = repo.commit("Add fees", {"fees.py": ""})
    repo.git("switch", "--quiet", "--create", "side")
    repo.commit("On the side", {"side.py": ""})

    lines = surveyed(repo.project)["Recent commits on main"].split("\n")

    assert lines[0] == f"- {sha[:7]} 2026-06-09 Add fees"
    assert len(lines) == 2


def test_outside_git_it_says_so(tmp_path):
    assert surveyed(locate(tmp_path))["Recent commits"] == "This is not a git repository."


def test_open_pull_requests_are_asked_of_gh_in_the_project(repo, home):
    requests = [
        {"number": 7, "title": "Late fees", "headRefName": "fees", "isDraft": False},
        {"number": 9, "title": "\x1b[2JPDF\nexport", "headRefName": "pdf", "isDraft": True},
    ]
    stand_in = gh(home, json.dumps(requests))

    text = surveyed(repo.project)["Open PRs"]

    assert text == "2 open:\n- #7 Late fees (fees)\n- #9 ␛[2JPDF export (pdf), a draft"
    assert [(call["args"][:2], call["cwd"]) for call in stand_in.calls] == [(["pr", "list"], str(repo.root))]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (None, "gh is not installed"),
        ({"out": "[]"}, "None open."),
        ({"status": 4}, "gh is signed out"),
        ({"status": 1, "error": "HTTP 401\nTry gh auth login"}, "gh is signed out"),
        ({"status": 1, "error": "no known remotes; try gh auth login\nmore"}, "gh failed (no known remotes"),
        ({"status": 3}, "exit status 3"),
        ({"out": "<html>"}, "does not understand"),
        ({"out": '[{"title": 1}]'}, "does not understand"),
        ({"out": "{}"}, "does not understand"),
        ({"out": ""}, "does not understand"),
    ],
)
def test_any_other_answer_is_one_line_and_costs_no_other_part(repo, home, answer, said):
    if answer is not None:
        gh(home, **answer)

    parts = surveyed(repo.project)

    assert said in parts["Open PRs"]
    assert "\n" not in parts["Open PRs"]
    assert "Start" in parts["Recent commits on main"]


def test_a_slow_gh_is_given_up_on(repo, home, monkeypatch):
    monkeypatch.setattr(surveying, "GH_TIME_LIMIT", 0.2)
    StandIn(home, "gh", then="import signal; signal.pause()")

    assert "gh took more than 0.2 s" in surveyed(repo.project)["Open PRs"]


def test_an_entrys_source_adds_its_session_ledger(repo, home):
    control = Control(home, repo.root).fill()
    ended = {"duration_seconds": 8400, "team_name": "fees", "session_id": "s-6", "exit_kind": "team_deleted"}
    control.append("../sessions.ndjson", ts_end=stamp(600), **ended)
    control.append("../sessions.ndjson", ts=stamp(540), action="archive", tag="fees")
    catalog = Catalog(repo.project)

    parts = surveyed(repo.project, Assessor(catalog).glance(catalog.scan().rows[0]))

    assert parts["Session ledger"].split("\n") == [
        "- 2026-06-09 07:00 archive fees",
        "- 2026-06-09 06:00 team fees, s-6, team deleted, after 2 h",
    ]
