import json

import pytest
import yaml

from tests.support.asking import ask, findings, run, sections, shown, tasks
from tests.support.shannon import NAME, nested, prepare, remember

SAVED = "2026-06-09T14:20:00+00:00"


def read(repo, content, name=NAME):
    return shown(repo, remember(repo, name, content))


def texts(found):
    return [text for text, _ in tasks(found)]


def test_a_nested_one_gives_all_that_shannons_restore_shows(repo):
    found = shown(repo, prepare(repo, in_progress_files=["README.md"]))
    assert (found["title"], found["objective"], found["saved_at"]) == ("Refunds", "Refunds", SAVED)
    assert found["facts"] == {
        "Project": "invoicer",
        "Phase": "testing",
        "Wave": "2 of 4",
        "Type": "precompact",
        "Version": "4.0.0",
        "Integrity": "absent",
        "Memories": "2 of 2 restored",
    }
    assert (texts(found)[0], found["files"]) == ("Flip the sign", ["README.md"])
    assert (found["decisions"], found["risks"]) == (["Whole cents — floats drift"], ["Slow on big files"])
    assert sections(found)["Agent handoff"] == "- Active: coder\n- From modeller to coder: The tables exist"
    assert list(sections(found)) == ["Waves", "Agent handoff"]
    assert found["next_command"] == f"/shannon:restore {NAME}"


def test_a_sound_one_raises_no_warning(repo):
    prepare(repo, in_progress_files=[str(repo.root / "README.md")])
    assert [finding["code"] for finding in ask(repo, "show")["findings"]] == ["branch-unknown"]


def test_gates_and_tests_are_checks_and_one_under_way_has_not_passed(repo):
    gates = {"phase_1_gates": "passed", "phase_2_gates": "in_progress", "tests_passing": False}
    results = {check["check"]: check["result"] for check in read(repo, nested(validation_status=gates))["validation"]}
    assert results.pop("Phase 2 gates") in ("not_run", "unknown")
    assert results == {"Phase 1 gates": "pass", "Tests": "fail"}


@pytest.mark.parametrize(
    "serialise",
    [
        yaml.safe_dump,
        lambda tree: f"# Checkpoint\n\n{json.dumps(tree, indent=2)}\n",
        lambda tree: f"Saved.\n\n```json\n{json.dumps(tree)}\n```\n",
        lambda tree: f"```yaml\n{yaml.safe_dump(tree)}```",
    ],
    ids=["yaml", "under a title", "fenced json", "fenced yaml"],
)
def test_any_serialisation_reads_the_same(repo, serialise):
    plain, other = read(repo, nested()), read(repo, serialise(nested()))
    assert all(plain[key] == other[key] for key in ("title", "saved_at", "facts", "remaining", "decisions", "progress"))


def test_the_prose_around_a_fence_is_kept(repo):
    found = read(repo, f"# Checkpoint\n```json\n{json.dumps(nested())}\n```\n## Blockers\n- No ledger\n")
    assert (found["objective"], found["blockers"]) == ("Refunds", ["No ledger"])


def test_the_flat_shape(repo):
    text = """
        checkpoint_timestamp: 2026-06-09T14:20:00Z
        project_name: invoicer
        current_focus: Refunds
        in_progress_tasks: [Flip the sign]
        pending_tasks: [Docs]
        blocked_tasks: [Mail]
        technical_debt: [No paging]
        next_action: Open the writer
        continuation_context: Rows stream
        completed_waves:
          - {wave_name: Ledger, agents_used: [modeller], results_memory_key: wave_1_done}
    """
    found = read(repo, text)
    assert (found["saved_at"], found["summary"], found["next_action"]) == (SAVED, "Rows stream", "Open the writer")
    assert tasks(found) == [("Flip the sign", "in_progress"), ("Docs", "open")]
    assert (found["blockers"], found["risks"]) == (["Mail"], ["No paging"])
    assert found["completed"] == ["Ledger — agents: modeller; results in wave_1_done"]


def test_the_hooks_shape_with_its_doubled_zone(repo):
    tree = {
        "checkpoint_type": "auto_precompact",
        "timestamp": "2026-06-09T14:20:00+00:00Z",
        "project_context": {"north_star_goal": "Invoices", "project_name": "invoicer", "current_focus": "Refunds"},
        "phase_state": {"current_phase": 3, "phase_name": "Build", "phase_progress": "60%"},
        "todo_state": {"active_todos": ["Flip the sign"], "completed_todos": "Header", "blocked_todos": []},
        "decisions_made": ["Whole cents"],
        "next_steps": "Docs",
    }
    found = read(repo, tree)
    assert (found["saved_at"], found["objective"], found["summary"]) == (SAVED, "Invoices", "Refunds")
    assert (found["status"], texts(found), found["completed"]) == ("Build", ["Flip the sign", "Docs"], ["Header"])
    assert "60%" in run(repo, "show").stdout


def test_the_preservation_shape(repo):
    tree = {
        "checkpoint_id": "SHANNON-W2-20260609T142000",
        "type": "wave-checkpoint",
        "label": "Before the export",
        "context": {"user_intent": "Refunds", "conversation_summary": "Rows stream", "current_phase": "Build"},
        "project": {"name": "invoicer", "root_path": str(repo.root)},
        "tasks": {"completed": 3, "blocked": 1},
        "files": {"modified_files": [{"path": "src/export.py", "change_summary": "Streams now"}]},
        "tests": {"total_tests": 9, "passed": 8, "failed": 1},
        "restoration_hints": {"next_actions": ["Flip the sign"]},
    }
    found = read(repo, tree)
    assert (found["title"], found["objective"], found["summary"]) == ("Before the export", "Refunds", "Rows stream")
    assert (found["working_dir"], found["files"], found["completed"]) == (str(repo.root), ["src/export.py"], [])
    assert [(check["result"], check["detail"]) for check in found["validation"]] == [
        ("fail", "8 of 9 passed, 1 failed")
    ]
    assert found["blockers"] == ["Tasks blocked: 1; the checkpoint does not say which"]
    assert "Streams now" in run(repo, "show").stdout


def test_the_withdrawn_draft(repo):
    context = {
        "skill_execution_state": {"completed_steps": ["Header"], "pending_steps": ["Docs"]},
        "execution_state": {"current_focus": "Refunds", "files_created": ["src/export.py"]},
        "todo_state": {"active_todos": [{"content": "Flip the sign", "status": "in_progress"}]},
    }
    metadata = {"git_branch": "csv", "git_commit": "7c41e0b", "user_project_path": str(repo.root)}
    found = read(repo, {"checkpoint_id": "X-1", "metadata": metadata, "context": context})
    assert (found["branch"], found["commit"], found["working_dir"]) == ("csv", "7c41e0b", str(repo.root))
    assert tasks(found) == [("Flip the sign", "in_progress"), ("Docs", "open")]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (
            {
                "end_time": SAVED,
                "completed_today": ["Header"],
                "pending_tomorrow": ["Docs"],
                "important_notes": ["Slow"],
            },
            {"saved_at": SAVED, "completed": ["Header"], "risks": ["Slow"]},
        ),
        (
            {"name": "Before tax", "state": "Rows stream", "serena_keys": []},
            {"title": "Before tax", "summary": "Rows stream"},
        ),
        (
            {"about_to_spawn": "Three coders", "current_context": "Ready"},
            {"objective": "Three coders", "summary": "Ready"},
        ),
        (
            {"completed": ["Header"], "in_progress": ["Sign"], "blockers": ["No ledger"], "context": "Rows stream"},
            {
                "remaining": [{"text": "Sign", "state": "in_progress"}],
                "blockers": ["No ledger"],
                "summary": "Rows stream",
            },
        ),
    ],
    ids=["end of session", "manual", "before a wave", "an area's"],
)
def test_the_small_shapes(repo, tree, expected):
    found = read(repo, tree)
    assert {key: found[key] for key in expected} == expected


def test_a_wrong_type_costs_only_its_field_and_is_reported(repo):
    prepare(repo, current_wave="soon", pending_tasks="Flip the sign", wave_context=[], timestamp="last night")
    answer = ask(repo, "show")
    assert (texts(answer["checkpoint"]), answer["checkpoint"]["progress"]) == (["Flip the sign"], None)
    reported = " ".join(problem["message"] for problem in answer["problems"])
    assert "last night" in reported
    assert "soon" in reported


def test_a_truncated_one_is_salvaged_and_what_was_lost_is_named(repo):
    path = prepare(repo)
    path.write_text(path.read_text().partition('"pending_tasks"')[0] + '"pending_tasks": ["Flip the')
    answer = ask(repo, "show")
    assert (answer["checkpoint"]["facts"]["Wave"], answer["memories"]["restored"]) == ("2 of 4", 2)
    [finding] = findings(repo, "salvaged")
    assert all(key in finding["message"] for key in ("active_work.pending_tasks", "wave_context", "key_decisions"))
    assert "project_state" not in finding["message"]


def test_an_unknown_phase_is_invalid(repo):
    prepare(repo, active_phase="dreaming")
    assert "“dreaming”" in findings(repo, "state-invalid")[0]["message"]


def test_a_file_in_progress_that_is_gone_is_reported(repo):
    prepare(repo, in_progress_files=["src/export.py"])
    assert "src/export.py" in json.dumps(findings(repo, "file-missing"))


def test_another_projects_checkpoint_is_reported(repo):
    prepare(repo, project_id="webshop")
    assert "webshop" in findings(repo, "other-project")[0]["message"]


def test_an_object_of_the_wrong_type_is_reported(repo):
    prepare(repo, agent_context="coder")
    assert "`agent_context` should be an object" in ask(repo, "show")["problems"][0]["message"]


def test_memories_may_be_listed_in_groups(repo):
    prepare(repo, serena_memory_keys={"critical": ["spec_analysis_invoicer", "phase_plan_invoicer"], "more": ["todo"]})
    assert ask(repo, "show")["memories"] == {"restored": 2, "total": 3, "missing": ["todo"]}


def test_servers_may_be_listed_with_their_state(repo):
    prepare(repo, mcps={"serena": "connected", "context7": "available", "puppeteer": "not_available"})
    assert [finding["message"].split()[3] for finding in findings(repo, "mcp-missing")] == ["context7,"]


@pytest.mark.parametrize(
    ("fence", "dump"), [("json", lambda tree: json.dumps(tree, indent=1)), ("yaml", yaml.safe_dump)]
)
def test_items_know_their_lines_inside_a_fence_and_after_it(repo, fence, dump):
    text = f"# Checkpoint\n\nSaved.\n```{fence}\n{dump(nested())}\n```\n## Blockers\n- No ledger\n"
    items = ask(repo, "show", remember(repo, NAME, text))["items"]
    lines = {item["text"].partition(" —")[0]: text.split("\n")[item["line"] - 1] for item in items}
    for words in ("Flip the sign", "Whole cents", "Slow on big files", "No ledger"):
        assert words in lines[words]
    assert "tests_passing" in lines["Tests"]
    assert "Wave 3: Mail" in lines
