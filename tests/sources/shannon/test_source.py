"""Which memories are checkpoints, and which of them is the one to restore."""

import pytest

from tests.support.asking import ask, findings, ids, problems, rows, run, shown
from tests.support.reading import only_entry
from tests.support.shannon import NAME, nested, prepare, remember

NEXT = "# Refunds\n\n## Next steps\n- Flip the sign\n"
EARLIER = "manual_checkpoint_ledger"


@pytest.mark.parametrize(
    "name",
    ["checkpoint_latest", "session_handoff", "SHANNON-W2-20260609T142000", "shannon/checkpoints/SHANNON-EMERGENCY-1"],
)
def test_a_memory_is_a_checkpoint_by_its_name_which_is_its_id(repo, name):
    remember(repo, name, NEXT)
    assert [(row["id"], row["source"]) for row in rows(repo)] == [(name, "shannon")]


@pytest.mark.parametrize("content", [nested(), "# Checkpoint: refunds\n", "# Refunds\n**Checkpoint ID**: W2\n"])
def test_a_memory_is_a_checkpoint_by_what_it_holds(repo, content):
    remember(repo, "tuesday", content)
    assert ids(repo) == ["tuesday"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("code_style", NEXT),
        ("session_cookies", "## Lifetime\n- One day\n"),
        ("current_task", "# Report\n\n## Completed\n- Everything\n"),
        ("checkpoint_log", NEXT),
        ("checkpoint_history", NEXT),
        ("restore_log_20260609", nested()),
        ("invoicer_latest_checkpoint", NAME),
        ("project_checkpoint_invoicer", NAME),
        ("logo", b"\x00\x01\x89" * 40),
    ],
)
def test_other_memories_logs_and_pointers_are_not(repo, name, content):
    remember(repo, name, content)
    assert (ids(repo), problems(repo)) == ([], {})


def test_a_sessions_notes_with_work_left_are_only_a_hint(repo):
    remember(repo, "session_2026_06_09_1500", NEXT)
    prepare(repo, timestamp="2026-06-08T10:00:00Z")
    assert ids(repo) == ["session_2026_06_09_1500", NAME]
    assert shown(repo)["id"] == NAME


def test_a_sessions_notes_with_nothing_left_are_history(repo):
    remember(repo, "session_2026_06_01", "# Report\n\n## Completed\n- Everything\n")
    assert only_entry(repo).rank.shelved == "finished"


def test_the_name_gives_the_time_where_the_text_has_none(repo):
    found = shown(repo, remember(repo, "wave_checkpoint_20260608_093000", NEXT))
    assert (found["saved_at"], found["saved_at_origin"]) == ("2026-06-08T09:30:00+00:00", "name")


@pytest.mark.parametrize(
    ("content", "reason"), [("", "empty"), ("{oops", "not valid JSON"), (b"\x1f\x8b\x00" * 40, "binary")]
)
def test_an_unreadable_checkpoint_is_listed_with_its_reason_and_hides_no_other(repo, content, reason):
    prepare(repo)
    remember(repo, EARLIER, content)
    assert ids(repo) == [NAME]
    assert reason in problems(repo)[f"{EARLIER}.md"]


@pytest.mark.parametrize("words", ["invoicer", "testing"])
def test_the_filter_finds_a_project_or_a_phase(repo, words):
    prepare(repo)
    remember(repo, EARLIER, NEXT)
    assert [row["id"] for row in ask(repo, "list", words)["checkpoints"]] == [NAME]


class TestAmongSeveral:
    @pytest.fixture(autouse=True)
    def two(self, repo):
        prepare(repo)
        remember(repo, EARLIER, nested(timestamp="2026-06-08T10:00:00Z", current_focus="Ledger"))

    def test_with_no_pointer_the_newest_by_time_is_the_default(self, repo):
        remember(repo, "wave_checkpoint_z", nested(timestamp="2026-06-01T10:00:00Z"))
        assert shown(repo)["id"] == NAME

    def test_choosing_an_older_one_warns_and_needs_confirming(self, repo):
        [warning] = findings(repo, "superseded", EARLIER)
        assert warning["fix"] == f"bearings open {NAME}"
        assert run(repo, "continue", EARLIER, "--item", "1").exit_code == 3
        assert findings(repo, "superseded", NAME) == []

    @pytest.mark.parametrize(
        ("pointer", "content"),
        [
            ("latest_checkpoint", f"{EARLIER}\n"),
            ("latest_checkpoint", f"# Latest checkpoint\n\n**Name:** `{EARLIER}`\n"),
            ("latest_checkpoint", f'"mem:{EARLIER}.md"'),
            ("shannon_latest_checkpoint", {"checkpoint_key": EARLIER, "type": "precompact"}),
            ("shannon_latest_checkpoint", f"checkpoint_key: {EARLIER}\ntype: precompact\n"),
        ],
    )
    def test_a_pointer_decides_and_opens_what_it_names(self, repo, pointer, content):
        path = remember(repo, pointer, content)
        assert (shown(repo)["id"], shown(repo, path)["id"]) == (EARLIER, EARLIER)
        assert pointer not in ids(repo)

    def test_the_restores_own_pointer_outranks_the_hooks(self, repo):
        remember(repo, "shannon_latest_checkpoint", {"checkpoint_key": NAME})
        remember(repo, "latest_checkpoint", EARLIER)
        assert shown(repo)["id"] == EARLIER

    @pytest.mark.parametrize("name", ["checkpoint_gone", "../../README"])
    def test_a_dangling_pointer_falls_back_to_the_newest_and_says_so(self, repo, name):
        remember(repo, "latest_checkpoint", name)
        assert shown(repo)["id"] == NAME
        [note] = findings(repo, "pointer-dangling")
        assert note["message"].endswith(f"“{name}”, which is missing; the newest checkpoint is used instead.")

    def test_a_dangling_pointer_gives_way_to_the_other(self, repo):
        remember(repo, "latest_checkpoint", "checkpoint_gone")
        remember(repo, "shannon_latest_checkpoint", {"checkpoint_key": EARLIER})
        assert shown(repo)["id"] == EARLIER
        assert "shannon_latest_checkpoint is followed instead" in problems(repo)["latest_checkpoint.md"]

    def test_a_pointer_to_an_unreadable_one_falls_back_and_says_so(self, repo):
        remember(repo, EARLIER, "")
        remember(repo, "latest_checkpoint", EARLIER)
        answer = ask(repo, "show")
        assert answer["checkpoint"]["id"] == NAME
        assert EARLIER in answer["passed_over"][0]
