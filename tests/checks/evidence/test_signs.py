"""One task against one commit, with no repository."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.checks.evidence.commits import read_works
from bearings.checks.evidence.facts import Facts
from bearings.checks.evidence.signs import weigh, weigh_in_group
from bearings.checks.evidence.source_text import defines, is_stub
from bearings.checks.evidence.task import read_task
from bearings.checks.evidence.words import words_of
from bearings.repo.edits import Edit, Logged


def work(message, path="src/export.py"):
    subject, _, body = message.partition("\n")
    return read_works(Logged("a" * 40, 0, 0, "Dev", subject, body, [Edit(path, "modified")] if path else []))


def is_done(task, *commit, earlier=()):
    headline, *sub_items = task.split("\n")
    facts = Facts(work(*commit), [work(each)[0] for each in earlier])
    return bool(weigh(read_task(headline, sub_items), facts))


@pytest.mark.parametrize(
    "case",
    [
        ("EXP-12: stream big exports", "feat(EXP-12): yield rows"),
        ("Stream big exports (EXP-12)", "EXP-12 yield rows"),
        ("T014 [P] Quote fields", "Finish T014"),
        ("#62: sign the wheels", "ci: add a job\nCloses #62", ".github/workflows/release.yml"),
        ("Merge PR #78", "Merge pull request #78 from dev/csv", None),
        ("Merge `feat/csv` to `main`", "Merge branch 'feat/csv'", None),
        ("Merge `csv` to `main`", "Merge pull request #78 from dev/csv", None),
        ("Review and merge PR 78", "Add the exporter (#78)"),
        ("Task 2: Quote line breaks (see the notes)", "fix: quoting of line breaks in cells"),
        ("**Dark mode** — the most asked for", "feat: credit notes + dark mode toggle"),
        ("Quote line breaks", "CSV export (#78)\n* Add the writer\n\n* fix: quote line breaks"),
        ("**Ledger migration** — moves the old rows over in batches", "feat: ledger migration with retries"),
        ("Create core data models", "feat: create core data models"),
        ("Write tests for the refund ledger", "test: cover the refund ledger", "tests/test_ledger.py"),
        ("Document the refund ledger", "docs: describe the refund ledger", "docs/ledger.md"),
        ("Upgrade the pandas dependency", "chore: upgrade pandas deps", "requirements.txt"),
        ("Remove the legacy exporter", "Remove legacy exporter"),
        ("Phase 3: webhook retries with backoff", "feat(phase-3): retry webhooks"),
        ("Add the triage skill's checklist", "feat: triage skill checklist", "skills/triage/SKILL.md"),
        ("实现导出发票功能", "feat: 导出发票功能"),
        ("Step 3.8: Integration testing", "Phase 3.8 — integration testing"),
        ("Cache exchange rates so that invoices open faster offline", "Cache the exchange rates"),
        ("Throttle refund webhooks per tenant queue", "Throttle refund webhooks"),
        ("Quote line breaks", "Round off the exporter\nTwo things:\n- Quote line breaks in cells\n- Gzip the output"),
        ("STATE.md - fix stacked headers", "docs: tidy\n- STATE.md: drop stacked headers", ".planning/STATE.md"),
        ("**Define requirements** (step 7)", "docs: define v1 requirements", ".planning/REQUIREMENTS.md"),
        ("Commit as: feat(18-04): confirm before closing a tab", "feat(18-04): confirm before closing a tab"),
        ("Release V2.1.0", "release: V2.1.0"),
        ("Stale ledger comments", "Remove stale ledger comments"),
        ("Quote line breaks", "Quote line breaks, and add stubs for gzip"),
        ("Write the billing roadmap", "docs: create the billing roadmap", ".planning/ROADMAP.md"),
        ("#2 Quote line breaks", "Quote each cell (#2)"),
        ("Setup the refund ledger", "Setup refund ledger"),
        ("Refund endpoint (`POST /api/refunds`)", "Add the refund endpoint: POST /api/v1/refunds"),
        ("Verify the refund ledger", "docs: refund ledger verification", ".planning/STATE.md"),
        ("Round off\n- Quote line breaks\n- [x] Pick a dialect", "Quote line breaks"),
    ],
    ids=lambda case: case[0],
)
def test_these_are_signs(case):
    assert is_done(*case)


@pytest.mark.parametrize(
    "case",
    [
        ("EXP-14: gzip the output", "docs(EXP-14): plan how to gzip the output", "docs/gzip.md"),
        ("EXP-14: gzip the output", "feat(EXP-14): gzip the output", ".planning/STATE.md"),
        ("EXP-14: gzip the output", "wip: EXP-14 gzip the output"),
        ("EXP-14: gzip the output", "Add a stub to gzip the output (EXP-14)"),
        ("EXP-14: gzip the output", "test(EXP-14): expect gzip output", "tests/test_gzip.py"),
        ("BUG-1: totals are off", "fix(BUG-001): close the file"),
        ("BUG-1: totals are off", "fix(BUG-12): close the file"),
        ("EXP-1 and EXP-2", "feat(EXP-1): rows"),
        ("After EXP-12 lands, gzip the output", "feat(EXP-12): stream rows"),
        ("Gzip the output. Same cause as EXP-12", "feat(EXP-12): stream rows"),
        ("#62: sign the wheels", "Tidy the job, see #62"),
        ("Merge PR #78, then deploy to staging", "Add the exporter (#78)"),
        ("Merge `csv` to `main`", "Merge branch 'main' into csv", None),
        ("Merge `csv` to `main`", "Merge branch 'csv-fonts'", None),
        ("Verify the refund ledger", "feat: refund ledger"),
        ("Deploy the refund ledger", "feat: refund ledger"),
        ("Remove the refund ledger", "feat: refund ledger"),
        ("Do not rename the refund ledger", "Rename the refund ledger"),
        ("Use pandas for pivot tables", "Add pandas for pivot tables", "requirements.txt"),
        ("Quote line breaks, gzip the output and stream rows", "Quote line breaks"),
        ("Round off\n- Quote line breaks\n- Gzip the output", "Quote line breaks"),
        ("Quote line breaks in `src/writer.py`", "Quote line breaks in the writer", "src/reader.py"),
        ("Phase 3: webhook retries", "Phase 2: webhook retries"),
        ("Improve batch payments", "fix: use the adapter in batch payments"),
        ("Stream big exports", "Lay the foundation to stream big exports"),
        ("Billing clients (Python/Ruby)", "Add the Python billing client"),
        ("Quote line breaks", "Add the exporter\nRemaining:\n- Quote line breaks"),
        ("Quote line breaks", "Add the exporter\n- Does not quote line breaks yet"),
        ("Refund ledger", "Add the exporter\n- Read the refund ledger"),
        ("Throttle refund webhooks and archive tenant queues", "Throttle refund webhooks"),
        ("Documentation of quoted line breaks", "Quote line breaks"),
        ("Refund ledger", "Add refund ledger infrastructure"),
        ("RefundLedgerScreen back arrow", "Tidy\n- RefundLedgerScreen: sort by date"),
        ("Refund ledger", "Working on the refund ledger"),
        ("リファクタリング計画の更新", "リファクタリングを実施"),
        ("Gzip streams", "Quote line breaks, and add stubs for gzip streams"),
        ("Meet the rules SYNC-04, SYNC-05", "Meet the rules SYNC-01, SYNC-02"),
        ("Push the ledger commits", "Add a script\n- It pushes the ledger commits"),
        ("Verify keyboard focus", "Add a form\n- Keyboard focus is awaiting verification"),
        ("Signed reviewer badge", "Tidy\nSigned-off-by: Badge Reviewer <dev@example.com>"),
        ("`POST /api/v1/refunds` endpoint", "Add the POST /api/v1/login endpoint"),
        ("Credit card statement parsing (PDF upload)", "Create a recurring charge for each new credit card"),
        ("Update ROADMAP.md with the new dates", "docs: update ROADMAP.md", ".planning/ROADMAP.md"),
        ("EXP-14: gzip the output", "EXP-14: gzip the output, part 1"),
        ("Add webhook retries", "Do not retry webhooks"),
        ("Webhook retries", "Send invoices without webhook retries"),
        ("Quote line breaks", "Add failing test for quoted line breaks"),
        ("Add tests for PR #78", "Add the exporter (#78)"),
        ("Levels", "Make the compression level configurable"),
        ("Add the legacy exporter", "Remove the legacy exporter"),
        ("Phase 3", "Phase 3: webhook retries"),
        ("Improve error handling", "Improve error handling in the login form"),
        ("Merge PR #78 and deploy to staging", "Add the exporter (#78)"),
        ("Finding #12: totals are off", "Merge pull request #12 from dev/csv", None),
        ("Bug #2: totals are off", "Add the login form (#2)"),
        ("Revert PR #78", "Add the exporter (#78)"),
        ("Follow up on PR #78: gzip the output", "Add the exporter (#78)"),
        ("EXP-14: gzip the output", "Stream rows, unblocks EXP-14"),
        ("Enable gzip output", "Temporarily disable gzip output"),
        ("Gzip the output", "Add a flag, drop gzip output"),
        ("Gzip the output", "Scaffold gzip output"),
        ("Gzip the output", "Add a flag\n- [ ] Gzip the output"),
        ("Gzip the output", "Add a flag\n- We should gzip the output"),
        ("Gzip the output", "Add a flag\nLeft to do:\n- Gzip the output"),
        ("Complete milestone v2.1 billing", "docs: billing milestone v2.3", ".planning/PROJECT.md"),
        ("Refund token (`POST /api/refunds`)", "Orders\nPOST /api/orders gives a refund token"),
        ("Verify the refund ledger totals", "docs: add refund ledger totals", ".planning/ROADMAP.md"),
        ("Phase 3: webhook retries", "feat(04-01): webhook retries"),
        ("Phase 3: webhook retries", "Tidy\n- Phase 4 webhook retries"),
        ("Run:", "Speed up runs"),
        (
            "**Human verification**: refund ledger sorts by date and total",
            "docs: list human verification",
            ".planning/07-UAT.md",
        ),
        ("Gzip the output", "Add a flag\n- Gzip output is needed"),
        ("refund-ledger (low priority)", "fix: rounding in refund-ledger totals"),
    ],
    ids=lambda case: f"{case[0]} / {case[1]}",
)
def test_these_are_traps(case):
    assert not is_done(*case)


def test_an_id_that_earlier_commits_had_too_is_only_the_topic():
    assert not is_done("EXP-12: stream big exports", "EXP-12: mend a typo", earlier=["EXP-12: add the writer"])
    assert is_done("EXP-12: stream big exports", "EXP-12: stream exports", earlier=["EXP-12: add the writer"])


def test_a_commit_to_the_thing_does_not_finish_it():
    assert not is_done("Finish the voting page", "Voting page colours")


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("Show the first refund of a ledger in bold", True),
        ("Mail the customer a receipt", False),
        ("Verify the refund ledger by hand", False),
    ],
)
def test_a_commit_that_does_a_group_does_those_of_its_items_whose_words_it_has(task, expected):
    facts = Facts(work("Refund ledger with running totals"))
    assert bool(weigh_in_group(read_task(task), read_task("2B: Running totals"), facts)) == expected


def test_a_commit_to_plans_does_no_item_of_a_group():
    facts = Facts(work("docs: refund ledger roadmap", ".planning/ROADMAP.md"))
    assert not weigh_in_group(read_task("Sort the refund ledger"), read_task("Refund ledger roadmap"), facts)


def test_a_loose_match_counts_soon_after_the_save_but_not_hundreds_of_commits_later():
    task, loose, others = (
        read_task("Throttle refund webhooks per tenant"),
        work("Throttle webhooks"),
        work("Tidy") * 300,
    )
    assert weigh(task, Facts(loose + others))
    assert not weigh(task, Facts(others + loose))


@pytest.mark.parametrize(
    "text",
    [
        "def quote_field(text):\n    return repr(text)\n",
        "export async function quote_field(text) {\n  return text\n}\n",
        "export const quote_field = (text) => text\n",
        "func (w *Writer) quote_field() string {\n\treturn w.text\n}\n",
        "    pub fn quote_field(&self) -> String {\n        self.text()\n    }\n",
        "  public static String quote_field(String text) {\n    return text;\n  }\n",
    ],
)
def test_a_definition_is_known_in_the_usual_languages(text):
    assert defines(f"// quote_field comes below\n{text}", "quote_field")


@pytest.mark.parametrize(
    "text",
    [
        "value = quote_field(text)\n",
        "# def quote_field(text):\n",
        "def quote_fields(text):\n    return text\n",
        'def quote_field(text):\n    """Quote it."""\n    raise NotImplementedError\n',
        "def quote_field(text):\n    pass\n",
        "fn quote_field() {\n    todo!()\n}\n",
    ],
)
def test_a_use_a_comment_or_a_stub_is_no_definition(text):
    assert not defines(text, "quote_field")


@pytest.mark.parametrize(
    "text", ["", "# Dialects\n", "import csv\n\ndef rows():\n    # TODO: implement\n    return []\n"]
)
def test_a_file_with_next_to_nothing_is_a_stub(text):
    assert is_stub(text)


@given(st.text(alphabet="aA1#-.:→ *`()[]/\n\\测é\0"), st.text())
def test_any_text_can_be_weighed(task, subject):
    assert not is_done(task, subject, None) or "#1" in task


def test_long_after_the_save_only_a_subject_counts():
    task, others = read_task("Quote line breaks"), [work(f"Release {number}")[0] for number in range(30)]
    in_body = work("Round off the exporter\n- Quote line breaks")
    assert weigh(task, Facts([*in_body, *others]))
    assert not weigh(task, Facts([*others, *in_body]))
    assert weigh(task, Facts([*others, *work("Quote line breaks")]))


def test_skipping_something_may_be_the_work():
    assert is_done("Skip blank rows in the export", "feat: skip blank rows in exports")
    assert not is_done("Skip the cache warmup", "perf: cache warmup")
    assert not is_done("Do not skip blank rows in the export", "feat: skip blank rows in exports")


@pytest.mark.parametrize(
    ("task", "is_committed"),
    [
        ("git add + commit", True),
        ("Commit current progress", True),
        ("Not committed yet", True),
        ("Commit streaming", True),
        ("Commit roadmap", False),
        ("Commit export migration", False),
    ],
)
def test_a_commit_of_the_saved_work_does_a_task_that_names_nothing_else(task, is_committed):
    facts = Facts(saved_work=work("Stream big exports")[0])
    assert bool(weigh(read_task(task), facts)) == is_committed


def test_the_commit_that_adds_a_note_and_names_it_has_not_done_its_work():
    task, saving = read_task("The refund ledger"), work("feat: exports + refund-ledger handoff")
    assert weigh(task, Facts(saving=saving))
    assert not weigh(task, Facts(saving=saving, own_words=words_of(".claude/handoffs/refund-ledger.md")))


def test_words_that_an_earlier_commit_had_too_are_only_the_topic():
    assert not is_done("Cache exchange rates", "Log exchange rates", earlier=["Fetch exchange rates"])
