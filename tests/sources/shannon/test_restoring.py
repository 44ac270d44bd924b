import pytest

from tests.support.asking import ask, findings, run
from tests.support.repo import write
from tests.support.shannon import NAME, nested, prepare, remember

LISTED = ["spec_analysis_invoicer", "phase_plan_v2", "wave_1_complete", "project_decisions", "todo_list"]


def missing(repo):
    return {finding["message"]: finding["severity"] for finding in findings(repo, "memory-missing")}


def test_the_listed_memories_are_loaded_and_can_be_read(repo):
    prepare(repo)
    answer = ask(repo, "show")
    assert answer["memories"] == {"restored": 2, "total": 2, "missing": []}
    assert [memory["text"] for memory in answer["restored_memories"]] == [
        "# The spec\nInvoices must add up.",
        "# The plan\nFour waves.",
    ]
    assert "2 of 2 restored" in run(repo, "show").stdout
    assert "Invoices must add up." in run(repo, "show", "--brief").stdout


def test_each_missing_one_is_critical_important_or_optional(repo):
    prepare(repo, serena_memory_keys=LISTED)
    assert missing(repo) == {
        "The critical memory phase_plan_v2 is missing": "danger",
        "The important memory wave_1_complete is missing": "warning",
        "The important memory project_decisions is missing": "warning",
        "The optional memory todo_list is missing": "note",
    }


def test_the_counts_and_the_missing_names_are_in_the_json_and_in_the_log(repo):
    prepare(repo, serena_memory_keys=LISTED)
    expected = {"restored": 1, "total": 5, "missing": LISTED[1:]}
    assert ask(repo, "show")["memories"] == expected
    assert run(repo, "continue", NAME, "--item", "1").exit_code == 3
    assert run(repo, "continue", NAME, "--item", "1", "--yes").exit_code == 0
    [record] = ask(repo, "log")["records"]
    assert record["memories"] == expected
    assert "memory-missing" in record["findings"]


def test_a_nested_one_expects_a_spec_analysis_and_a_phase_plan_listed_or_not(repo):
    remember(repo, NAME, nested(serena_memory_keys=[]))
    remember(repo, "spec_analysis_20260601", "Invoices")
    assert ask(repo, "show")["memories"] == {"restored": 1, "total": 2, "missing": ["phase_plan_invoicer"]}
    assert list(missing(repo).values()) == ["danger"]


def test_other_shapes_expect_nothing(repo):
    remember(repo, NAME, {"current_focus": "Refunds", "pending_tasks": ["Docs"]})
    assert ask(repo, "show")["memories"] is None


def test_a_memory_written_after_the_listing_is_found(repo):
    prepare(repo, serena_memory_keys=["todo_list"])
    assert ask(repo, "show")["memories"]["missing"] == ["todo_list"]
    remember(repo, "todo_list", "Docs")
    assert ask(repo, "show")["memories"]["missing"] == []


def test_one_that_cannot_be_read_is_missing_with_its_reason(repo):
    prepare(repo)
    remember(repo, "phase_plan_invoicer", b"\x00\x01\x89" * 40)
    [finding] = findings(repo, "memory-missing")
    assert finding["message"] == "The critical memory phase_plan_invoicer cannot be read"
    assert "binary" in finding["evidence"][0]


def test_names_are_spelt_as_serena_allows(repo, home):
    write(home / ".serena/memories/global/style.md", "Tabs")
    remember(repo, "notes/v1.2: Tax", "Rates")
    prepare(repo, serena_memory_keys="global/style, mem:notes/v1.2: Tax.md")
    assert ask(repo, "show")["memories"] == {"restored": 4, "total": 4, "missing": []}


@pytest.mark.parametrize("name", ["../../private", "{root}/private", "global/../../private"])
def test_no_name_leads_out_of_serenas_folders(repo, home, name):
    for folder in (repo.root, home / ".serena"):
        write(folder / "private.md", "hunter2")
    prepare(repo, serena_memory_keys=[name.format(root=repo.root)])
    assert len(ask(repo, "show")["memories"]["missing"]) == 1
    assert "hunter2" not in run(repo, "show", "--json").stdout


@pytest.mark.parametrize(
    ("saved", "installed", "warns"),
    [("4.0.0", None, False), ("3.1.0", None, True), ("v4.0", "4.0.0", False), ("4.0.0", "5.2.0", True)],
)
def test_the_version_is_compared_with_the_installed_one_else_with_those_known(repo, home, saved, installed, warns):
    if installed:
        manifest = home / ".claude/plugins/cache/market/shannon" / installed / ".claude-plugin/plugin.json"
        write(manifest, f'{{"version": "{installed}"}}')
    prepare(repo, shannon_version=saved)
    assert bool(findings(repo, "version-mismatch")) == warns
