import pytest

from bearings.model.errors import NeedsDecision
from bearings.resume.direction import require_specific, starts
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


def test_a_blocker_is_the_first_direction_only_when_the_work_is_blocked():
    saved = checkpoint(blockers=["No key"], next_action="Sign", remaining=["Ship"], next_command="/build")
    assert [start.text for start in starts(saved)] == ["Sign", "Ship", "/build"]
    assert starts(checkpoint(saved, status="blocked"))[0].text == "Clear the blocker: No key"
