"""Which handoffs are this project's, and how one is chosen."""

import pytest

from tests.support import gsd
from tests.support.asking import ask, findings, ids, problems, run, shown
from tests.support.journal import add_entry, handoff
from tests.support.repo import Repo, write

JOURNAL = ".private-journal"


@pytest.fixture
def theirs(tmp_path):
    """Another project of the same name."""
    return Repo.init(tmp_path.resolve() / "elsewhere" / "invoicer")


@pytest.mark.parametrize("folder", ["", "_repos/invoicer", "_repos/.git", "_repos/some-other-name"])
def test_in_the_home_journal_the_recorded_directory_decides_whatever_the_slug(repo, theirs, home, folder):
    ours = add_entry(home / JOURNAL / folder, handoff(repo.root))
    add_entry(home / JOURNAL / folder, handoff(theirs.root), hours_ago=2)
    assert ids(repo) == [ours]


@pytest.mark.parametrize("folder", ["", "api"])
def test_the_projects_own_journal_is_its_own_whatever_paths_it_records(repo, theirs, folder):
    entry = add_entry(repo.root / folder / JOURNAL, handoff(theirs.root))
    assert ids(repo) == [entry]


def test_the_variable_adds_a_root(repo, tmp_path, monkeypatch):
    entry = add_entry(tmp_path / "diary", handoff(repo.root))
    assert ids(repo) == []
    monkeypatch.setenv("PRIVATE_JOURNAL_PATH", str(tmp_path / "diary"))
    assert ids(repo) == [entry]


def test_a_worktrees_handoffs_are_the_projects(repo, home):
    other = repo.add_worktree("invoicer-pdf", "pdf")
    shared = add_entry(home / JOURNAL, handoff(other.root / "src", "pdf", lines=f"Worktree: {other.root}"))
    own = add_entry(other.root / JOURNAL, handoff(other.root, "pdf"), hours_ago=2)
    assert ids(repo) == [shared, own]
    [mismatch] = findings(repo, "worktree-mismatch", shared)
    assert mismatch["fix"] == f"cd {other.root}"


def test_the_slug_decides_when_the_recorded_paths_lead_nowhere(repo, home):
    ours = add_entry(home / JOURNAL / "_repos/invoicer", handoff("/gone/invoicer-pdf"))
    add_entry(home / JOURNAL / "_repos/shop", handoff("/gone/shop"), hours_ago=2)
    keyed = add_entry(home / JOURNAL, handoff("/gone/invoicer"), hours_ago=3, keys="repo_slug: invoicer\n")
    assert ids(repo) == [ours, keyed]


def test_a_nested_repositorys_handoff_is_not_the_projects(repo, home):
    add_entry(home / JOURNAL, handoff(Repo.init(repo.root / "theirs").root))
    assert ids(repo) == []


def test_started_in_the_home_folder_it_does_not_take_the_whole_journal_for_its_own(repo, home):
    add_entry(home / JOURNAL, handoff(repo.root))
    assert ids(Repo(home)) == []


def test_ordinary_entries_side_files_and_other_names_are_not_listed(repo):
    entry = add_entry(repo.root / JOURNAL, "## Project Notes\n\nThe parser is fiddly.\n")
    repo.write(f"{JOURNAL}/{entry}.embedding", '{"text": "Session Handoff: main — CSV"}')
    repo.write(f"{JOURNAL}/2026-06-09/notes.md", handoff(repo.root))
    assert (ids(repo), problems(repo)) == ([], {})


def test_doctor_says_why_an_entry_is_not_listed(repo, theirs, home):
    add_entry(home / JOURNAL, handoff(theirs.root))
    report = run(repo, "doctor").stdout
    assert "another project's handoff" in report
    assert "PRIVATE_JOURNAL_PATH" in report


def test_a_bad_entry_is_a_problem_only_where_it_is_surely_this_projects(repo, home):
    for root, name in ((repo.root / JOURNAL, "01"), (home / JOURNAL / "_repos/invoicer", "02"), (home / JOURNAL, "03")):
        write(root / f"2026-06-09/{name}-00-00-000000.md", b"\x00\x01\x89" * 40)
    assert sorted(problems(repo)) == ["01-00-00-000000.md", "02-00-00-000000.md"]


def test_an_empty_entry_is_a_problem(repo):
    repo.write(f"{JOURNAL}/2026-06-09/01-00-00-000000.md", "")
    assert "empty" in problems(repo)["01-00-00-000000.md"]


class TestById:
    @pytest.mark.parametrize("form", ["{}", "{}.md", "resume {}", "/kc-session-resume {}"])
    def test_it_is_opened_directly_though_gsd_has_state(self, repo, form):
        entry = add_entry(repo.root / JOURNAL, handoff(repo.root))
        repo.write(gsd.STATE, b"\x00\x01\x89" * 40)
        answer = ask(repo, "show", form.format(entry))
        assert (answer["checkpoint"]["id"], answer["problems"], answer["passed_over"]) == (entry, [], [])

    def test_of_two_files_with_one_id_the_one_with_the_handoff_is_opened(self, repo, home):
        entry = add_entry(repo.root / JOURNAL, handoff(repo.root))
        add_entry(home / JOURNAL, "## Feelings\n\nTired.\n")
        assert shown(repo, entry)["path"].startswith(str(repo.root))

    def test_another_projects_is_opened_with_a_warning(self, repo, home, tmp_path):
        entry = add_entry(home / JOURNAL, handoff(Repo.init(tmp_path.resolve() / "shop").root))
        assert len(findings(repo, "other-project", entry)) == 1

    def test_an_unknown_one_is_not_found(self, repo):
        assert run(repo, "show", "2026-06-01/10-00-00-000000").exit_code == 1

    def test_an_ordinary_entry_is_not_shown_even_by_its_path(self, repo):
        entry = add_entry(repo.root / JOURNAL, "## Feelings\n\nTired.\n\n## Next steps\n- Sleep\n")
        done = run(repo, "show", f"{JOURNAL}/{entry}.md", "--full")
        assert (done.exit_code, "Tired" in done.output) == (1, False)
        assert "ordinary journal entry" in done.stderr


class TestChoosing:
    def test_with_gsd_state_and_a_recent_handoff_the_person_chooses(self, repo):
        repo.write(gsd.STATE, gsd.state())
        add_entry(repo.root / JOURNAL, handoff(repo.root, description="Refund signs"), hours_ago=70)
        done = run(repo, "show")
        assert done.exit_code == 3
        assert "Phase 3 of 4" in done.output
        assert "Refund signs" in done.output

    def test_a_handoff_of_over_three_days_ago_does_not_rival_gsd(self, repo):
        repo.write(gsd.STATE, gsd.state())
        add_entry(repo.root / JOURNAL, handoff(repo.root), hours_ago=73)
        assert shown(repo)["source"] == "gsd"

    def test_of_several_up_to_three_are_offered_with_this_branchs_first(self, repo):
        for hours, branch in enumerate(("a", "b", "c", "main"), 1):
            add_entry(repo.root / JOURNAL, handoff(repo.root, branch, f"Topic {branch}"), hours_ago=hours)
        done = run(repo, "show")
        offered = sorted((done.output.index(f"Topic {name}"), name) for name in ("a", "b", "main"))
        assert (done.exit_code, [name for _, name in offered]) == (3, ["main", "a", "b"])
        assert "Topic c" not in done.output
