import os
from dataclasses import replace

import pytest

from bearings.model.item import Section
from tests.support.reading import listing, only_entry, opened
from tests.support.views import extras, findings, remaining, results, texts

PATH = ".claude/checkpoints/20260609-142000-pdf-totals.md"
CURRENT = """\
---
status: paused
branch: feature/pdf
timestamp: 2026-06-09T16:20:00+02:00
current_objective: Print totals on the PDF
next_command: /build
files_modified:
  - src/pdf.py
last_commits:
  - 0123456 feat: draw the footer
---
## Summary
The footer is drawn.
## Current Objective
- Goal: Print totals on the PDF
- Stop point: the rounding
- Feature doc: `docs/features/pdf/03-plan.md`
## Git Snapshot
- Branch: feature/pdf
## Progress State
| Area | Status | Evidence |
|---|---|---|
| Footer | done | 0123456 |
| Rounding | in_progress | one case left |
## Decisions Made
- Round half up
## Validation State
| Check | Command / Evidence | Result | Notes |
|---|---|---|---|
| Layout | `pytest -k pdf` | fail | long names |
| Types | `mypy src` | not_run | |
## Remaining Work
- [x] Draw the footer
- [ ] Round the totals
## Blockers
| Blocker | Owner | Needed Decision / Action |
|---|---|---|
| No font licence | Legal | Buy one |
## Next Command
- Recommended command: `/build`
- Why: rounding is open
- Preconditions: the font is installed
## Handoff Risks
- Printers crop the margin
## Notes
- The margins are in docs/layout.md
"""
LEGACY = """\
---
status: active
branch: none
timestamp: 2026-06-09T16:20:00+02:00
files_modified: [none]
---
## Summary
页脚已完成，12 tests pass.
## Decisions Made
无
## Remaining Work
- 合计取整
## Notes
无
"""


def test_the_current_form_is_read_whole(repo):
    repo.write(PATH, CURRENT)
    found = only_entry(repo)
    assert (found.source, found.id, found.title) == ("checkpoint", "20260609-142000-pdf-totals", "PDF totals")
    assert (found.overview.status, found.location.branch, found.location.commit) == ("paused", "feature/pdf", "0123456")
    assert found.saved.at.isoformat() == "2026-06-09T16:20:00+02:00"
    assert found.overview.objective == "Print totals on the PDF"
    assert found.overview.summary == "The footer is drawn.\n\nStop point: the rounding"
    assert (found.overview.next_command, found.overview.next_command_reason) == ("/build", "rounding is open")
    assert found.overview.next_command_preconditions == "the font is installed"
    assert remaining(found) == ["Round the totals"]
    assert texts(found, "completed") == ["Footer — Evidence: 0123456", "Draw the footer"]
    assert extras(found)["Progress State"].endswith("|-|-|-|\n| Rounding | in_progress | one case left |")
    assert (found.overview.progress.done, found.overview.progress.total) == (1, 2)
    assert results(found) == [("Layout", "fail"), ("Types", "not_run")]
    assert texts(found, "blockers") == ["No font licence — Owner: Legal; Needed Decision / Action: Buy one"]
    assert (texts(found, "decisions"), texts(found, "risks")) == (["Round half up"], ["Printers crop the margin"])
    assert list(found.references.files) == ["src/pdf.py", "docs/features/pdf/03-plan.md", "docs/layout.md"]
    assert (list(found.references.uncommitted), list(found.references.declared)) == (
        ["src/pdf.py"],
        ["docs/features/pdf/03-plan.md"],
    )
    assert (found.findings, found.problems, found.recorded) == ((), (), set(Section))


SAVED_AS = {
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "its path above": lambda text: f"# {PATH}\n\n{text}",
    "blank lines above": lambda text: f" \n\n{text}",
    "in a fence": lambda text: f"```markdown\n{text}```\n",
    "first-level headings": lambda text: text.replace("\n## ", "\n# "),
    "deep headings": lambda text: text.replace("\n## ", "\n#### "),
    "capitals": lambda text: text.replace("Remaining Work", "REMAINING WORK").replace("Decisions M", "decisions m"),
    "decorated headings": lambda text: text.replace("## Remaining Work", "## 7. 📋 **Remaining Work** (2)"),
    "other bullets": lambda text: text.replace("\n- [x]", "\n* ✅").replace("\n- [ ]", "\n1. ☐"),
    "a spelt date": lambda text: text.replace("2026-06-09T16:20:00+02:00", "June 9, 2026 4:20 PM CEST"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_it_reads_the_same_however_it_was_saved(repo, way):
    def read(content):
        found = opened(repo, repo.write(PATH, content))
        items, extras = ([replace(each, line=None) for each in listed] for listed in (found.items, found.extras))
        return replace(found, items=items, extras=extras, original=None, digest="")

    assert read(SAVED_AS[way](CURRENT)) == read(CURRENT)


def test_a_guessed_encoding_is_named(repo):
    repo.write(PATH, CURRENT.replace("Printers", "Café printers").encode("cp1252"))
    found = only_entry(repo)
    assert texts(found, "risks") == ["Café printers crop the margin"]
    assert "Windows-1252" in found.problems[0]


def test_the_legacy_form_is_labelled_with_what_it_lacks(repo):
    repo.write(PATH, LEGACY)
    found = only_entry(repo)
    assert findings(found)["legacy"].evidence == ("objective", "next command", "validation", "blockers", "risks")
    assert (found.location.branch, list(found.references.uncommitted), texts(found, "decisions"), remaining(found)) == (
        None,
        [],
        [],
        ["合计取整"],
    )


def test_an_empty_section_is_not_a_lacking_one(repo):
    repo.write(PATH, f"{LEGACY}## Blockers\n无\n## Next Command\nnone\n")
    assert findings(only_entry(repo))["legacy"].evidence == ("objective", "validation", "risks")


def test_a_missing_time_comes_from_the_name(repo):
    repo.write(PATH, LEGACY.replace("timestamp", "written_by"))
    found = only_entry(repo)
    assert (found.saved.at.isoformat(), found.saved.origin) == ("2026-06-09T14:20:00+00:00", "name")


@pytest.mark.parametrize(
    ("name", "text"),
    [("friday.md", "# Tax\n## TODO\n- Round\n"), ("tax/1.yaml", "todo: [Round]"), ("a.json", '{"todo": ["Round"]}')],
)
def test_a_home_made_file_is_read_like_any_handoff(repo, name, text):
    repo.write(f".claude/checkpoints/{name}", text)
    assert remaining(only_entry(repo)) == ["Round"]


def test_an_archived_one_is_history(repo):
    repo.write(PATH.replace("checkpoints/", "checkpoints/archive/"), CURRENT)
    assert [row.history for row in listing(repo).rows] == ["archived"]


def test_bad_files_are_listed_with_their_reasons_and_hide_no_other(repo):
    folder = repo.write(PATH, CURRENT).parent
    (folder / "20260609-150000-empty.md").write_text("\n")
    (folder / "binary.md").write_bytes(bytes(range(256)) * 4)
    (folder / "large.md").write_bytes(b"a" * 3_000_000)
    (folder / "dangling.md").symlink_to("gone.md")
    (folder / "loop").symlink_to(".")
    os.mkfifo(folder / "pipe.md")
    found = listing(repo)
    reasons = {os.path.basename(problem.path): problem.message for problem in found.problems}
    assert [row.title for row in found.rows] == ["PDF totals"]
    assert reasons.keys() == {"20260609-150000-empty.md", "binary.md", "large.md", "dangling.md", "pipe.md"}
    assert "it is empty" in reasons["20260609-150000-empty.md"]
    assert "limit of 2 MB" in reasons["large.md"]


@pytest.mark.parametrize("cut_at", ["branch:", "\n---\n", "## Summary"])
def test_a_save_that_was_cut_off_before_any_content_is_reported_and_passed_over(repo, cut_at):
    good = repo.write(".claude/checkpoints/20260601-100000-earlier.md", CURRENT)
    repo.write(".claude/checkpoints/20260609-150000-cut.md", CURRENT[: CURRENT.index(cut_at) + len(cut_at)])
    found = listing(repo)
    assert [row.path for row in found.rows] == [str(good)]
    assert "cut off before any content" in found.problems[0].message
