"""Whatever the hook is given, it exits 0."""

import json

import pytest

from bearings.state import failures, pending
from tests.support.clock import NOW
from tests.support.hook import DIRECTION, press_continue


@pytest.mark.parametrize("stdin", [b"", b" \n", b"{}", b'{"hook_event_name": "Stop"}', b'{"hook_event_name": [1]}'])
def test_no_event_or_an_unknown_one_is_passed_over_quietly(repo, raw, stdin, monkeypatch):
    monkeypatch.chdir(repo.root)
    press_continue(repo)
    assert (raw(stdin), failures.recent()) == ("", [])
    assert len(pending.waiting(repo.project.key, NOW.timestamp())) == 1


@pytest.mark.parametrize(
    ("stdin", "argv", "cause"),
    [
        (b'{"hook_event_name": "Sess', [], "not JSON"),
        (b"\xff\xfe\xfd", [], "not JSON"),
        (b"[" * 5000, [], "not JSON"),
        (b"[1]", [], "not a JSON object"),
        (b"{}", ["--format"], "Unknown arguments"),
        (b"{}", ["--format", "other"], "Unknown arguments"),
        (b'{"hook_event_name": "SessionStart", "cwd": "/no/such"}', [], "SessionStart in /no/such: "),
    ],
    ids=range(7),
)
def test_a_failure_prints_nothing_exits_0_and_is_kept_for_doctor(raw, stdin, argv, cause):
    assert raw(stdin, *argv) == ""
    assert cause in failures.recent()[0]


def test_fields_of_the_wrong_type_cost_only_themselves(repo, hook):
    press_continue(repo)
    assert DIRECTION in hook(session_id=7, source=None, transcript_path={}).context


@pytest.mark.parametrize("stdin", [b"", b"{", b'{"trigger": "startup"}'])
def test_foxctls_format_always_prints_its_object(repo, raw, stdin, monkeypatch):
    monkeypatch.chdir(repo.root)
    output = json.loads(raw(stdin, "--format", "foxctl"))
    assert (output["hook_output"]["decision"], output["items_restored"]) == ("approve", 0)
