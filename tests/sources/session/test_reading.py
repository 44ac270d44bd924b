"""Formats that have changed since this release."""

import pytest

from bearings.catalog.catalog import Catalog
from tests.support.asking import run
from tests.support.transcripts import Claude, Codex, Gemini, OpenCode

NEWER = {"type": "utterance", "cwd": "/", "payload": {"words": "Go"}}


def doctor_complains(repo):
    return "new format" in " ".join(run(repo, "doctor").stdout.split())


def with_newer_records(session):
    return session.message("narrator") if isinstance(session, OpenCode) else session.add(NEWER)


@pytest.mark.parametrize("agent", [Claude, Codex, Gemini, OpenCode])
class TestUnknownRecords:
    def test_among_known_ones_they_cost_only_themselves(self, repo, agent):
        with_newer_records(agent(repo.root).prompt("Go")).reply("Done").write()
        listing = Catalog(repo.project).scan()
        assert (len(listing.rows), list(listing.problems), doctor_complains(repo)) == (1, [], False)

    def test_a_session_of_nothing_else_is_a_problem_that_doctor_names(self, repo, agent):
        with_newer_records(agent(repo.root)).write()
        assert ["new format" in problem.message for problem in Catalog(repo.project).scan().problems] == [True]
        assert doctor_complains(repo)

    def test_with_only_the_prompts_understood_it_is_listed_and_doctor_says_so(self, repo, agent):
        with_newer_records(agent(repo.root).prompt("Go")).write()
        assert [row.title for row in Catalog(repo.project).scan().rows] == ["Go"]
        assert doctor_complains(repo)


def test_a_rollout_that_names_no_folder_is_no_projects_problem_but_doctor_says_so(repo):
    session = Codex(repo.root)
    session.lines = []
    session.add({"kind": "begin", "where": str(repo.root)}).write()
    assert not Catalog(repo.project).scan().problems
    assert doctor_complains(repo)
