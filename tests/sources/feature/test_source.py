import json

import pytest

from tests.support.reading import listing, only_entry
from tests.support.views import findings, texts

FOLDER = "docs/features/20260608-tax-lines"
STATE = {
    "schema_version": 1,
    "feature_path": FOLDER,
    "branch": "feature/tax",
    "current_stage": "design",
    "last_phase_doc": "02-design.md",
    "next_command": "/plan",
    "last_activity": "2026-06-09T11:00:00+02:00",
    "stale_reason": None,
}


def save(repo, state):
    repo.write(f"{FOLDER}/state.json", state if isinstance(state, str) else json.dumps(state))


def test_a_feature_s_stage_is_a_hint(repo):
    save(repo, STATE)
    found = only_entry(repo)
    assert (found.source, found.title, found.rank.hint, found.location.branch) == (
        "feature",
        "Tax lines",
        True,
        "feature/tax",
    )
    assert (found.overview.next_command, found.overview.progress.label) == ("/plan", "stage 3 of 7: design")
    assert (found.saved.at.isoformat(), found.references.declared) == (
        STATE["last_activity"],
        (f"{FOLDER}/02-design.md",),
    )
    assert not found.findings and not found.problems
    assert not found.records("remaining") and not found.records("decisions")


def test_an_empty_branch_is_none(repo):
    save(repo, STATE | {"branch": ""})
    found = only_entry(repo)
    assert (found.location.branch, findings(found)) == (None, {})


def test_a_shipped_feature_is_history(repo):
    save(repo, STATE | {"current_stage": "ship", "last_phase_doc": "05-ship.md", "next_command": None})
    assert [row.history for row in listing(repo).rows] == ["finished"]


def test_a_stale_feature_is_history_with_its_reason(repo):
    save(repo, STATE | {"stale_reason": "the spec changed"})
    found = only_entry(repo)
    assert (found.rank.shelved, texts(found, "risks")) == ("archived", ["Marked stale: the spec changed"])


@pytest.mark.parametrize(
    ("state", "fault"),
    [
        ({key: value for key, value in STATE.items() if key != "branch"}, "`branch` is missing"),
        (STATE | {"owner": "dev"}, "`owner` is not one of its keys"),
        (STATE | {"branch": ["a"]}, "`branch` is not text"),
        (STATE | {"schema_version": 2}, "`schema_version` is not 1"),
        (STATE | {"feature_path": "docs/features/other"}, "not its folder"),
        (STATE | {"last_activity": "lately"}, "not a date"),
        (STATE | {"next_command": "/ship"}, "stage design does not go with"),
    ],
)
def test_a_fault_is_reported_and_costs_only_its_field(repo, state, fault):
    save(repo, state)
    found = only_entry(repo)
    assert found.overview.status == "design"
    assert fault in findings(found)["state-invalid"].message


def test_a_number_is_no_branch_and_false_is_no_stale_reason(repo):
    save(repo, STATE | {"branch": 5, "stale_reason": False})
    found = only_entry(repo)
    assert (found.location.branch, found.rank.shelved, texts(found, "risks")) == (None, None, [])
    assert list(found.problems) == ["`branch` is not text", "`stale_reason` is not text"]


@pytest.mark.parametrize("stage", [None, "", "DESIGN"])
def test_an_unknown_stage_is_reported(repo, stage):
    save(repo, STATE | {"current_stage": stage})
    assert "is not one of brainstorm, refine" in findings(only_entry(repo))["state-invalid"].message


def test_a_torn_file_is_salvaged(repo):
    save(repo, json.dumps(STATE)[:-40])
    found = only_entry(repo)
    assert (found.overview.next_command, list(findings(found))) == ("/plan", ["salvaged"])


@pytest.mark.parametrize(("text", "reason"), [("[1]", "not a JSON object"), ("", "not valid JSON")])
def test_a_file_with_no_state_is_a_problem(repo, text, reason):
    save(repo, text)
    assert reason in listing(repo).problems[0].message


def test_another_tool_s_state_is_skipped(repo):
    save(repo, {"enabled": True})
    found = listing(repo)
    assert (found.rows, found.problems, len(found.skipped)) == ([], [], 1)
