"""Where GSD's files are found, and what becomes of bad ones."""

import hashlib
import os

import pytest

from tests.support import gsd
from tests.support.asking import ask, ids, problems, rows, run, shown
from tests.support.repo import Repo, write


@pytest.mark.parametrize(
    "path",
    [
        gsd.NOTE,
        ".continue-here.md",
        "api/.continue-here.md",
        "api/.planning/.continue-here.md",
        "packages/web/.planning/phases/01-shell/.continue-here.md",
        ".planning/.continue-here.md",
        ".planning/continue-here.md",
        ".planning/HANDOFF.md",
        ".planning/phases/02.1-hotfix/.continue-here-old.md",
        ".planning/phases/03-csv-export/03-HANDOFF.md",
        ".planning/spikes/004-streaming/.continue-here.md",
        ".planning/deliberations/.continue-here.md",
        ".planning/sketches/.continue-here.md",
        ".planning/quick/260609-abc-fix-typo/.continue-here.md",
        ".planning/workstreams/billing/phases/01-tax/.continue-here.md",
        ".planning/shop/workstreams/billing/phases/01-tax/.continue-here.md",
        ".gsd/continue.md",
        ".gsd/phases/01-billing/01-02-CONTINUE.md",
        ".gsd/milestones/M001/M001-CONTINUE.md",
        ".gsd/milestones/M001/slices/S01/continue.md",
        ".gsd/milestones/M001/slices/S01/S01-CONTINUE.md",
    ],
)
def test_a_note_is_listed_from_every_place_that_gsd_uses(repo, path):
    repo.write(path, gsd.note())
    assert [(row["id"], row["source"], row["history"]) for row in rows(repo)] == [(path, "gsd", None)]


@pytest.mark.parametrize(
    "path", ["plugins/Reverb/.continue-here.md", "node_modules/.planning/STATE.md", ".planning/research/STATE.md"]
)
def test_files_of_the_same_name_elsewhere_are_not_listed(repo, path):
    repo.write(path, gsd.note())
    assert rows(repo) == []


def test_a_project_that_is_kept_in_a_folder_called_plugins_has_its_note(tmp_path, now):
    repo = Repo.init(tmp_path.resolve() / "plugins" / "reverb")
    repo.write(".continue-here.md", gsd.note())
    assert [row["source"] for row in rows(repo)] == ["gsd"]


def test_a_handoff_json_at_the_top_is_gsds_only_if_it_has_gsds_keys(repo):
    repo.write("HANDOFF.json", gsd.handoff())
    assert [row["source"] for row in rows(repo)] == ["gsd"]
    repo.write("HANDOFF.json", '{"goal": "Port the parser", "next_steps": ["Lexer"]}')
    assert "gsd" not in [row["source"] for row in rows(repo)]


def test_a_shipped_milestones_note_is_history(repo):
    repo.write(".planning/milestones/v1.0-phases/03-csv-export/.continue-here.md", gsd.note())
    assert [row["history"] for row in rows(repo)] == ["archived"]


def test_each_worktree_has_its_own(repo):
    other = repo.add_worktree("invoicer-pdf", "pdf")
    repo.write(gsd.NOTE, gsd.note())
    other.write(".planning/phases/04-pdf/.continue-here.md", gsd.note(phase="04-pdf"))
    assert {row["title"] for row in rows(repo)} == {"Phase 3: csv export", "Phase 4: pdf"}


def test_a_subfolder_is_named_and_is_the_working_directory(repo):
    repo.write(f"api/{gsd.NOTE}", gsd.note())
    found = shown(repo)
    assert (found["title"], found["working_dir"]) == ("Phase 3: csv export (api)", str(repo.root / "api"))


def test_it_is_found_outside_git(tmp_path, now):
    folder = Repo(tmp_path / "plain")
    folder.write(gsd.NOTE, gsd.note())
    assert ids(folder) == [gsd.NOTE]


def test_a_note_is_opened_by_path_wherever_it_lies(repo, tmp_path):
    path = write(tmp_path / "elsewhere" / ".continue-here.md", gsd.note())
    assert (shown(repo, path)["source"], shown(repo, path)["title"]) == ("gsd", "Phase 3: csv export")


def test_gsd_2s_folder_may_be_a_link_into_the_home(repo, home):
    write(home / ".gsd/projects/ab12/milestones/M001/slices/S01/continue.md", "## Next Action\nRound the tax\n")
    (repo.root / ".gsd").symlink_to(home / ".gsd/projects/ab12")
    assert shown(repo)["next_action"] == "Round the tax"


class TestWorkstreams:
    @pytest.fixture(autouse=True)
    def two(self, repo):
        for name, time in (("billing", "2026-06-08T09:00:00Z"), ("search", gsd.PAUSED)):
            repo.write(
                f".planning/workstreams/{name}/phases/03-csv-export/.continue-here.md", gsd.note(last_updated=time)
            )

    def test_the_same_phase_of_two_is_not_the_same_work(self, repo):
        assert [(row["title"], row["history"]) for row in rows(repo)] == [
            ("Phase 3: csv export (search)", None),
            ("Phase 3: csv export (billing)", None),
        ]

    def test_the_active_one_is_the_default_and_its_command_names_it(self, repo):
        repo.write(".planning/active-workstream", "billing\n")
        found = shown(repo)
        assert (found["facts"]["Workstream"], found["next_command"]) == ("billing", "/gsd:resume-work --ws billing")

    def test_the_variable_outranks_the_pointer(self, repo, monkeypatch):
        repo.write(".planning/active-workstream", "search\n")
        assert shown(repo)["facts"]["Workstream"] == "search"
        monkeypatch.setenv("GSD_WORKSTREAM", "billing")
        assert shown(repo)["facts"]["Workstream"] == "billing"

    def test_this_terminals_choice_outranks_the_pointer(self, repo, monkeypatch, tmp_path):
        repo.write(".planning/active-workstream", "search\n")
        folder = hashlib.sha1(bytes(repo.root / ".planning")).hexdigest()[:16]
        write(tmp_path / "gsd-workstream-sessions" / folder / "term-session-id-w0t1_AB", "billing\n")
        monkeypatch.setenv("TMPDIR", str(tmp_path))
        for terminal, workstream in (("w0t1:AB", "billing"), ("w0t2:CD", "search")):
            monkeypatch.setenv("TERM_SESSION_ID", terminal)
            assert shown(repo)["facts"]["Workstream"] == workstream


@pytest.mark.parametrize("path", [".planning/STATE.md", ".planning/2026-06-09-port/STATE.md", ".planning/HANDOFF.md"])
def test_another_tools_planning_folder_is_not_gsds(repo, path):
    repo.write(".planning/2026-06-09-port/task_plan.md", "# Port\n- [ ] Lexer\n")
    repo.write(path, "# The port\n\n## Next steps\n- Lexer\n")
    assert "gsd" not in [row["source"] for row in rows(repo)]
    assert shown(repo, repo.root / path)["source"] != "gsd"


@pytest.mark.parametrize(
    ("path", "content", "reason"),
    [
        (gsd.HANDOFF, "paused, see notes", "not valid JSON"),
        (gsd.HANDOFF, "[1, 2]", "not a JSON object"),
        (gsd.HANDOFF, "[" * 100 + "]" * 100, "64 levels"),
        (gsd.STATE, "", "empty"),
        (gsd.STATE, b"\x00\x01\x02\x89" * 50, "binary"),
        (".planning/.continue-here.md", "x" * 3_000_000, "2 MB"),
    ],
    ids=["prose", "array", "deep", "empty", "binary", "oversized"],
)
def test_a_bad_file_is_listed_with_its_reason_and_hides_no_other(repo, path, content, reason):
    repo.write(gsd.NOTE, gsd.note())
    repo.write(path, content)
    assert ids(repo) == [gsd.NOTE]
    assert reason in problems(repo)[os.path.basename(path)]


def test_a_pipe_in_place_of_the_state_is_never_opened(repo):
    repo.write(gsd.NOTE, gsd.note())
    os.mkfifo(repo.root / gsd.STATE)
    assert "not a regular file" in problems(repo)["STATE.md"]


def test_doctor_names_the_places(repo):
    repo.write(gsd.NOTE, gsd.note())
    report = run(repo, "doctor").stdout
    assert ".planning" in report
    assert "GSD_STATE_DIR" in report


def test_continue_logs_the_pause_and_briefs_the_agent_with_gsds_command(repo):
    repo.write(gsd.NOTE, gsd.note())
    brief = run(repo, "continue", gsd.NOTE, "--item", "2", "--yes").stdout
    assert "/gsd:resume-work" in brief
    [record] = ask(repo, "log")["records"]
    assert (record["source"], record["checkpoint_id"]) == ("gsd", gsd.NOTE)
    assert "Describe the columns" in record["direction"]
