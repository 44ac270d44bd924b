"""The hook's protocol, as Claude Code speaks it."""

import io
import json
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import pytest
import time_machine

from bearings.catalog.catalog import Catalog
from bearings.cli.hook import run_hook
from bearings.restore import resolve
from bearings.restore.assess import Assessor
from bearings.restore.fitting import HOOK_LIMIT, units
from bearings.sources.claude_home import config_dir, folder_name
from bearings.state import failures, log, pending, snapshots
from bearings.state.folders import state_home
from tests.support.clock import NOW
from tests.support.repo import write
from tests.support.transcripts import Claude

DIRECTION = "Start with the quoting rules"
RISK = "Keep legacy_export.py until March"
RULE = "Never force-push to main."
ENTRY = ".claude/checkpoints/20260609-150000-csv-export.md"
HOOK = [sys.executable, "-m", "bearings", "hook"]


class Answer(NamedTuple):
    context: str
    notice: str


@pytest.fixture
def raw(capfd, monkeypatch):
    def run(stdin, *argv):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert run_hook(argv) == 0
        return capfd.readouterr().out

    return run


@pytest.fixture
def hook(raw, repo):
    def run(name="SessionStart", **fields):
        if not (out := raw(event(repo, name, **fields))):
            return None
        output = json.loads(out)
        assert set(output) == {"hookSpecificOutput", "systemMessage"} and "\n" not in output["systemMessage"]
        assert output["hookSpecificOutput"]["hookEventName"] == "SessionStart"
        assert units(output["hookSpecificOutput"]["additionalContext"]) <= HOOK_LIMIT
        return Answer(output["hookSpecificOutput"]["additionalContext"], output["systemMessage"])

    return run


def event(repo, name="SessionStart", **fields):
    usual = {"hook_event_name": name, "session_id": "s-1", "cwd": str(repo.root), "source": "startup"}
    return json.dumps({**usual, **fields}, default=str).encode()


def save(repo, branch="main", more=""):
    head = f"---\nstatus: paused\nbranch: {branch}\ntimestamp: 2026-06-09T15:00:00Z\n---\n"
    return repo.write(ENTRY, f"{head}## Remaining Work\n- Mend `README.md`\n## Handoff Risks\n- {RISK}\n{more}")


def press_continue(repo, path=None, **options):
    catalog = Catalog(repo.project)
    resolve.proceed(repo.project, Assessor(catalog).assess(catalog.open_path(path or save(repo))), DIRECTION, **options)


def keep_a_rule(repo):
    memory = config_dir() / "projects" / folder_name(str(repo.root)) / "memory"
    write(memory / "MEMORY.md", "- [Pushing](feedback_push.md)\n")
    write(memory / "feedback_push.md", f"---\ntype: feedback\n---\n{RULE}\n")


def work(repo, session="s-1", goal="Stream the export"):
    return Claude(repo.root, session).prompt(goal).task("1", "Cover credit notes").edit("src/quoting.py").write()


def deliveries(repo):
    return [record for record in log.read(repo.project.key).records if record["resolution"] == "delivered"]


@pytest.mark.parametrize("source", ["startup", "clear", "resume", "fork"])
def test_the_next_session_gets_the_choice_and_later_ones_do_not(repo, hook, source):
    keep_a_rule(repo)
    press_continue(repo)
    first = hook(source=source)
    assert all(text in first.context for text in (DIRECTION, RISK, RULE)) and DIRECTION in first.notice
    later = hook(session_id="s-2")
    assert DIRECTION not in later.context and RISK not in later.context
    assert [(record["session_id"], record["direction"]) for record in deliveries(repo)] == [("s-1", DIRECTION)]
    assert failures.recent() == []


def test_a_compaction_is_no_new_session_and_takes_no_choice(repo, hook):
    press_continue(repo)
    assert hook(source="compact") is None
    assert DIRECTION in hook(session_id="s-2").context


@pytest.mark.parametrize("here", [False, True])
def test_the_choice_goes_to_the_entrys_own_worktree_unless_the_person_says_here(repo, hook, here):
    other = repo.add_worktree("csv", "feature/csv")
    press_continue(repo, save(other, "feature/csv"), here=here)
    chosen, passed = (repo, other) if here else (other, repo)
    assert DIRECTION not in hook(cwd=passed.root).context
    (chosen.root / "src").mkdir()
    context = hook(cwd=chosen.root / "src").context
    assert DIRECTION in context and f"- Directory: `{chosen.root}" in context
    assert ("branch-mismatch" in context) == here


def test_a_control_folder_stands_for_its_repository(repo, hook, home):
    control = write(home / "agent-control/billing/.project-path", f"{repo.root}\n").parent
    press_continue(repo)
    assert DIRECTION in hook(cwd=control).context


def test_the_entry_is_checked_against_the_repository_again(repo, hook):
    press_continue(repo)
    repo.commit("Rewrite the README", {"README.md": "# Billing\n"})
    answer = hook()
    assert "Rewrite the README" in answer.context and "files-changed" in answer.notice
    assert "files-changed" in deliveries(repo)[0]["findings"]


def test_an_entry_edited_since_the_choice_is_given_as_it_is_now_and_says_so(repo, hook):
    press_continue(repo)
    save(repo, more="- A later risk\n")
    answer = hook()
    assert "A later risk" in answer.context and "edited after" in answer.context and "entry-changed" in answer.notice


@pytest.mark.parametrize("spoil", [os.unlink, lambda path: path.write_bytes(b"\0\1\2" * 99)])
def test_without_its_entry_the_direction_comes_with_a_warning(repo, hook, spoil):
    keep_a_rule(repo)
    press_continue(repo)
    spoil(repo.root / ENTRY)
    answer = hook()
    assert DIRECTION in answer.context and RULE in answer.context and "entry-gone" in answer.notice
    assert "Not recorded" not in answer.context


def test_a_choice_lapses_after_a_day(repo, hook):
    press_continue(repo)
    with time_machine.travel(NOW + timedelta(hours=25)):
        assert DIRECTION not in hook().context


def test_a_log_that_cannot_be_written_is_reported_and_the_brief_goes_out_once(repo, hook):
    press_continue(repo)
    log.log_path(repo.project.key).unlink()
    log.log_path(repo.project.key).mkdir()
    assert DIRECTION in hook().context
    assert "cannot write the restore log" in failures.recent()[0]
    assert DIRECTION not in hook(session_id="s-2").context


@pytest.mark.parametrize(("saving", "source"), [("PreCompact", "compact"), ("SessionEnd", "resume")])
def test_a_session_gets_its_own_snapshot_back_and_no_other(repo, hook, saving, source):
    assert hook(saving, transcript_path=work(repo)) is None
    hook(saving, session_id="s-2", transcript_path=work(repo, "s-2", "Another matter"))
    context = hook(source=source).context
    assert all(text in context for text in ("Stream the export", "Cover credit notes", "src/quoting.py"))
    assert "Another matter" not in context and "Direction" not in context
    assert [record["session_id"] for record in deliveries(repo)] == ["s-1"]
    assert hook(source=source, session_id="s-3") is None


@pytest.mark.parametrize("days", [0, 30])
def test_a_resumed_session_is_given_the_same_words_whenever_it_asks(repo, hook, days):
    hook("SessionEnd", transcript_path=work(repo))
    with time_machine.travel(NOW + timedelta(days=days, hours=1)):
        first = hook(source="resume")
    with time_machine.travel(NOW + timedelta(days=days + 2)):
        assert hook(source="resume") == first


def test_outside_git_a_snapshot_follows_the_session_not_its_last_cd(repo, hook, tmp_path, monkeypatch):
    plain = write(tmp_path / "notes/deep/todo.txt", "").parents[1]
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(plain))
    hook(
        "SessionEnd",
        cwd=plain / "deep",
        transcript_path=Claude(plain, "s-1").prompt("Sort the notes").reply("Yes").write(),
    )
    assert "Sort the notes" in hook(source="resume", cwd=plain).context


def test_a_session_that_began_from_a_brief_is_reminded_of_it_with_its_snapshot(repo, hook):
    keep_a_rule(repo)
    press_continue(repo)
    hook()
    (repo.root / ENTRY).unlink()
    hook("PreCompact", transcript_path=work(repo))
    own, _, first = hook(source="compact").context.partition("## From the brief that began this session")
    assert "src/quoting.py" in own and RISK not in own
    assert all(text in first for text in (RISK, RULE, f"it may be done by now:\n> {DIRECTION}"))


def test_a_damaged_snapshot_is_reported_and_the_reminder_still_comes(repo, hook):
    press_continue(repo)
    hook()
    write(snapshots.path_for(repo.project.key, "s-1"), '{"schema": 1, "ses')
    assert RISK in hook(source="compact").context
    assert "damaged" in failures.recent()[0]


def test_an_empty_session_saves_nothing(repo, hook):
    hook("SessionEnd", transcript_path=Claude(repo.root, "s-1").title("Nothing yet").write())
    hook("SessionEnd", transcript_path=repo.root / "never-written.jsonl")
    assert snapshots.newest(repo.project.key) is None and failures.recent() == []


def test_any_other_start_gets_one_line_at_most_and_nothing_is_picked(repo, hook):
    assert hook() is None
    save(repo)
    answer = hook()
    assert "something to resume" in answer.notice and "\n" not in answer.context and RISK not in answer.context
    assert log.read(repo.project.key).records == []


def test_after_clear_the_hint_is_the_session_just_ended(repo, hook):
    save(repo)
    hook("SessionEnd", reason="clear", transcript_path=work(repo))
    answer = hook(source="clear", session_id="s-2")
    assert "Stream the export" in answer.notice and "bearings open s-1" in answer.notice
    assert "\n" not in answer.context and "credit notes" not in answer.context
    with time_machine.travel(NOW + timedelta(hours=1)):
        assert "Stream the export" not in hook(source="clear", session_id="s-3").notice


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


class TestAsAProcess:
    @pytest.fixture
    def now(self):
        """The real clock, which is the only one that another process has."""

    def test_of_sessions_that_start_at_once_one_takes_the_choice(self, repo):
        press_continue(repo)
        hooks = [subprocess.Popen(HOOK, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
        for number, running in enumerate(hooks):
            running.stdin.write(event(repo, session_id=f"s-{number}"))
        for running in hooks:
            running.stdin.close()
        assert sorted(DIRECTION.encode() in running.stdout.read() for running in hooks) == [False, False, True]
        assert [running.wait() for running in hooks] == [0, 0, 0] and len(deliveries(repo)) == 1

    def test_a_closed_pipe_is_no_delivery(self, repo, hook):
        press_continue(repo)
        running = subprocess.Popen(HOOK, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        running.stdout.close()
        running.stdin.write(event(repo))
        running.stdin.close()
        assert running.wait() == 0
        assert deliveries(repo) == [] and "Broken pipe" in failures.recent()[0]
        assert DIRECTION in hook().context

    def test_with_no_state_folder_a_usage_error_still_exits_0(self):
        write(state_home(), "in the way")
        done = subprocess.run([*HOOK, "--bogus"], input=b"", capture_output=True)
        assert (done.returncode, done.stdout) == (0, b"") and done.stderr.startswith(b"bearings hook: Unknown")

    @pytest.mark.parametrize("source", ["startup", "resume"])
    def test_with_nothing_to_deliver_nothing_slow_is_imported(self, repo, hook, source):
        repo.write(
            "HANDOFF.md", "# CSV export\n\n## Next steps\n- Quote fields\n", at=datetime.now(UTC) - timedelta(hours=1)
        )
        hook(source=source)
        timed = [sys.executable, "-X", "importtime", *HOOK[1:]]
        done = subprocess.run(timed, input=event(repo, source=source), capture_output=True)
        imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
        assert "bearings.restore.hook" in imported and failures.recent() == []
        assert (b"something to resume" in done.stdout) == (source == "startup")
        assert not imported & {"pydantic", "git", "click", "yaml", "markdown_it", "rich", "textual", "rapidfuzz"}
