import pytest

from tests.support.reading import read
from tests.support.views import extras, results

SAID = {
    "pass": [
        *("42 passed", "✅", "green", "42 passed, 0 failed", "no errors", "12/12 passing", "全部通过", "통과"),
        *("all pass, including the failure cases", "exit 0, 9 expected skips", "passes as expected"),
    ],
    "fail": [
        "41 passed, 1 failed",
        "❌",
        "9/12 passing",
        "does not pass",
        "3 errors",
        "2 pre-existing failures",
        "失敗",
    ],
    "not_run": ["not run", "skipped", "should pass", "expect 42 passing", "has not yet passed", "未运行", "미실행"],
    "blocked": ["blocked"],
    "unknown": ["42 cases"],
}


@pytest.mark.parametrize(("said", "result"), [(said, result) for result in SAID for said in SAID[result]])
def test_a_result_is_read_from_a_line_and_from_a_cell(said, result):
    assert results(read(f"## Validation\n- Unit: {said}")) == [("Unit", result)]
    assert results(read(f"## Validation\n| Check | Result |\n|-|-|\n| Unit | {said} |")) == [("Unit", result)]


@pytest.mark.parametrize(
    "text",
    [
        "## Tests\n```\npytest -q  # 42 passed\n```",
        "## Tests\n- `pytest -q` should pass",
        "## Tests\n- pytest -q",
        "## Tests\n- [ ] `pytest -q` passes",
        "## How to verify\n- `pytest -q` — all pass",
        "## Tests\n| Command | Expected |\n|-|-|\n| `pytest -q` | all pass |",
        "## Not verified\n- `pytest -q` passes on Windows",
        "---\ntest: pytest -q\n---",
    ],
)
def test_a_command_with_an_expected_outcome_has_not_passed(text):
    assert [(check.check.command, check.check.result) for check in list(read(text).items_in("validation"))] == [
        ("pytest -q", "not_run")
    ]


def test_output_under_a_command_is_its_result_and_set_up_is_no_check():
    found = read("## Tests\n```\n$ cd api\n$ pytest\n2 failed, 9 passed\n$ ruff check\nAll checks passed!\n```")
    assert results(found) == [("pytest", "fail"), ("ruff check", "pass")]
    assert "cd api" in extras(found)["Tests"]


def test_a_command_may_start_with_variables():
    assert results(read("## Tests\n```\nTZ=UTC python3.12 -m unittest # all pass\n```")) == [
        ("TZ=UTC python3.12 -m unittest", "not_run")
    ]


def test_a_row_gives_its_command_once():
    [check] = list(
        read("## Validation\n| Check | Command | Result | Notes |\n|-|-|-|-|\n| A | `make` | fail | B |").items_in(
            "validation"
        )
    )
    assert (check.text, check.check.command, check.check.result, check.check.detail) == ("A", "make", "fail", "B")


def test_sub_headings_may_be_the_checks_or_group_them():
    found = read("## Test results\n### Afterwards: 3/4 passing\n### Smoke runs\n- ✅ Login")
    assert results(found) == [("Afterwards", "fail"), ("Login", "pass")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The writer streams. All 42 tests pass.", ["pass"]),
        ("`make verify` passes.", ["pass"]),
        ("The phase is over (9/9 must-haves passed).", ["pass"]),
        ("The build and the linter both exit 0.", ["pass"]),
        ("导出验证通过", ["pass"]),
        ("42个测试全通", ["pass"]),
        ("The build is clean; 3 old test failures in billing.", ["fail"]),
        ("Wrote 3 failing tests first.", []),
        ("Merge once the tests pass.", []),
        ("It is done when all tests pass.", []),
        ("Support sees 30 failed payments a day.", []),
        ("There are 2 failing unit tests.", ["fail"]),
        ("The smoke test has not yet passed.", ["not_run"]),
    ],
)
def test_a_summary_may_report_a_check_in_passing(text, expected):
    assert [check.check.result for check in list(read(f"## Summary\n{text}").items_in("validation"))] == expected


def test_notes_may_report_a_check():
    assert results(read("## Other notes\n- All 9 tests pass")) == [("All 9 tests pass", "pass")]


def test_a_ticked_item_has_passed_whatever_its_heading():
    found = read("## Tested and not tested\n- ✅ Login\n- Logout")
    assert results(found) == [("Login", "pass"), ("Logout", "not_run")]


def test_a_criterion_is_no_report():
    assert (
        list(
            read("## Goal\nAll tests pass.\n## Success criteria\n- All tests pass\n- Lint: clean").items_in(
                "validation"
            )
        )
        == []
    )


@pytest.mark.parametrize(
    ("said", "result"),
    [("not confirmed on paper", "not_run"), ("cannot be tested here", "not_run"), ("gave `191 passed`", "pass")],
)
def test_a_doubt_is_no_result_and_a_quoted_count_is_one(said, result):
    assert results(read(f"## Tests\n- Footer: {said}")) == [("Footer", result)]


@pytest.mark.parametrize(("status", "result"), [("0", "pass"), ("2", "fail"), ("null", "unknown")])
def test_a_run_that_is_recorded_as_json_goes_by_its_exit_code(status, result):
    run = f'{{\n"last_test_command": "make check",\n"last_test_exit_code": {status}\n}}'
    assert results(read(f"## Validation state\n```json\n{run}\n```")) == [("make check", result)]


def test_a_lead_in_that_reports_a_run_is_the_check():
    (item,) = read("# Ledger\n42 tests, all passing:\n- Totals\n- Header").items
    assert (item.text, item.check.result, len(item.sub_items)) == ("42 tests, all passing", "pass", 2)


@pytest.mark.parametrize("divider", [" → ", " -> ", "      "])
def test_a_transcript_may_have_each_result_beside_its_command(divider):
    lines = "\n".join(divider.join(pair) for pair in [("pytest -q", "12 passed"), ("ruff check .", "2 errors")])
    assert results(read(f"## Validation\n```\n{lines}\n```")) == [("pytest -q", "pass"), ("ruff check .", "fail")]


def test_among_checks_that_passed_an_item_with_no_result_is_a_check_too():
    text = "# Ledger\n## Printer tests by hand\n- Header: ok\n- The footer has its number"
    assert results(read(text)) == [("Header", "pass"), ("The footer has its number", "unknown")]
    assert results(read(text.replace(": ok", ""))) == []


@pytest.mark.parametrize("sentence", ["After the tests pass:", "Success criteria: all 12 tests pass"])
def test_a_pass_that_is_awaited_is_no_check(sentence):
    assert results(read(f"# Ledger\n## The printer\n{sentence}")) == []


@pytest.mark.parametrize(
    "text",
    [
        "## Summary\nThe goal is 0 type errors by Friday.",
        "## Summary\nThe bug has to be fixed and verified by a clerk.",
        "## Tests\n```\ncargo test => expected: 42 passed\n```",
        "## Tests\n```\npytest tests/a.py     tests/passing.py\n```",
        '## Tests\n```\ngit commit -m "a -> b ok"\n```',
        "## How to verify\n```\npytest -q → 42 passed\n```",
    ],
)
def test_what_is_only_hoped_for_has_not_passed(text):
    assert "pass" not in [result for _, result in results(read(f"# Ledger\n{text}"))]
