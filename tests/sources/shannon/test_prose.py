import pytest

from tests.support.asking import ask, findings, sections, shown, tasks
from tests.support.shannon import NAME, remember

BY_SHANNON = """
# Checkpoint: Refunds

**Checkpoint ID**: SHANNON-W2-20260609T142000
**Created**: 2026-06-09T14:20:00Z
**Type**: pre-wave

## Summary
Rows stream. The rules are in mem:ledger_rules.

## Next Actions
1. Flip the sign

## Storage
**Retention**: 30 days
**Expires**: 2026-07-09
"""


def test_its_labels_become_facts_and_are_not_repeated_as_text(repo):
    found = shown(repo, remember(repo, NAME, BY_SHANNON))
    assert (found["title"], found["saved_at"]) == ("Refunds", "2026-06-09T14:20:00+00:00")
    assert found["facts"] == {
        "Type": "pre-wave",
        "Checkpoint ID": "SHANNON-W2-20260609T142000",
        "Retention": "30 days",
        "Expires": "2026-07-09",
        "Integrity": "absent",
        "Memories": "0 of 1 restored",
    }
    assert (tasks(found), sections(found)) == ([("Flip the sign", "open")], {})


def test_it_is_restored_by_its_memorys_name_and_not_by_the_id_inside(repo):
    assert shown(repo, remember(repo, NAME, BY_SHANNON))["next_command"] == f"/shannon:restore {NAME}"


def test_its_restore_command_is_not_its_next_action(repo):
    text = f"{BY_SHANNON}\n## Restoration Command\nIn a new session:\n```\n/shannon:restore {NAME}\n```\n"
    found = shown(repo, remember(repo, NAME, text))
    assert (found["next_action"], found["next_command"]) == (None, f"/shannon:restore {NAME}")
    assert "In a new session" in sections(found)["Restoration Command"]


@pytest.mark.parametrize(("name", "commits_since"), [("session_handoff", 0), ("checkpoint_refunds", 1)])
def test_a_memory_that_each_session_overwrites_dates_from_its_last_commit(repo, name, commits_since):
    text = "# Refunds\n**Date**: 2026-05-20\n## Next steps\n- Flip the sign\n"
    repo.commit("Note where we are", {f".serena/memories/{name}.md": text, "export.py": "rows = []\n"})
    assert ask(repo, "show")["drift"]["commit_count"] == commits_since


def test_the_memories_that_it_cites_are_loaded_but_not_itself(repo):
    remember(repo, "ledger_rules", "Refunds are negative.")
    remember(repo, NAME, f'{BY_SHANNON}\nBegin with `read_memory("{NAME}")`.\n')
    assert ask(repo, "show")["memories"] == {"restored": 1, "total": 1, "missing": []}


def test_another_agents_note_needs_neither_shannon_nor_serena(repo):
    found = shown(repo, remember(repo, "session_handoff", "# Refunds\n\n## Next steps\n- Flip the sign\n"))
    assert (found["next_command"], found["facts"]) == (None, {})
    assert [finding["severity"] for finding in findings(repo, "mcp-missing")] == ["note"]


def test_a_fence_of_other_data_leaves_it_prose(repo):
    text = '# Refunds\n## Settings\n```json\n{"name": "export", "context": "nightly"}\n```\n## Next steps\n- Docs\n'
    found = shown(repo, remember(repo, NAME, text))
    assert (found["title"], found["facts"]) == ("Refunds", {})


@pytest.mark.parametrize(
    "listing",
    [
        "## Serena Memory Keys\n- ledger_rules\n- `phase_plan_shop` (the plan)\n- Read-only ones come later\n",
        "## Context\n**Memories to load:**\n1. **ledger_rules** — signs\n2. phase_plan_shop.md: phases\n",
        "## Memories\n| Key | Holds |\n|---|---|\n| `ledger_rules` | Signs |\n| phase_plan_shop | Phases |\n",
    ],
)
def test_the_memories_that_it_lists_under_a_heading_are_loaded(repo, listing):
    remember(repo, "ledger_rules", "Refunds are negative.")
    remember(repo, NAME, f"# Refunds\n{listing}## Memories to delete\n- old_notes\n## Next steps\n- flip_sign\n")
    assert ask(repo, "show")["memories"] == {"restored": 1, "total": 2, "missing": ["phase_plan_shop"]}


def test_its_wave_gives_its_progress_and_is_checked(repo):
    found = shown(repo, remember(repo, NAME, BY_SHANNON.replace("**Type**", "**Wave**: 2 of 4\n**Type**")))
    assert found["progress"]["label"] == "wave 2 of 4, 25% done"
    remember(repo, NAME, BY_SHANNON.replace("**Type**", "**Wave**: 5/4\n**Type**"))
    assert len(findings(repo, "state-invalid")) == 1
