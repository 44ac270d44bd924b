import time
from pathlib import Path

import pytest

from tests.support.asking import ask, findings, run, shown, tasks
from tests.support.journal import LISTS, add_entry, handoff

SECRET = "I dread this codebase"


@pytest.fixture
def read(repo):
    return lambda body, **options: shown(repo, add_entry(repo.root / ".private-journal", body, **options))


def test_every_element_has_its_place(repo, read):
    found = read(handoff(repo.root / "src", "feat/csv", "Rows — and refunds", f"Worktree: {repo.root}\nIssue: INV-42"))
    assert found["id"] == "2026-06-09/15-00-00-000417"
    assert (found["title"], found["objective"], found["branch"]) == ("Rows — and refunds",) * 2 + ("feat/csv",)
    assert (found["working_dir"], found["worktree"]) == (str(repo.root / "src"), str(repo.root))
    assert (found["completed"], tasks(found)) == (["Header line"], [("Export refunds", "open")])
    assert (found["decisions"], found["files"]) == (["Totals are whole cents"], ["README.md"])
    assert (found["facts"], found["next_command"]) == ({"Issue": "INV-42"}, f"resume {found['id']}")
    assert found["unrecorded"] == ["validation", "blockers", "risks"]
    assert found["sections"] == []


def test_the_issue_is_in_the_summary_the_brief_and_the_filter(repo, read):
    read(handoff(repo.root, lines="Issue: INV-42"))
    assert "INV-42" in run(repo, "show").stdout
    assert "INV-42" in run(repo, "show", "--brief").stdout
    assert ask(repo, "list", "inv-42")["total"] == 1


def test_a_mismatch_warns_and_gives_the_command(repo, read):
    repo.git("branch", "feat/csv")
    read(handoff(repo.root, "feat/csv"))
    assert [finding["fix"] for finding in findings(repo, "branch-mismatch")] == ["git switch feat/csv"]


@pytest.mark.parametrize(
    ("marker", "branch", "title"),
    [
        ("Session Handoff: (no branch) — Loose files", None, "Loose files"),
        ("**Session Handoff:** fix/tax - Rounding", "fix/tax", "Rounding"),
        ("## Session Handoff: fix/tax—Rounding", "fix/tax", "Rounding"),
        ("Session Handoff: fix/tax", "fix/tax", "Handoff on fix/tax"),
        ("Session Handoff: rounding the tax", None, "rounding the tax"),
    ],
)
def test_the_marker_is_read_however_it_is_spelt(read, marker, branch, title):
    found = read(f"## Project Notes\n\n{marker}\n{LISTS}")
    assert (found["branch"], found["title"]) == (branch, title)


def test_an_unescaped_description_breaks_nothing(repo, read):
    keys = 'session_handoff: true\nbranch: fix/0123\ndescription: "The "total" in C:\\new"\n'
    found = read(handoff(repo.root, "fix/0123", 'The "total" in C:\\new'), keys=keys)
    assert (found["title"], found["branch"]) == ('The "total" in C:\\new', "fix/0123")
    assert found["saved_at"] == "2026-06-09T15:00:00+00:00"


def test_the_front_matter_alone_can_mark_a_handoff(read):
    found = read(f"## Project Notes\n{LISTS}", keys='session_handoff: true\nbranch: pdf\ndescription: "Fonts"\n')
    assert (found["title"], found["branch"]) == ("Fonts", "pdf")


def test_the_time_is_the_timestamps_and_never_the_ids(repo):
    text = f"---\ntimestamp: 1780957800000\n---\n{handoff(repo.root)}"
    found = shown(repo, repo.write(".private-journal/2026-06-09/00-30-00-000001.md", text))
    assert found["saved_at"] == "2026-06-08T22:30:00+00:00"


def test_with_no_front_matter_the_id_gives_the_local_time(repo, monkeypatch):
    monkeypatch.setenv("TZ", "CET-2")
    time.tzset()
    path = repo.write(".private-journal/2026-06-09/09-30-00-0000017.md", f"# 9:30:00 AM\n\n{handoff(repo.root)}")
    found = shown(repo, path)
    assert (found["saved_at"], found["saved_at_origin"]) == ("2026-06-09T09:30:00+02:00", "name")
    assert found["title"] == "CSV export"


@pytest.mark.parametrize(
    "layout",
    [
        "## Feelings\n\n{secret}\n\n{handoff}",
        "{handoff}\n## Reflections\n\n{secret}\n\n## Next steps\n- {secret}\n",
        "{handoff}\n## User Context\n{secret}\n## Technical Insights\n{secret}\n## World Knowledge\n{secret}\n",
        "{handoff}\n## Observations\n{secret}\n",
        "## Feelings\n\n{secret}\n\n{bare}",
        '## Feelings\n\n{secret}</parameter>\n<parameter name="project_notes">{bare}</parameter>\n'
        '<parameter name="user_context">{secret}',
    ],
    ids=["before", "after", "three more", "observations", "leaked", "leaked with tags"],
)
def test_personal_sections_reach_no_output_and_no_search(repo, read, layout):
    text = handoff(repo.root)
    found = read(layout.format(secret=SECRET, handoff=text, bare=text.removeprefix("## Project Notes\n\n")))
    assert (found["title"], tasks(found)) == ("CSV export", [("Export refunds", "open")])
    outputs = [run(repo, "show", *flag).output for flag in ([], ["--json"], ["--full"], ["--brief"])]
    outputs.append(run(repo, "continue", found["id"], "--item", "1", "--yes").output)
    assert all("Export refunds" in output and SECRET not in output for output in outputs)
    assert ask(repo, "list", "dread")["total"] == 0


def test_the_handoffs_other_headings_are_kept(repo, read):
    found = read(handoff(repo.root) + "## Blockers\n- No ledger\n## Benchmarks\n9,000 rows a second\n")
    assert found["blockers"] == ["No ledger"]
    assert found["sections"] == [{"title": "Benchmarks", "text": "9,000 rows a second"}]


@pytest.mark.parametrize(
    ("heading", "keys", "is_hidden"),
    [
        ("Observations", "session_handoff: true\n", False),
        ("Observations", "", True),
        ("Technical Insights", "repo_slug: invoicer\n", True),
    ],
)
def test_a_heading_in_mid_handoff_hides_nothing_after_it(repo, read, heading, keys, is_hidden):
    found = read(handoff(repo.root).replace("## Remaining", f"## {heading}\n{SECRET}\n## Remaining"), keys=keys)
    assert (tasks(found), found["decisions"]) == ([("Export refunds", "open")], ["Totals are whole cents"])
    assert (SECRET not in run(repo, "show", "--full").output) == is_hidden


def test_a_personal_sections_own_decisions_stay_hidden(repo, read):
    found = read(f"{handoff(repo.root)}## Reflections\nWell\n## Decisions\n- {SECRET}\n")
    assert found["decisions"] == ["Totals are whole cents"]


def test_items_know_their_lines_below_a_personal_section(repo, read):
    lines = Path(read(f"## Feelings\n\n{SECRET}\n\n{handoff(repo.root)}")["path"]).read_text().split("\n")
    items = ask(repo, "show")["items"]
    assert len(items) == 3 and all(item["text"] in lines[item["line"] - 1] for item in items)


def test_the_line_that_the_skill_prints_opens_the_entry(repo, read):
    older = read(handoff(repo.root), hours_ago=5)["id"]
    read(handoff(repo.root))
    assert shown(repo, f"resume {older} 繼續 main 的 CSV export (worktree: {repo.root})")["id"] == older
