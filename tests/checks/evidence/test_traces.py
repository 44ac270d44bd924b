"""Evidence for each item, from real repositories."""

from datetime import UTC, datetime

import pytest

from bearings.checks.drift import drift
from bearings.model.drift import Evidence
from bearings.repo.checkout import Checkout
from tests.bench.big_repo import build
from tests.support import building
from tests.support.drift import AFTER, BEFORE, SAVED, also_read_from, clone, code, edit, hours_ago, judge, save, seed
from tests.support.repo import Repo

EXPORT = "src/export.py"
QUOTE = "def quote_field(text):\n    return repr(text)\n"
PHASE = ".planning/phases/07-legends"


@pytest.fixture(autouse=True)
def start(repo):
    return seed(repo, EXPORT, "src/old.py")


def signs(repo, checkpoint):
    return [trace.since for trace in judge(repo, checkpoint).traces.values()]


def only(repo, checkpoint):
    (trace,) = judge(repo, checkpoint).traces.values()
    return trace.since, *trace.evidence


def test_a_commit_that_only_touches_its_file_is_no_more_than_that(repo):
    checkpoint = save(repo, remaining=["Quote line breaks in export.py"])
    assert only(repo, checkpoint) == ("no_sign",)
    edit(repo, EXPORT)
    last, _ = edit(repo, EXPORT, version=2), edit(repo, "src/old.py")
    assert only(repo, checkpoint) == ("touched", Evidence(f"touches {EXPORT}", last))


@pytest.mark.parametrize(
    "task", ["Create `src/dialect.py`", "**dialect.py** — the options", "Dialects\n  - Create: src/dialect.py"]
)
def test_the_file_that_it_was_to_add_is_a_sign_once_it_is_no_stub(repo, task):
    checkpoint = save(repo, remaining=[task])
    added = repo.commit("Tidy", {"src/dialect.py": "# To come\n"}, at=AFTER)
    assert signs(repo, checkpoint) == ["touched"]
    repo.write("src/dialect.py", code("dialect"))
    assert only(repo, checkpoint) == ("likely_done", Evidence("adds src/dialect.py", added))


def test_a_file_that_was_already_there_uncommitted_is_no_sign(repo):
    repo.write("src/dialect.py", code("dialect"), hours_ago(101))
    checkpoint = save(repo, remaining=["Write src/dialect.py"])
    repo.git("add", "src")
    repo.git("commit", "-m", "Keep", at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]


def test_a_new_file_that_several_tasks_share_shows_only_those_whose_words_it_has(repo):
    checkpoint = save(repo, remaining=["Add field quoting in src/cells.py", "Add gzip streams in src/cells.py"])
    repo.commit("Tidy", {"src/cells.py": QUOTE}, at=AFTER)
    assert signs(repo, checkpoint) == ["likely_done", "touched"]


def test_a_new_symbol_is_a_sign_with_the_commit_that_defined_it(repo):
    checkpoint = save(repo, remaining=["Add `quote_field()`"])
    edit(repo, EXPORT)
    defined = repo.commit("Tidy", {EXPORT: QUOTE}, at=AFTER)
    repo.commit("Tidy", {EXPORT: f"import csv\n{QUOTE}"}, at=AFTER)
    assert only(repo, checkpoint) == ("likely_done", Evidence(f"adds quote_field() to {EXPORT}", defined))


def test_a_symbol_that_only_moved_is_no_sign(repo):
    repo.commit("Quote", {"src/old.py": QUOTE}, at=hours_ago(150))
    checkpoint = save(repo, remaining=["Implement `quote_field()`"])
    repo.commit("Tidy", {"src/old.py": "", EXPORT: QUOTE}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]


def test_a_file_that_it_was_to_remove_is_a_sign_once_gone(repo):
    checkpoint = save(repo, remaining=["Delete src/old.py", "Remove the header from src/old.py"])
    repo.git("rm", "src/old.py")
    assert signs(repo, checkpoint) == ["likely_done", "touched"]


def test_a_file_that_only_moved_was_not_removed(repo):
    checkpoint = save(repo, remaining=["Remove the header in src/old.py"])
    repo.git("mv", "src/old.py", "src/older.py")
    repo.commit("Tidy", at=AFTER)
    assert signs(repo, checkpoint) == ["touched"]


@pytest.mark.parametrize(
    ("task", "since"),
    [
        ("Fix the quote field in src/cells.py", "touched"),
        ("Create src/cells.py for quoted fields and translate the manual pages", "touched"),
        ("Add `quote_field()` and translate the manual pages", "no_sign"),
        ("`field` is sometimes empty", "no_sign"),
    ],
)
def test_a_new_file_or_name_does_not_show_a_repair_or_the_rest_of_a_compound_item(repo, task, since):
    checkpoint = save(repo, remaining=[task])
    repo.commit("Tidy", {"src/cells.py": f"{QUOTE}def field(row):\n    return row[0]\n"}, at=AFTER)
    assert signs(repo, checkpoint) == [since]


def test_the_new_files_of_a_squash_belong_to_no_one_of_its_commits(repo):
    checkpoint = save(repo, remaining=["Refund ledger (`POST /refunds`)"])
    repo.commit("Add POST /orders (#7)\n\n* Tidy", {"src/refund_ledger.py": code("ledger")}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]


@pytest.mark.parametrize("appended", ["", "Archived\n"])
def test_the_ticks_of_a_document_that_moved_are_not_new(repo, appended):
    boxes = "- [x] Quote line breaks\n"
    repo.commit("List the work", {"TODO.md": boxes}, at=BEFORE)
    checkpoint = save(repo, remaining=["Quote line breaks"])
    repo.git("rm", "TODO.md")
    repo.commit("Tidy", {"archive/TODO.md": boxes + appended}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]


def test_a_short_ticked_line_does_not_show_a_long_task(repo):
    task = "Build the billing pages for owners, clerks and auditors - they list each refund, its total and its date"
    checkpoint = save(repo, remaining=[task])
    repo.commit("Tidy", {"TODO.md": "- [x] Refund total and date\n"}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]


def test_the_plan_of_a_quick_task_is_not_that_of_the_phase_with_its_number(repo):
    checkpoint = save(repo, remaining=["Plan phase 8"])
    repo.commit("Tidy", {".planning/quick/008-fonts/008-PLAN.md": "Plan"}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]


def test_what_a_report_lists_as_left_is_not_done(repo):
    repo.commit("Plan", {f"{PHASE}/07-01-PLAN.md": "Plan"}, at=hours_ago(150))
    checkpoint = save(repo, f"{PHASE}/.continue-here.md", remaining=["Draw the legend keys", "Sort colour scales"])
    repo.write(f"{PHASE}/07-01-SUMMARY.md", "Each legend draws its keys.\n\n## Deferred\n- Sort colour scales")
    assert signs(repo, checkpoint) == ["likely_done", "no_sign"]


def test_a_note_that_still_lists_it_counts_though_a_newer_one_is_about_other_work(repo):
    checkpoint = save(repo, remaining=["Stream big exports"])
    repo.commit("Stream big exports", {EXPORT: "rows"}, at=AFTER)
    for hours, left in ((40, "Stream big exports"), (30, "Rotate the signing keys")):
        repo.commit("Pause", {f"handoffs/{hours}.md": f"# Later\n\n## Next steps\n- {left}\n"}, at=hours_ago(hours))
    assert signs(repo, checkpoint) == ["no_sign"]


def test_a_revert_may_name_its_commit_by_a_short_hash(repo):
    checkpoint = save(repo, remaining=["Stream big exports"])
    sha = repo.commit("Stream big exports", {EXPORT: "rows"}, at=AFTER)
    repo.commit(f"Go back\n\nThis reverts commit {sha[:7]}.", {EXPORT: "all"}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]


def test_a_reverted_commit_is_no_sign(repo):
    checkpoint = save(repo, remaining=["EXP-12: stream big exports"])
    repo.commit("EXP-12: yield rows", {"src/stream.py": code("stream")}, at=AFTER)
    assert signs(repo, checkpoint) == ["likely_done"]
    repo.git("revert", "HEAD")
    assert signs(repo, checkpoint) == ["no_sign"]


def test_a_ticket_for_the_whole_work_finishes_none_of_its_items(repo):
    checkpoint = save(repo, remaining=["EXP-12: stream big exports", "EXP-12: gzip the output"])
    repo.commit("EXP-12: stream exports", {EXPORT: "rows"}, at=AFTER)
    assert signs(repo, checkpoint) == ["likely_done", "no_sign"]


def test_the_commit_that_saved_it_committed_the_work_and_did_only_what_it_says(repo):
    remaining = ["Commit the changes", "Stream big exports", "Gzip big exports"]
    checkpoint = save(repo, remaining=remaining, next_action="Commit everything")
    repo.write(EXPORT, "rows", SAVED)
    repo.commit("Stream big exports", at=SAVED)
    assert signs(repo, checkpoint) == ["likely_done", "likely_done", "no_sign"]
    assert judge(repo, checkpoint).next_trace.since == "likely_done"


def test_a_new_file_that_is_named_after_it_is_a_sign_once_it_is_no_stub(repo):
    checkpoint = save(repo, remaining=["Build the refund ledger"])
    added = repo.commit("Round off billing", {"src/refund_ledger.py": "# To come\n"}, at=AFTER)
    assert only(repo, checkpoint) == ("no_sign",)
    repo.commit("More", {"src/refund_ledger.py": code("ledger")}, at=AFTER)
    assert only(repo, checkpoint) == ("likely_done", Evidence("adds src/refund_ledger.py", added))


def test_a_box_is_a_sign_only_if_it_was_ticked_since(repo):
    boxes = "- [x] Quote line breaks\n- [{}] Stream big exports\n- [ ] Gzip the output\n"
    repo.commit("List the work", {"TODO.md": boxes.format(" ")}, at=BEFORE)
    checkpoint = save(repo, remaining=["Quote line breaks", "Stream big exports", "Gzip the output"])
    repo.commit("Tidy", {"TODO.md": boxes.format("x")}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign", "likely_done", "no_sign"]


@pytest.mark.parametrize("ignored", [False, True])
def test_a_gsd_plan_is_done_when_its_summary_says_so_and_no_sooner(repo, ignored):
    if ignored:
        repo.commit("Ignore", {".gitignore": ".planning/\n"}, at=hours_ago(150))
    for plan in ("07-01", "07-02"):
        repo.write(f"{PHASE}/{plan}-PLAN.md", "Plan", hours_ago(150))
    repo.commit("Plan", at=hours_ago(150))
    tasks = ["Plan 07-01: draw keys", "Plan 07-02: wire them in", "Execute phase 7", "Plan phase 8"]
    checkpoint = save(repo, f"{PHASE}/.continue-here.md", remaining=tasks)
    repo.commit("feat(07-02): wire them in", {EXPORT: "keys"}, at=AFTER)
    repo.write(f"{PHASE}/07-01-SUMMARY.md", "Done")
    repo.write(f"{PHASE}/07-02-SUMMARY.md", "---\nstatus: blocked\n---\n")
    assert signs(repo, checkpoint) == ["likely_done", "no_sign", "no_sign", "no_sign"]
    repo.write(f"{PHASE}/07-02-SUMMARY.md", "Done")
    repo.write(".planning/phases/08-facets/08-01-PLAN.md", "Plan")
    assert signs(repo, checkpoint) == ["likely_done"] * 4


def test_an_acceptance_test_is_done_once_it_has_passed(repo):
    tests = "### 1. Legend shows its keys\nexpected: Keys\nresult: {}\n\n### 2. Legend can be hidden\nresult: {}\n"
    repo.commit("List the tests", {f"{PHASE}/07-UAT.md": tests.format("[pending]", "[pending]")}, at=BEFORE)
    checkpoint = save(repo, remaining=["Test 1: Legend shows its keys", "Test 2: Legend can be hidden"])
    repo.commit("Tidy", {f"{PHASE}/07-UAT.md": tests.format("issue", "pass")}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign", "likely_done"]


@pytest.mark.parametrize(
    ("task", "since"),
    [
        ("Stage and commit the rewrite", "likely_done"),
        ("The exporter is **not committed**", "likely_done"),
        ("Commit golden fixtures", "no_sign"),
    ],
)
def test_only_the_work_at_hand_is_committed_by_the_next_commit(repo, task, since):
    checkpoint = save(repo, remaining=[task])
    edit(repo, EXPORT)
    assert signs(repo, checkpoint) == [since]


def test_an_order_to_commit_a_file_is_done_by_the_commit_that_adds_it(repo):
    checkpoint = save(repo, remaining=["Commit untracked `docs/legends.md`"])
    edit(repo, EXPORT)
    assert signs(repo, checkpoint) == ["no_sign"]
    added = repo.commit("Tidy", {"docs/legends.md": "Keys"}, at=AFTER)
    assert only(repo, checkpoint) == ("likely_done", Evidence("Tidy", added))


def test_the_summary_of_other_work_says_nothing_of_a_numbered_task(repo):
    checkpoint = save(repo, remaining=["Task 1: Quote line breaks"])
    repo.commit("Tidy", {".planning/quick/5-fonts/5-SUMMARY.md": "Done"}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]


def test_a_phase_is_marked_complete_by_its_box_in_the_roadmap(repo):
    checkpoint = save(repo, remaining=["Mark phase 7 complete", "Mark phase 8 complete"])
    repo.commit("Tidy", {".planning/ROADMAP.md": "- [x] **Phase 7: Legends**\n- [ ] **Phase 8: Facets**\n"}, at=AFTER)
    assert signs(repo, checkpoint) == ["likely_done", "no_sign"]


def test_a_finished_phase_bears_out_the_tasks_that_its_reports_describe(repo):
    repo.commit("Plan", {f"{PHASE}/07-01-PLAN.md": "Plan", f"{PHASE}/07-02-PLAN.md": "Plan"}, at=hours_ago(150))
    tasks = ["Draw the legend keys", "Test 2: legend keys are drawn", "Spawn gsd-verifier"]
    checkpoint = save(repo, f"{PHASE}/.continue-here.md", remaining=tasks)
    repo.write(f"{PHASE}/07-01-SUMMARY.md", "Each legend now draws its keys.")
    assert signs(repo, checkpoint) == ["no_sign"] * 3
    repo.write(f"{PHASE}/07-02-SUMMARY.md", "Done")
    assert signs(repo, checkpoint) == ["likely_done", "no_sign", "no_sign"]
    repo.write(f"{PHASE}/07-VERIFICATION.md", "status: passed")
    assert signs(repo, checkpoint) == ["likely_done", "no_sign", "likely_done"]


def test_a_later_committed_note_may_list_it_as_done_or_as_still_open(repo):
    checkpoint = save(repo, remaining=["Rotate the signing keys", "Stream big exports"])
    repo.commit("Stream big exports", {EXPORT: "rows"}, at=AFTER)
    note = "# Later\n\n## Done\n- Rotated the signing keys\n\n## Next steps\n- Stream big exports\n"
    repo.commit("Pause", {"handoffs/later.md": note}, at=hours_ago(40))
    assert signs(repo, checkpoint) == ["likely_done", "no_sign"]


def test_so_may_a_later_note_of_its_thread(repo):
    checkpoint = save(repo, remaining=["Rotate the signing keys"])
    later = building.checkpoint(path="/notes/later.md", at=AFTER, completed=["Rotated the signing keys"])
    (trace,) = drift(checkpoint, Checkout(repo.project), datetime.now(UTC), [later]).traces.values()
    assert trace.evidence == (Evidence("later.md lists it as done"),)


def test_a_plans_tasks_are_traced_from_its_first_commit_though_a_box_was_ticked_since(repo):
    repo.commit("Plan", {"plan.md": "- [ ] One\n"}, at=hours_ago(150))
    edit(repo, "src/dialect.py", at=hours_ago(140))
    checkpoint = save(
        repo, "plan.md", is_plan=True, edited_in_place=True, remaining=["Create src/dialect.py", "Create src/gzip.py"]
    )
    repo.commit("Tick", at=SAVED)
    assert (signs(repo, checkpoint), judge(repo, checkpoint).verdict) == (["likely_done", "no_sign"], "current")


def test_an_item_is_as_old_as_its_own_file(repo):
    checkpoint = save(repo, "memory-bank/activeContext.md", edited_in_place=True, remaining=["Create src/dialect.py"])
    repo.commit("Pause", at=SAVED)
    edit(repo, "src/dialect.py", "memory-bank/progress.md")
    assert signs(repo, also_read_from(checkpoint, repo.root / "memory-bank/progress.md")) == ["likely_done"]


def test_a_risk_is_touched_when_the_lines_or_the_file_that_it_cites_change(repo):
    risks = [f"Mind {EXPORT}:3-4", f"Mind {EXPORT}#L21", f"Mind {EXPORT}", "Keep src/old.py", "Mind the gap"]
    checkpoint = save(repo, risks=risks)
    repo.git("rm", "src/old.py")
    repo.commit("Tidy", {EXPORT: "header\n" + code(EXPORT, 1)}, at=AFTER)
    assert [[each.text for each in trace.evidence] for trace in judge(repo, checkpoint).traces.values()] == [
        [],
        [f"changes those lines of {EXPORT}"],
        [f"touches {EXPORT}"],
        ["removes src/old.py"],
        [],
    ]


def test_evidence_is_found_on_a_branch_that_is_not_checked_out(repo):
    repo.git("switch", "-c", "csv")
    checkpoint = save(repo, branch="csv", remaining=["Add `quote_field()`", "Create src/dialect.py"])
    repo.commit("Tidy", {EXPORT: QUOTE, "src/dialect.py": code("dialect")}, at=AFTER)
    repo.git("switch", "main")
    assert signs(repo, checkpoint) == ["likely_done"] * 2


def test_without_the_old_contents_a_partial_clone_claims_no_new_symbol(repo):
    checkpoint = save(repo, remaining=["Add `quote_field()` to export.py", "Stream big exports"])
    repo.commit("Pause", at=SAVED)
    repo.commit("Stream big exports", {EXPORT: QUOTE}, at=AFTER)
    repo.git("config", "uploadpack.allowFilter", "true")
    assert signs(*clone(repo, "--filter=blob:none", checkpoint=checkpoint)) == ["touched", "likely_done"]


def test_binary_files_and_words_like_options_do_no_harm(repo):
    checkpoint = save(
        repo, remaining=["Create data.json", "Add `--output=x` .* [ (", "--all"], risks=[f"{EXPORT}:0-9999999"]
    )
    repo.commit("Tidy", {"data.json": b"\0\xff" * 500_000, EXPORT: b"\0"}, at=AFTER)
    assert signs(repo, checkpoint) == ["touched", "no_sign", "no_sign", "touched"]


def test_with_many_commits_it_says_which_were_looked_into(tmp_path):
    repo = Repo(build(tmp_path.resolve() / "long", files=10, commits=600))
    found = judge(repo, save(repo, commit=repo.git("rev-parse", "HEAD~550")))
    assert (found.commit_count, found.reason.endswith("the last 150 commits were looked into.")) == (550, True)


def test_a_note_of_its_thread_is_dated_by_its_commit_not_by_what_it_says(repo):
    checkpoint = save(repo, remaining=["Stream big exports"])
    later = save(repo, "handoffs/later.md", saved_at=hours_ago(1), remaining=["Stream big exports"])
    repo.commit("Pause", {"handoffs/later.md": "Later"}, at=hours_ago(60))
    repo.commit("Stream big exports", {EXPORT: "rows"}, at=AFTER)
    (trace,) = drift(checkpoint, Checkout(repo.project), datetime.now(UTC), [later]).traces.values()
    assert trace.since == "likely_done"


@pytest.mark.parametrize("task", ["Commit the work after each step", "Commit mode needs a second look"])
def test_not_every_word_on_committing_asks_for_a_commit(repo, task):
    checkpoint = save(repo, remaining=[task])
    edit(repo, EXPORT)
    assert signs(repo, checkpoint) == ["no_sign"]


@pytest.mark.parametrize(("path", "since"), [(EXPORT, "likely_done"), ("docs/plans/csv.md", "no_sign")])
def test_the_merge_of_its_branch_shows_the_plan_run_and_the_pull_request_opened_if_it_brought_code(repo, path, since):
    repo.git("commit", "--allow-empty", "-m", "Begin (#6)", at=hours_ago(101))
    repo.git("switch", "-c", "csv")
    tasks = ["Execute the plan", "Push and open a PR", "Open a PR and deploy to staging"]
    checkpoint = save(repo, remaining=tasks)
    repo.git("add", "--force", checkpoint.path)
    repo.git("commit", "-m", "Hand off", at=SAVED)
    repo.commit("Tidy", {path: QUOTE}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"] * 3
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "csv", "-m", "Merge pull request #7 from dev/csv", at=AFTER)
    assert signs(repo, checkpoint) == [since, since, "no_sign"]


def test_a_file_that_came_with_the_note_may_be_only_begun(repo):
    checkpoint = save(repo, remaining=["Implement `src/dialect.py`"])
    repo.write("src/dialect.py", code("dialect"), SAVED)
    repo.commit("Tidy", at=SAVED)
    assert signs(repo, checkpoint) == ["no_sign"]


def test_a_verified_phase_is_done_though_a_plan_lacks_its_summary(repo):
    repo.commit("Plan", {f"{PHASE}/07-01-PLAN.md": "# Legends\n"}, at=BEFORE)
    checkpoint = save(repo, remaining=["Phase 7: Legends"])
    report = f"{PHASE}/07-VERIFICATION.md"
    first = repo.commit("Report", {report: "---\nstatus: human_needed\n---\n"}, at=AFTER)
    assert signs(repo, checkpoint) == ["no_sign"]
    repo.commit("Report", {report: "---\nstatus: passed\n---\n"}, at=AFTER)
    assert only(repo, checkpoint) == ("likely_done", Evidence("adds 07-VERIFICATION.md", first))


def test_a_phase_may_be_built_without_the_files_of_its_workflow(repo):
    repo.commit("Plan", {f"{PHASE}/07-01-PLAN.md": "# Legends\n"}, at=BEFORE)
    checkpoint = save(repo, remaining=["Phase 8: Coloured chart legends", "Plan phase 8: coloured chart legends"])
    repo.commit("Phase 8: coloured chart legends", {EXPORT: code("legends")}, at=AFTER)
    assert signs(repo, checkpoint) == ["likely_done", "no_sign"]


def test_a_later_note_that_gave_the_task_up_has_not_done_it(repo):
    checkpoint = save(repo, remaining=["Rotate the signing keys"])
    later = building.checkpoint(path="/notes/later.md", at=AFTER, completed=["Rotate the signing keys: dropped"])
    (trace,) = drift(checkpoint, Checkout(repo.project), datetime.now(UTC), [later]).traces.values()
    assert trace.since == "no_sign"
