"""JSON and YAML handoffs."""

from bearings.reader.read import read_document, read_tree
from tests.support.views import extras, findings, remaining, results, texts


def test_keys_are_read_as_headings_in_any_spelling():
    found = read_tree({"currentGoal": "Export", "next_steps": ["Round"], "Key-Decisions": "Cents", "blockers": []})
    assert (found.overview.objective, remaining(found), texts(found, "decisions")) == ("Export", ["Round"], ["Cents"])
    assert found.records("blockers")


def test_an_object_is_one_item_with_its_state_and_all_its_keys():
    tasks = [{"id": "1", "name": "Model", "status": "done"}, {"name": "Round", "status": "in_progress", "why": "tax"}]
    found = read_tree({"todos": tasks})
    assert texts(found, "completed") == ["Model"]
    assert [(task.text, task.state) for task in list(found.items_in("remaining"))] == [
        ("Round — why: tax", "in_progress")
    ]


def test_a_map_names_its_items_or_groups_them():
    found = read_tree({"decisions": {"in_cents": "exact"}, "files": {"created": ["a.py"], "modified": ["b.py"]}})
    assert (texts(found, "decisions"), list(found.references.files)) == (["In cents: exact"], ["a.py", "b.py"])


def test_nested_keys_count_but_outer_ones_win():
    found = read_tree({"git": {"branch": "dev", "status": "clean"}, "status": "paused"})
    assert (found.location.branch, found.overview.status) == ("dev", "paused")


def test_unknown_keys_are_kept():
    found = read_tree({"outcome": "PARTIAL", "ideas": ["Zip it"], "next_phase": "17"})
    assert extras(found) == {"Ideas": "- Zip it", "Details": "- Outcome: PARTIAL\n- Next phase: 17"}
    assert list(found.items_in("remaining")) == []


def test_a_summary_may_report_a_check():
    assert results(read_tree({"context_notes": "It streams. 41 tests pass."})) == [("41 tests pass.", "pass")]


def test_a_key_that_is_repeated_loses_no_item():
    assert remaining(read_document("next: [A]\nnext: [B, C]", "a.YAML")) == ["A", "B", "C"]


def test_a_torn_file_is_salvaged():
    found = read_document('{"goal": "Export", "next": ["Round", "Pri', "a.json")
    assert (found.overview.objective, remaining(found)) == ("Export", ["Round"])
    assert "`next`" in findings(found)["salvaged"].message


def test_of_a_log_of_sessions_the_newest_is_read_and_the_rest_is_kept():
    earlier = {"date": "2026-06-08", "next": ["Header"], "blockers": ["No paper. Never print."]}
    newest = {"date": "2026-06-09", "branch": "tax", "done": ["Header"], "next": ["Totals"]}
    found = read_tree({"template": {"blockers": ["What is stuck"], "branch": "name"}, "log": [earlier, newest]})
    assert (found.location.branch, found.saved.at.day, remaining(found)) == ("tax", 9, ["Totals"])
    assert (texts(found, "blockers"), texts(found, "risks")) == ([], [])
    assert "No paper" in extras(found)["Earlier log"]
    assert "What is stuck" in extras(found)["Template"]


def test_markdown_is_read_as_such_though_it_is_named_yaml():
    found = read_document("---\nbranch: dev\n---\n## Done\n- Header\n## Next\n- Totals\n", "handoff.yaml")
    assert (found.location.branch, texts(found, "completed"), remaining(found)) == ("dev", ["Header"], ["Totals"])


def test_a_test_command_keeps_the_comment_that_says_what_to_expect():
    (check,) = list(read_document("test: make check # 12 pass\n", "handoff.yaml").items_in("validation"))
    assert (check.check.result, "12 pass" in f"{check.text} {check.check.detail}") == ("not_run", True)
