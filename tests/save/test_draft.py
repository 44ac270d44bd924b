import json
from dataclasses import asdict

import pytest

from bearings.cli.documents.assessment import assessment as document_of
from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Carried, Content, Extra, Progress
from bearings.model.drift import Drift
from bearings.model.errors import BearingsError
from bearings.resume.findings import arranged
from bearings.save.draft import carry_forward
from bearings.save.from_json import draft_from_json
from tests.support.building import check, checkpoint, item
from tests.support.views import results, states, texts

WORDS = {
    "title": "Tax",
    "objective": "Add tax",
    "next_command": "/build",
    "next_command_reason": "one task is open",
    "progress": Progress(done=1, total=2, label="task 2 of 2"),
    "remaining": [item("remaining", "Round\n  - half up", state="in_progress", needs_person=True)],
    "validation": [check("Unit", "fail", "1 failed", "pytest")],
    "risks": ["Rates change"],
    "files": ["tax.py"],
    "extras": [Extra("Waves", "- One")],
}
ENTRY = checkpoint(
    **WORDS,
    id="old",
    source="journal",
    status="in progress",
    branch="old-branch",
    commit="abc1234",
    uncommitted=["tax.py"],
    declared=["tax.py"],
    facts={"Issue": "T-1"},
    recorded={"blockers"},
    text="All of it",
    personal_text="Feelings",
)


def carried(entry, drift=None):
    return carry_forward(arranged(Assessment(entry, drift=drift)))


def test_carrying_forward_keeps_the_words_and_drops_the_place_and_what_is_personal():
    facts = {"Issue": "T-1", "Carried from": "old"}
    more = {
        "recorded": {"blockers", "remaining", "validation", "risks"},
        "declared": ["tax.py"],
        "carried": Carried(""),
    }
    assert carried(ENTRY) == checkpoint(Content(), **WORDS, status="paused", facts=facts, **more)
    assert ENTRY.facts == {"Issue": "T-1"}


@pytest.mark.parametrize(
    ("outdated", "expected"),
    [(False, ("pass", "4 passed")), (True, ("not_run", "passed before the code changed; 4 passed"))],
)
def test_an_outdated_pass_is_not_carried_as_a_fresh_one(outdated, expected):
    entry = checkpoint(validation=[check("Unit", "pass", "4 passed"), check("Lint", "fail")])
    items = carried(entry, Drift(checks_outdated=outdated)).items
    assert [(each.check.result, each.check.detail) for each in items] == [expected, ("fail", None)]


def test_blocked_work_is_carried_as_blocked():
    assert carried(checkpoint(status="Blocked on review")).overview.status == "blocked"


@pytest.mark.parametrize("part", [lambda shown: shown, lambda shown: shown["checkpoint"]])
def test_the_json_of_show_is_taken_whole_or_as_its_checkpoint(part):
    draft = draft_from_json(json.dumps(part(document_of(Assessment(checkpoint=ENTRY))), default=asdict))
    assert (draft.title, draft.overview, draft.extras) == (ENTRY.title, ENTRY.overview, ENTRY.extras)
    assert (set(draft.items), draft.references.files) == (set(ENTRY.items), ("tax.py",))
    assert (draft.recorded, draft.location) == ({"remaining", "validation", "blockers", "risks"}, Content().location)


def test_an_empty_list_means_none_and_an_absent_or_null_one_is_not_recorded():
    draft = draft_from_json('{"risks": [], "blockers": null, "decisions": ["A"], "remaining": ["B"], "files": []}')
    assert (draft.recorded, draft.references.recorded) == ({"risks", "decisions", "remaining"}, True)


def test_what_an_agent_plainly_meant_is_taken():
    draft = draft_from_json(
        """```json
        {"summary": "two
lines", "risks": "Only one", "decisions": [2.10, "", null],
         "remaining": ["A", {"text": "B", "state": "In Progress"}, {"text": "C", "state": "done"}],
         "validation": ["Lint", {"command": "pytest", "result": "PASSED"}]}
        ```"""
    )
    assert draft.overview.summary == "two\nlines"
    assert [texts(draft, name) for name in ("risks", "decisions", "completed")] == [["Only one"], ["2.10"], ["C"]]
    assert states(draft) == [("A", "open"), ("B", "in_progress")]
    assert results(draft) == [("Lint", "unknown"), ("pytest", "pass")]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \n", "it is empty"),
        ('{"risks": [', r"not JSON \(.*line 1"),
        ("[" * 100_000, "not JSON"),
        ("[]", "holds no checkpoint"),
        ('{"checkpoint": null}', "holds no checkpoint"),
        ('{"risk": ["a"]}', "`risk` is no key.*Did you mean `risks`"),
        ('{"zzz": 1}', "The keys are: title, "),
        ('{"summary": ["a"]}', "`summary` must be a string"),
        ('{"risks": ["a", {"b": 1}]}', r"`risks\[1\]` must be a string"),
        ('{"remaining": [{"task": "a"}]}', r"`remaining\[0\].task` is no key"),
        ('{"validation": [{"check": "a", "result": "meh"}]}', r"`validation\[0\].result` is “meh”.*pass, fail"),
        ('{"progress": {"done": "x"}}', "`progress.done`"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_is_refused_with_its_place_and_the_way_out(text, complaint):
    with pytest.raises(BearingsError, match=f"^Nothing was saved. Standard input: .*{complaint}"):
        draft_from_json(text)
