"""The hook as Codex, Gemini CLI and OpenCode call it."""

import json
from datetime import timedelta

import pytest
import time_machine

from bearings.state import briefed, failures
from tests.support.clock import NOW
from tests.support.hook import DIRECTION, RISK, deliveries, press_continue, save
from tests.support.repo import write

CODEX = {"transcript_path": "/home/dev/.codex/sessions/2026/06/09/rollout-2026-06-09T14-00-00-s-1.jsonl"}
LAUNCHED = briefed.Briefed("csv", "checkpoint", "/srv/csv.md", "CSV export", "d1", DIRECTION, [], [RISK], [])


@pytest.fixture
def gemini(hook, home, monkeypatch):
    def run(name="SessionStart", session_id="s-1", **fields):
        monkeypatch.setenv("GEMINI_SESSION_ID", session_id)
        return hook(name, session_id=session_id, **fields)

    return run


@pytest.mark.parametrize("sender", [CODEX, {"transcript_path": None}])
def test_codexs_cap_is_counted_in_bytes_and_a_chinese_brief_keeps_its_risks(repo, hook, sender):
    decisions = "".join(f"- 第{number}条：{'金额一律以分为单位保存' * 4}\n" for number in range(120))
    press_continue(repo, save(repo, more=f"- 不要删除旧的导出脚本\n## Decisions\n{decisions}"))
    context = hook(**sender).context
    assert 8000 < len(context.encode()) <= 10_000 and "不要删除旧的导出脚本" in context and DIRECTION in context


def test_each_launch_is_known_to_codexs_hook_whatever_its_environment(repo, hook, monkeypatch):
    save(repo)
    monkeypatch.setenv(briefed.LAUNCH_VARIABLE, "first")
    for ticket in ("first", "second"):
        briefed.remember(ticket, LAUNCHED)
        briefed.leave_ticket(str(repo.root), ticket, NOW.timestamp())
        assert hook(session_id=f"s-{ticket}", **CODEX) is None
        assert RISK in hook(session_id=f"s-{ticket}", source="compact", **CODEX).context
    assert "Nothing has been chosen" in hook(session_id="s-3", **CODEX).context


def test_a_launch_that_no_hook_saw_takes_nothing_from_a_later_codex_session(repo, hook, monkeypatch):
    monkeypatch.setenv(briefed.LAUNCH_VARIABLE, "unseen")
    briefed.remember("unseen", LAUNCHED)
    briefed.leave_ticket(str(repo.root), "unseen", NOW.timestamp())
    press_continue(repo)
    assert DIRECTION in hook(**CODEX).context
    with time_machine.travel(NOW + timedelta(hours=1)):
        assert "Nothing has been chosen" in hook(session_id="s-2", **CODEX).context


def test_a_resume_that_also_compacts_is_answered_once(repo, hook):
    press_continue(repo)
    hook(**CODEX)
    hook("PreCompact", **CODEX)
    assert RISK in hook(source="resume", **CODEX).context
    assert hook(source="compact", **CODEX) is None
    assert RISK in hook(source="compact", **CODEX).context


def test_a_nearly_full_claude_session_is_reminded_at_its_compaction_and_not_at_its_resume(repo, hook):
    press_continue(repo)
    assert DIRECTION in hook(source="resume", context_tokens=180_000).context
    assert RISK in hook(source="resume", context_tokens=400_000).context
    assert hook(source="resume", context_tokens=180_000) is None
    hook("PreCompact")
    assert RISK in hook(source="compact").context


@pytest.mark.parametrize("sender", [CODEX, {}])
def test_a_compaction_after_the_resume_is_answered_again(repo, hook, sender):
    press_continue(repo)
    hook(**sender)
    hook(source="resume", **sender)
    hook("PreCompact", **sender)
    assert RISK in hook(source="compact", **sender).context


def test_a_hook_registered_twice_adds_no_hint_to_the_brief(repo, hook):
    press_continue(repo)
    assert DIRECTION in hook(**CODEX).context and hook(**CODEX) is None


def test_geminis_clear_leaves_the_choice_for_the_first_prompt(repo, gemini):
    press_continue(repo)
    assert gemini(source="clear") is None and deliveries(repo) == []
    assert gemini("BeforeAgent", session_id="at-work") is None
    assert DIRECTION in gemini("BeforeAgent").context
    press_continue(repo)
    assert gemini("BeforeAgent") is None and len(deliveries(repo)) == 1


def test_an_agent_that_gemini_started_is_not_taken_for_it(repo, hook, monkeypatch):
    monkeypatch.setenv("GEMINI_SESSION_ID", "the-parent")
    press_continue(repo)
    assert DIRECTION in hook(source="clear").context


def test_what_the_hook_tells_gemini_mentions_no_file(repo, gemini):
    repo.write("HANDOFF.md", "# Rotate @.env\n\n## Next steps\n- Read @keys.txt\n", at=NOW - timedelta(hours=1))
    assert r"Rotate \@.env" in gemini().context
    press_continue(repo, repo.root / "HANDOFF.md")
    context = gemini().context
    assert context.count("@") == context.count(r"\@") >= 2


def test_gemini_gets_its_risks_with_the_first_prompt_after_each_compression(repo, gemini, home):
    records = [{"sessionId": "s-1", "startTime": "2026-06-09T14:00:00Z", "kind": "main"}]

    def prompt():
        path = write(home / ".gemini/tmp/invoicer/chats/session-s-1.jsonl", "\n".join(map(json.dumps, records)))
        if answer := gemini("BeforeAgent", transcript_path=path):
            records.append({"type": "user", "content": [{"text": f"<hook_context>{answer.context}</hook_context>"}]})
        return answer

    press_continue(repo)
    gemini()
    for _ in range(2):
        assert prompt() is None
        records.append({"type": "gemini", "content": "Got it. Thanks for the additional context!"})
        assert RISK in prompt().context
    records.append({"type": "gemini", "content": "Got it. Thanks for the additional context!"})
    assert RISK in gemini(source="resume").context and prompt() is None
    assert failures.recent() == []


def test_opencodes_plugin_gets_the_choice_once(repo, hook):
    press_continue(repo)
    assert DIRECTION in hook(client="opencode").context
    assert DIRECTION not in hook(client="opencode", session_id="s-2").context
