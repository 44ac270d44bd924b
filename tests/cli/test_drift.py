"""Drift from end to end: each tool's own file, in a real repository, through the commands."""

import json
from datetime import timedelta

import pytest

from tests.support.drift import AFTER, BEFORE, SAVED, edit, seed

WRITER = "src/writer.py"
TIME = SAVED.isoformat()


def checkpoint(repo):
    head = f"status: paused\nbranch: csv\ntimestamp: {TIME}\ncurrent_objective: CSV\nnext_command: /build"
    body = f"## Validation State\nnone\n## Remaining Work\n- Quote in `{WRITER}:12`\n## Blockers\nnone\n"
    return ".claude/checkpoints/csv.md", f"---\n{head}\n---\n{body}## Handoff Risks\nnone\n"


def gsd(repo):
    head = f"phase: 03-csv\nbranch: csv\nlast_updated: {TIME}"
    repo.write(".planning/STATE.md", "# Project State\n\nPhase: 3 of 4 (CSV)\n", SAVED)
    body = f"<remaining_work>\n- Quote in {WRITER}\n</remaining_work>\n"
    return ".planning/phases/03-csv/.continue-here.md", f"---\n{head}\n---\n{body}"


def handoff(repo):
    body = f"## Next steps\n- Finish /Users/ann/invoicer/{WRITER}:10-20\n"
    return "HANDOFF.md", f"# CSV\n\n**Date:** {SAVED.date()}\n**Branch:** csv\n\n{body}"


def memory_bank(repo):
    repo.write("memory-bank/progress.md", "# Progress\n## What works\n- Headers\n", SAVED)
    return "memory-bank/activeContext.md", f"# Active Context\nBranch: csv\n## Next Steps\n- Quote in `{WRITER}`\n"


def journal(repo):
    notes = f"Session Handoff: csv — Quoting\nWorking dir: {repo.root}\n\n## Remaining\n- Quote\n"
    text = f"---\ndate: {TIME}\n---\n\n## Project Notes\n\n{notes}## Key Files\n- {WRITER} (half done)\n"
    return f".private-journal/{SAVED:%Y-%m-%d/%H-%M-%S}-000001.md", text


def shannon(repo):
    record = {
        "metadata": {"timestamp": TIME, "checkpoint_type": "manual", "git_branch": "csv"},
        "project_state": {"project_id": "invoicer", "active_phase": "implementation"},
        "active_work": {"pending_tasks": ["Quote"], "in_progress_files": [f"{repo.root}/{WRITER}"]},
    }
    return f".serena/memories/SHANNON-W1-{SAVED:%Y%m%dT%H%M%S}.md", json.dumps(record)


@pytest.fixture(params=[checkpoint, gsd, handoff, memory_bank, journal, shannon])
def entry(request, repo):
    """The entry's path. It is on the branch csv, and not committed."""
    seed(repo, WRITER)
    repo.git("switch", "-c", "csv", at=BEFORE)
    edit(repo, WRITER, at=BEFORE + timedelta(hours=1))
    return repo.write(*request.param(repo), at=SAVED)


@pytest.fixture
def judged(bearings, entry):
    """The verdict, and the codes of the warnings about the repository."""

    def show():
        shown = bearings("show", entry, "--json").json
        codes = {finding["code"] for finding in shown["findings"] if finding["severity"] != "note"}
        return shown["verdict"], codes - {"branch-mismatch", "memory-missing", "mcp-missing"}

    return show


@pytest.mark.parametrize("committed", [False, True])
def test_the_verdict_follows_a_named_file_to_its_end(repo, judged, committed):
    if committed:
        repo.commit("Pause", at=SAVED)
    assert judged() == ("current", set())
    edit(repo, WRITER, version=2)
    assert judged() == ("drifted", {"files-changed"})
    repo.git("mv", WRITER, "src/rows.py")
    assert judged() == ("drifted", {"file-renamed"})
    repo.git("rm", "--force", "src/rows.py")
    assert judged() == ("stale", {"file-missing"})


def test_its_branch_is_merged_and_then_gone(repo, judged):
    repo.git("switch", "main")
    repo.git("merge", "--squash", "csv")
    repo.git("commit", "--message", "CSV export", at=AFTER)
    assert judged() == ("stale", {"branch-merged"})
    repo.git("branch", "--delete", "--force", "csv")
    verdict, codes = judged()
    assert verdict == "stale" and "branch-gone" in codes


@pytest.mark.parametrize("entry", [gsd], indirect=True)
def test_a_pause_is_stale_after_a_busy_hour_in_which_the_state_was_kept_up(repo, judged):
    repo.commit("Pause", at=SAVED)
    for number in range(1, 26):
        state = f"# Project State\n\nPhase: 3 of 4 (CSV)\nPlan: {number} of 30\n"
        repo.commit("Finish a plan", {".planning/STATE.md": state}, at=SAVED + timedelta(minutes=2 * number))
    assert judged()[0] == "stale"


def test_drift_must_be_confirmed_and_reaches_the_brief_and_the_log(repo, bearings, entry):
    edit(repo, WRITER, version=2)
    choice = ("continue", entry, "--direction", "Quote the line breaks")
    assert bearings(*choice).exit_code == 3
    brief = bearings(*choice, "--yes").stdout
    assert "- Verdict: drifted" in brief and WRITER in brief.partition("(files-changed)")[2].partition("###")[0]
    (record,) = bearings("log", "--json").json["records"]
    assert record["verdict"] == "drifted" and "files-changed" in record["findings"]
