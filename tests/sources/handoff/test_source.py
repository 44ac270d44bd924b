import os

import pytest

from tests.support.reading import listing, only_entry, opened
from tests.support.repo import write
from tests.support.views import extras, remaining, results, states, texts

NOTE = "# Retry uploads\n\n## Done\n- The back-off\n\n## Next steps\n- Cap the retries\n"


def listed(repo):
    return sorted(os.path.relpath(row.path, repo.root) for row in listing(repo).rows)


@pytest.mark.parametrize(
    "name",
    [
        *("HANDOFF.md", "Handoff.MD", "SESSION-HANDOFF.md", "session_handover.md", ".claude/handoff.md"),
        *("docs/HANDOFF.md", "docs/handoff/HANDOFF.md", ".agents/handoffs/a.md", ".claude/handoffs/email-template.md"),
        *("CONTINUITY.md", "CONTINUITY_CLAUDE-retry.md", "thoughts/searchable/shared/handoffs/general/a.md"),
        *("thoughts/dev/handoffs/general/a.md", "memory-bank/progress.md"),
        *("SESSION_SUMMARY_2026-06-09.md", "SESSION_LOG.md", "NEXT_SESSION_PROMPT.md", "docs/HANDOFF-uploads.md"),
        *(".planning/HANDOFF.md", ".planning/handoffs/a.md", "handoff/a.md", "docs/superpowers/handoffs/a.md"),
    ],
)
def test_a_handoff_is_found_under_its_usual_names(repo, name):
    repo.write(name, NOTE)
    found = only_entry(repo)
    assert (found.source, found.id, found.title) == ("handoff", name, "Retry uploads")
    assert (texts(found, "completed"), remaining(found)) == (["The back-off"], ["Cap the retries"])


def test_the_rest_of_the_repository_is_not_searched(repo):
    for name in ("src/HANDOFF.md", "docs/agent-handoffs.md", ".claude/handoffs/node_modules/a/HANDOFF.md"):
        repo.write(name, NOTE)
    repo.write("thoughts/global/handoffs/a.md", NOTE)
    assert listed(repo) == []


def test_humanlayer_s_complete_does_not_mean_that_the_work_is(repo):
    text = """
        ---
        date: 2026-06-08T10:00:00-04:00
        git_commit: 1234567
        branch: fix/uploads
        topic: "Uploads: retry"
        status: complete
        ---
        # Handoff: ENG-7 uploads
        ## Task(s)
        Retry failed uploads; the cap is missing.
        ## Critical References
        - `docs/uploads.md`
        ## Recent changes
        - Added the back-off
        ## Learnings
        - The store answers 503 when busy
        ## Action Items & Next Steps
        1. Cap the retries
    """
    repo.write("thoughts/shared/handoffs/ENG-7/2026-06-08_10-00-00_ENG-7_uploads.md", text)
    found = only_entry(repo)
    assert (found.overview.status, found.rank.shelved, found.location.branch, found.location.commit) == (
        None,
        None,
        "fix/uploads",
        "1234567",
    )
    assert (found.overview.objective, found.overview.summary) == (
        "Uploads: retry",
        "Retry failed uploads; the cap is missing.",
    )
    assert (texts(found, "completed"), remaining(found)) == (["Added the back-off"], ["Cap the retries"])
    assert (extras(found)["Learnings"], list(found.references.reading)) == (
        "- The store answers 503 when busy",
        ["docs/uploads.md"],
    )


def test_continuous_claude_s_two_documents_are_one_handoff(repo):
    text = """
        ---
        date: 2026-06-08
        status: partial
        outcome: PARTIAL_MINUS
        ---
        goal: Uploads: retry #12
        now: Cap the retries
        test: pytest -k upload
        done_this_session:
          - task: Back-off
            files: [src/upload.py]
        blockers: []
        questions: [Is five enough?]
        decisions:
          - jitter: spreads the load
        failed: [A fixed delay]
        next: [Log each attempt]
    """
    repo.write("thoughts/shared/handoffs/uploads/2026-06-08_10-30_retry.yaml", text)
    found = only_entry(repo)
    assert (found.overview.objective, found.overview.status) == ("Uploads: retry #12", "partial")
    assert f"{found.saved.at:%F %R}" == "2026-06-08 10:30"
    assert states(found) == [*(("Cap the retries", "in_progress"), ("Log each attempt", "open"))]
    assert (results(found), list(found.references.files)) == ([("pytest -k upload", "not_run")], ["src/upload.py"])
    assert (texts(found, "decisions"), texts(found, "blockers")) == (["jitter: spreads the load"], [])
    assert texts(found, "risks") == ["Is five enough?", "A fixed delay"]
    assert "PARTIAL_MINUS" in extras(found)["Details"]


def test_a_ledger_is_read_and_known_to_be_edited_in_place(repo):
    text = """
        # Session: uploads
        Updated: 2026-06-08T10:00:00Z
        ## Goal
        Retry failed uploads.
        ## Constraints
        - No new dependency
        ## State
        - Done:
          - [x] Back-off
        - Now: [→] Cap the retries
        - Next: Log each attempt
        ## Open Questions
        - Is five enough?
        ## Working Set
        - Branch: `fix/uploads`
        - Test cmd: `pytest -k upload`
    """
    repo.write("thoughts/ledgers/CONTINUITY_CLAUDE-uploads.md", text)
    found = only_entry(repo)
    assert (found.overview.objective, found.location.branch, found.rank.edited_in_place) == (
        "Retry failed uploads.",
        "fix/uploads",
        True,
    )
    assert (texts(found, "completed"), remaining(found)) == (["Back-off"], ["Cap the retries", "Log each attempt"])
    assert (texts(found, "blockers"), texts(found, "risks")) == (["Is five enough?"], ["No new dependency"])
    assert [(item.check.command, item.check.result) for item in found.items if item.check] == [
        ("pytest -k upload", "not_run")
    ]


def test_softaworks_is_read_without_its_unfilled_parts(repo):
    text = """
        # Handoff: Retry uploads
        ## Session Metadata
        - Created: 2026-06-08 10:00:00
        - Project: /srv/invoicer
        - Branch: [no branch was found]
        ## Work Completed
        ### Decisions Made
        | Decision | Rationale |
        |---|---|
        | Jitter | Spreads the load |
        ## Pending Work
        ### Immediate Next Steps
        1. Cap the retries
        2. [TODO: another step]
        ### Blockers/Open Questions
        - [ ] [TODO: anything in the way]
        ## Context for Resuming Agent
        ### Potential Gotchas
        - The clock is mocked
    """
    repo.write(".claude/handoffs/2026-06-08-100000-retry.md", text)
    found = only_entry(repo)
    assert (found.overview.objective, found.location.working_dir, found.location.branch) == (
        "Retry uploads",
        "/srv/invoicer",
        None,
    )
    assert (remaining(found), texts(found, "decisions")) == (["Cap the retries"], ["Jitter — Spreads the load"])
    assert (texts(found, "blockers"), texts(found, "risks")) == ([], ["The clock is mocked"])


@pytest.mark.parametrize(
    ("folder", "link"),
    [(".claude/handoffs", "- **Continues from**: [it](./2026-06-07-a.md)"), ("thoughts/shared/handoffs/ENG-7", "")],
)
def test_a_later_handoff_of_a_chain_or_ticket_supersedes_the_earlier(repo, folder, link):
    repo.write(f"{folder}/2026-06-07-a.md", NOTE)
    repo.write(f"{folder}/2026-06-08-b.md", f"# Logging of uploads\n{link}\n## Next\n- Log each attempt\n")
    assert [row.history for row in listing(repo).rows] == [None, "superseded"]


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("README.md", NOTE, "by its name"),
        ("handoff-template.md", NOTE, "by its name"),
        ("a.md", "# Handoff\n## Goal\n[The goal]\n## Done\n- [What is done]\n## Next\n- [ ] {{step}}\n", "template"),
        ("a.md", "Date: [DAY]\nGoal: [AIM]\n## Done\n- [STEP]\n## Next\n- [TASK_1] - [REASON]\n", "template"),
        ("a.md", "# Handoff\n", "a stub"),
        ("a.md", "---\ndate: 2026-06-08\nbranch: main\n---\n", "a stub"),
        ("latest.md", "See 2026-06-08-retry.md", "only a pointer"),
    ],
)
def test_what_is_no_handoff_is_skipped_with_its_reason(repo, name, text, reason):
    repo.write(f".claude/handoffs/{name}", text)
    found = listing(repo)
    assert (found.rows, found.problems) == ([], [])
    assert [reason in skipped.message for skipped in found.skipped] == [True]


def test_a_file_reached_by_several_paths_is_one_entry(repo, tmp_path):
    outside = write(tmp_path / "thoughts/handoffs/general/a.md", NOTE)
    mirror = repo.root / "thoughts/searchable/shared/handoffs/general/a.md"
    mirror.parent.mkdir(parents=True)
    os.link(outside, mirror)
    (repo.root / "thoughts/shared").symlink_to(tmp_path / "thoughts")
    (repo.root / "HANDOFF.md").symlink_to("thoughts/shared/handoffs/general/a.md")
    assert len(listed(repo)) == 1


def test_a_tracked_link_is_not_followed_out_of_the_project(repo, tmp_path):
    (repo.root / "HANDOFF.md").symlink_to(write(tmp_path / "private.md", NOTE))
    repo.commit("Link")
    found = listing(repo)
    assert found.rows == []
    assert "a link that git tracks" in found.problems[0].message


def test_a_memory_bank_is_one_entry_that_each_of_its_files_opens(repo):
    paths = [
        repo.write("memory-bank/activeContext.md", "# Active Context\n## Current Focus\nUploads\n## Next\n- Cap\n"),
        repo.write("memory-bank/progress.md", "## What Works\n- Back-off\n## What's Left\n- Cap\n- Log\n"),
        repo.write("memory-bank/techContext.md", "## TODO\n- Nothing to resume\n"),
    ]
    found = only_entry(repo)
    assert (found.title, texts(found, "completed"), remaining(found)) == ("Uploads", ["Back-off"], ["Cap", "Log"])
    assert list(found.references.reading) == ["memory-bank/techContext.md"]
    assert {opened(repo, path).id for path in paths} == {"memory-bank/activeContext.md"}


@pytest.mark.parametrize(("bad", "good"), [("progress", "activeContext"), ("activeContext", "progress")])
def test_a_bad_file_in_a_memory_bank_costs_only_itself(repo, bad, good):
    repo.write(f"memory-bank/{good}.md", NOTE)
    repo.write(f"memory-bank/{bad}.md", bytes(range(256)))
    found = only_entry(repo)
    assert remaining(found) == ["Cap the retries"]
    assert f"{bad}.md: a binary file" in found.problems[0]


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", NOTE), ("a.yml", "next: [Cap the retries]"), ("a.json", '{"next": "Cap the retries"}')]
)
def test_a_file_named_by_its_path_is_read_wherever_it_lies(repo, tmp_path, name, text):
    assert remaining(opened(repo, write(tmp_path / name, text))) == ["Cap the retries"]


def test_a_project_can_name_more_globs(repo):
    for name in ("notes/a.md", "notes/old/b.md", "work/api/v2/STATUS.md", "work/other.md"):
        repo.write(name, f"{NOTE}- {name}\n")
    repo.write(".bearings.toml", 'handoffs = ["notes/", "work/**/status.md"]')
    assert listed(repo) == ["notes/a.md", "work/api/v2/STATUS.md"]


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ('["../*.md"]', "names nothing inside the project"),
        ('["/etc/*"]', "names nothing inside the project"),
        ('"notes/*.md"', "must be a list of strings"),
        ("[", "not valid TOML"),
    ],
)
def test_a_bad_setting_is_a_problem_that_hides_nothing(repo, setting, reason):
    repo.write("HANDOFF.md", NOTE)
    repo.write(".bearings.toml", f"handoffs = {setting}")
    [problem] = listing(repo).problems
    assert (listed(repo), problem.path) == (["HANDOFF.md"], str(repo.root / ".bearings.toml"))
    assert reason in problem.message


def test_a_glob_of_the_wrong_type_costs_only_itself(repo):
    repo.write("notes/a.md", NOTE)
    repo.write(".bearings.toml", 'handoffs = [7, "notes/"]')
    [problem] = listing(repo).problems
    assert (listed(repo), "`7` in `handoffs` is no glob" in problem.message) == (["notes/a.md"], True)


@pytest.mark.parametrize(
    "name",
    [
        *("SESSION_NOTES.md", "CHECKPOINT.md", "NEXT_SESSION.txt", "session-state.md", "CONTINUE_HERE.md"),
        *("whats-next.md", "claude-progress.txt", "docs/NEXT_SESSION.md", "docs/ai/HANDOFF.md", ".ai/CHECKPOINT.md"),
        *(".agent/HANDOFF.md", ".cursor/scratchpad.md", ".remember/remember.md", "docs/whats-next.md"),
        "packages/api/.claude/handoffs/latest.md",
    ],
)
def test_a_note_with_a_usual_name_is_titled_by_its_work(repo, name):
    stem = os.path.splitext(os.path.basename(name))[0].replace("_", " ").title()
    repo.write(name, NOTE.replace("Retry uploads", stem))
    found = only_entry(repo)
    assert (found.id, found.title) == (name, "Cap the retries")


MANUALS = {
    "CHECKPOINT.md": "# Checkpoints\n\n## Overview\nSaved hourly.\n\n## How to resume\n1. Load them\n2. Train\n",
    "docs/checkpoint.md": "# Saving a model\n\nLast updated: 2026-03-01\n\n## Known limitations\n- One file each\n",
    "handoff/colours.md": "# Colours\n\n## Overview\nThe brand is blue.\n",
    "docs/handoff-protocol.md": "# Passing a call on\n\n## Overview\nThe first agent hangs up.\n",
    "docs/whats-next.md": "# What's next?\n\n- Read the reference\n- Join the forum\n",
}


@pytest.mark.parametrize("name", MANUALS)
def test_a_manual_with_a_usual_name_is_listed_only_when_the_settings_name_it(repo, name):
    repo.write(name, MANUALS[name])
    assert listed(repo) == []
    assert "a manual" in listing(repo).skipped[0].cause
    assert opened(repo, str(repo.root / name)).source == "handoff"
    repo.write(".bearings.toml", f'handoffs = ["{name}"]')
    assert listed(repo) == [name]


def test_a_checkpoint_at_the_top_needs_only_its_next_steps(repo):
    repo.write("CHECKPOINT.md", "# Retry uploads\n\n## Next steps\n- Cap the retries\n")
    assert listed(repo) == ["CHECKPOINT.md"]


def test_the_project_s_name_gives_way_to_the_work_as_a_title(repo):
    repo.write("HANDOFF.md", f"# {repo.project.name} — Handoff\n## Next steps\n- Round the totals\n")
    assert only_entry(repo).title == "Round the totals"


@pytest.mark.parametrize(("heading", "rows"), [("Resuming", 0), ("Next action", 1)])
def test_a_way_to_resume_does_not_make_a_manual_a_handoff(repo, heading, rows):
    repo.write("CHECKPOINT.md", f"# Weights\nSaved each epoch.\n## {heading}\nPass `--resume` to the trainer.\n")
    assert len(listing(repo).rows) == rows
