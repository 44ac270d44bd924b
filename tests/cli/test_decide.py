import json

import pytest

from bearings.state import log, pending
from tests.support.entries import checkpoint
from tests.support.repo import write


@pytest.fixture
def records(bearings):
    return lambda: bearings("log", "--json").json["records"]


def test_continue_prints_the_brief_and_logs_the_choice(bearings, repo, records):
    repo.git("branch", "feature/csv")
    path = checkpoint(repo, "Export", branch="feature/csv", remaining=["Quote line breaks", "Write the header"])
    done = bearings("continue", "export", "--item", 2, "--yes")
    assert done.exit_code == 0
    assert done.stdout.startswith("## Session Continuity Context")
    assert "The old exporter is still in use" in done.stdout
    (record,) = records()
    expected = {
        "schema": 1,
        "resolution": "continued",
        "checkpoint_id": path.stem,
        "source": "checkpoint",
        "path": str(path),
        "branch": "main",
        "checkpoint_branch": "feature/csv",
        "direction": "Write the header",
        "findings": ["branch-mismatch"],
    }
    assert expected.items() <= record.items()
    assert record["at"].startswith("2026-06-09T16:")
    assert len(record["digest"]) == 64


@pytest.mark.parametrize(
    ("flags", "status", "advice"),
    [
        ((), 3, "--item 1  Quote line breaks"),
        (("--direction", "let's go", "--yes"), 3, "does not say where"),
        (("--item", 1), 3, "--yes"),
        (("--item", 9, "--yes"), 2, "1 open item"),
        (("--item", 1, "--direction", "Fix it"), 2, "not both"),
    ],
)
def test_continue_that_is_not_settled_logs_nothing(bearings, repo, records, flags, status, advice):
    checkpoint(repo, "Export", branch="feature/csv")
    done = bearings("continue", "1", *flags)
    assert (done.exit_code, done.stdout, records()) == (status, "", [])
    assert advice in done.stderr


def test_the_choice_waits_in_the_entrys_own_worktree_unless_told_here(bearings, repo, now):
    other = repo.add_worktree("pdf", "feature/pdf")
    checkpoint(other, "Totals", branch="feature/pdf")
    for flags, worktree in (((), other), (("--here",), repo)):
        answer = bearings("continue", "1", "--item", 1, "--yes", "--json", *flags).json
        assert answer["directory"] == str(worktree.root)
        waiting = pending.waiting(repo.project.key, now.timestamp())
        assert [choice.worktree for choice in waiting] == [str(worktree.root)]


@pytest.mark.parametrize("command", [("continue", "1", "--item", "1"), ("ignore", "1")])
def test_a_log_that_cannot_be_written_is_a_failure(bearings, repo, monkeypatch, tmp_path, command):
    checkpoint(repo, "Export")
    monkeypatch.setenv("XDG_STATE_HOME", str(write(tmp_path / "a-file", "")))
    done = bearings(*command)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "restore log" in done.stderr


def test_a_choice_that_cannot_be_left_waiting_is_logged_as_cancelled(bearings, repo, records):
    checkpoint(repo, "Export")
    write(pending.folder(repo.project.key), "not a folder")
    assert bearings("continue", "1", "--item", "1").exit_code == 1
    assert [record["resolution"] for record in records()] == ["continued", "cancelled"]


def test_ignore_cancels_the_waiting_choice_and_can_be_undone(bearings, repo, records, now):
    path = checkpoint(repo, "Export")
    bearings("continue", "1", "--item", 1)
    assert bearings("ignore", "1", "--json").json["resolution"] == "ignored"
    assert pending.waiting(repo.project.key, now.timestamp()) == []
    assert bearings("show").exit_code == 1
    bearings("ignore", path.stem, "--undo")
    assert bearings("show").exit_code == 0
    assert "not ignored" in bearings("ignore", path.stem, "--undo").stderr
    assert [record["resolution"] for record in records()] == ["continued", "ignored", "unignored"]


def test_an_entry_ignored_with_the_first_release_is_still_ignored(bearings, repo, request):
    stored = request.config.rootpath / "tests/fixtures/release-0.1"
    repo.write("HANDOFF.md", (stored / "ignored-handoff.md").read_bytes())
    write(log.log_path(repo.project.key), (stored / "restore.jsonl").read_bytes())
    assert bearings("list", "--json").json["checkpoints"][0]["history"] == "ignored"


def test_what_show_prints_can_be_saved_again(bearings, repo):
    checkpoint(repo, "Export")
    shown = bearings("show", "--json").json
    path = bearings("save", "Export again", "--stdin", "--risk", "Tight deadline", input=json.dumps(shown)).stdout
    saved = bearings("show", path.strip(), "--json").json["checkpoint"]
    assert (saved["title"], saved["remaining"]) == ("Export again", shown["checkpoint"]["remaining"])
    assert saved["risks"] == [*shown["checkpoint"]["risks"], "Tight deadline"]


def test_save_carries_an_entry_forward_and_needs_a_title_otherwise(bearings, repo):
    checkpoint(repo, "Export")
    name = bearings("save", "--from", "1", "--json").json["id"]
    assert bearings("show", name, "--json").json["checkpoint"]["decisions"] == ["Stream the rows"]
    assert bearings("save", "--remaining", "Ship it").exit_code == 2


def test_setup_says_what_it_changed_and_when_it_changed_nothing(bearings):
    assert "settings.local.json" in bearings("setup").stdout
    assert "Nothing was changed" in bearings("setup").stdout
    assert "settings.local.json" in bearings("setup", "--remove").stdout
    assert "Nothing to remove" in bearings("setup", "--remove").stdout
