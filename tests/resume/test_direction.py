import pytest

from bearings.model.assessment import Assessment
from bearings.model.drift import Drift, Trace
from bearings.model.errors import NeedsDecision
from bearings.resume.direction import require_specific, starts
from bearings.resume.findings import arranged
from tests.support.building import checkpoint

VAGUE = [
    *("", "  ", "...", "continue", "Continue.", "let's go", "Let’s go!", "resume and keep working", "go ahead please"),
    *("pick up where we left off", "ok 👍", "直接開始", "继续吧", "続けてください", "계속 진행해줘", "продолжай"),
]
SPECIFIC = [
    *("continue from item 2", "fix the quoting", "run tests", "/build", "writer.py", "resume the upload retries"),
    *("继续第2项", "修复登录", "テストを直して", "로그인 수정"),
]


@pytest.mark.parametrize("text", VAGUE)
def test_only_saying_go_on_is_no_direction(text):
    with pytest.raises(NeedsDecision, match="where to pick up"):
        require_specific(text)


@pytest.mark.parametrize("text", SPECIFIC)
def test_naming_something_is_a_direction(text):
    assert require_specific(f" {text} ") == text


def assessed(done=(), **fields):
    saved = checkpoint(**fields)
    traces = {item: Trace("likely_done") for item in saved.items if item.text in done}
    return arranged(Assessment(saved, drift=Drift(traces=traces)))


def offered(assessment):
    return [(start.text, start.probably_done) for start in starts(assessment)]


def test_a_blocker_is_the_first_direction_only_when_the_work_is_blocked():
    saved = {"blockers": ["No key"], "next_action": "Sign", "remaining": ["Ship"], "next_command": "/build"}
    assert [start.text for start in starts(assessed(**saved))] == ["Sign", "Ship", "/build"]
    assert starts(assessed(**saved, status="blocked"))[0].text == "Clear the blocker: No key"


@pytest.mark.parametrize(("other", "command"), [("Then /plan 10", None), ("Run `/plan 1` again", "/plan 1")])
def test_a_next_command_is_withdrawn_once_every_task_that_names_it_is_probably_done(other, command):
    found = assessed(done=["Plan it: /plan 1."], remaining=["Plan it: /plan 1.", other], next_command="/plan 1")
    assert found.next_command == command
    assert ("/plan 1" in [start.text for start in starts(found)]) == bool(command)


def test_next_and_the_first_direction_skip_what_is_probably_done():
    tasks = ["Quote line breaks", "Stream big exports"]
    found = assessed(done=tasks[:1], remaining=tasks, next_action="First quote the line breaks in writer.py")
    assert found.next_action == starts(found)[0].text == "Stream big exports"
    assert [(each.number, each.item.text) for each in found.items] == [(2, tasks[1]), (1, tasks[0])]
    assert offered(found)[-1] == ("Quote line breaks", True)


@pytest.mark.parametrize(
    ("other", "expected"),
    [("Honour Retry-After", "Honour Retry-After"), ("Expire old idempotency keys nightly", "Tie")],
)
def test_a_next_action_means_the_only_item_that_shares_a_phrase_with_it(other, expected):
    task = "Send an idempotency key from labels.py"
    found = assessed(done=[task], remaining=[task, other], next_action="Tie the attempts with an idempotency key")
    assert found.next_action.startswith(expected)


def test_work_that_is_all_probably_done_says_so_and_is_blocked_no_more():
    saved = {"status": "blocked", "blockers": ["No key"], "next_action": "Publish", "next_command": "/ship"}
    found = assessed(done=["Sign it"], remaining=["Sign it"], **saved)
    assert (found.all_done, found.is_blocked, found.next_action) == (True, False, None)
    assert offered(found) == [("/ship", True), ("Sign it", True)]
    assert [(each.code, "probably done" in each.message) for each in found.findings] == [("all-done", True)]
