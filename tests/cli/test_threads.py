"""One piece of work across notes, many notes, and several projects, through the commands."""

from datetime import timedelta

import pytest

from tests.support.clock import NOW
from tests.support.drift import SAVED, seed
from tests.support.entries import checkpoint
from tests.support.repo import Repo


def note(repo, session, body):
    at = NOW - timedelta(hours=10 - session)
    head = f"---\ndate: {at.isoformat()}\n---\n# Export, session {session}\nPlan: `docs/export-plan.md`\n"
    return repo.write(f".claude/handoffs/export-{session}.md", f"{head}{body}\n", at=at)


@pytest.fixture
def first(repo):
    tasks = "- Quote line breaks\n- Stream big exports\n- Gzip the output"
    return note(repo, 1, f"## Next steps\n{tasks}\n## Risks\n- Never rename the totals column\n- Keep version one")


@pytest.fixture
def second(repo, first):
    tasks = "- Stream the big exports\n- Sign the archive"
    return note(repo, 2, f"## Done\n- Quoted line breaks\n## Next steps\n{tasks}\n## Risks\n- Keep version one")


@pytest.fixture
def listed(bearings):
    return lambda ref, name="items": {each["text"]: each for each in bearings("show", ref, "--json").json[name]}


def ignored(bearings):
    return [
        entry["number"] for entry in bearings("list", "--json").json["checkpoints"] if entry["history"] == "ignored"
    ]


@pytest.mark.parametrize("refs", [("1",), ("1", "2"), ("2", "1")])
def test_diff_tells_what_became_of_each_item(bearings, first, second, refs):
    diff = bearings("diff", *refs, "--json").json
    assert (diff["earlier"]["path"], diff["later"]["path"]) == (str(first), str(second))
    assert [[item["text"] for item in diff[name]] for name in ("finished", "added", "dropped", "kept")] == [
        ["Quote line breaks"],
        ["Sign the archive"],
        ["Gzip the output", "Never rename the totals column"],
        ["Stream the big exports", "Keep version one"],
    ]
    assert "✓ Quote line breaks" in bearings("diff", *refs).stdout


def test_the_first_note_has_nothing_to_be_compared_with(bearings, first):
    done = bearings("diff", "1")
    assert (done.exit_code, "second REF" in done.stderr) == (1, True)


def test_a_dropped_item_is_shown_apart_and_can_be_taken_back_or_let_go(bearings, second, listed):
    task, risk = (each["key"] for each in listed(second, "dropped").values())
    assert "Dropped since the last note (2)" in bearings("show").stdout
    assert "risk: Never rename the totals column" in bearings("show", "--brief").stdout
    bearings("mark", "1", risk, "--keep"), bearings("mark", "1", task, "--drop")
    brief = bearings("show", "--brief").stdout
    assert "Dropped since" not in brief and "Gzip" not in brief
    assert "totals column" in brief.partition("### Handoff Risks")[2].partition("###")[0]
    bearings("mark", "1", risk, task, "--undo")
    assert [(each["key"], each["mark"]) for each in listed(second, "dropped").values()] == [(task, None), (risk, None)]


def test_marks_follow_a_repeated_item_and_what_was_settled_is_not_dropped(bearings, first, second, listed):
    keys = {text: each["key"] for text, each in listed(first).items()}
    bearings("mark", first, keys["Keep version one"], keys["Gzip the output"], keys["Stream big exports"], "--done")
    bearings("mark", first, "--add", "The ledger closes on Friday", "--section", "risks")
    items = listed(second)
    assert items["Keep version one"]["mark"] == "done"
    assert (items["Stream the big exports"]["mark"], items["Stream the big exports"]["lapsed"]) == (None, "done")
    assert list(listed(second, "dropped")) == ["Never rename the totals column", "The ledger closes on Friday"]
    bearings("mark", second, items["Keep version one"]["key"], "--undo")
    assert [listed(each)["Keep version one"]["mark"] for each in (first, second)] == ["done", None]


@pytest.mark.parametrize("reworded", ["Gzip the output at level 9", "Compress whatever is written"])
def test_a_rewording_that_the_next_note_adopts_has_neither_lapsed_nor_been_dropped(
    bearings, repo, first, listed, reworded
):
    bearings("mark", first, listed(first)["Gzip the output"]["key"], "--text", reworded)
    second = note(repo, 2, f"## Next steps\n- {reworded}")
    assert (listed(second)[reworded]["lapsed"], reworded in listed(second, "dropped")) == (None, False)


def test_list_check_says_what_is_left(bearings, first, listed):
    bearings("mark", "1", listed(first)["Gzip the output"]["key"], "--done")
    (entry,) = bearings("list", "--check", "--json").json["checkpoints"]
    assert (entry["verdict"], entry["open"], entry["blocked"]) == ("current", 2, False)
    assert bearings("list", "--check").stdout.splitlines()[1].split()[5:7] == ["current", "2"]


def test_list_shows_the_status_and_the_match(bearings, repo):
    checkpoint(repo, "Export", status="blocked", notes="Semicolons, as spreadsheets expect them")
    (entry,) = bearings("list", "spreadsheets", "semicolons", "--json").json["checkpoints"]
    assert entry["match"]["text"] == "Semicolons, as spreadsheets expect them"
    printed = bearings("list", "spreadsheets").stdout
    assert "blocked" in printed and entry["match"]["text"] in printed


@pytest.fixture
def five(repo):
    for number, title in enumerate(["Apples", "Brakes", "Cables", "Drills", "Easels"], 1):
        checkpoint(repo, title, hours=number, remaining=[f"Order {title}"], notes="Steps 3 4 5 of the catalogue")


def test_several_are_ignored_and_undone_in_one_step(bearings, five):
    bearings("ignore", "1")
    assert len(bearings("ignore", "3", "4", "5", "4", "--json").json["records"]) == 3
    assert ignored(bearings) == [1, 3, 4, 5]
    for left in ([1], []):
        bearings("ignore", "--undo")
        assert ignored(bearings) == left
    assert bearings("ignore", "--undo").exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("ignore", "3", "4", "9"), 1),
        (("ignore",), 2),
        (("ignore", "1", "--stale"), 2),
        (("ignore", "catalogue"), 3),
        (("continue", "catalogue", "--item", "1", "--yes"), 3),
        (("mark", "catalogue", "--add", "More", "--section", "risks"), 3),
    ],
)
def test_a_doubtful_ref_changes_nothing(bearings, five, arguments, status):
    assert bearings(*arguments).exit_code == status
    assert bearings("log", "--json").json["records"] == []


def test_all_stale_ones_are_ignored_and_undone_apart_from_the_others(bearings, repo):
    seed(repo, "src/writer.py")
    repo.write("HANDOFF.md", "# Quoting\n## Next steps\n- Mend `src/writer.py`\n", at=SAVED)
    checkpoint(repo, "Invoices", remaining=["Print"])
    (repo.root / "src/writer.py").unlink()
    assert "Quoting" in bearings("ignore", "--stale").stdout
    bearings("ignore", "invoices")
    bearings("ignore", "--stale", "--undo")
    assert ignored(bearings) == [1]


def test_the_overview_has_each_project_below_the_folder(bearings, repo, second):
    Repo.init(repo.root.parent / "blog").write(
        "HANDOFF.md", "# Feed\n## Next steps\n- Validate it\n## Blockers\n- No key\n"
    )
    Repo.init(repo.root.parent / "idle")
    projects = {each["name"]: each for each in bearings("-C", repo.root.parent, "overview", "--json").json["projects"]}
    assert {name: [entry["open"] for entry in each["checkpoints"]] for name, each in projects.items()} == {
        "blog": [1],
        "invoicer": [2],
        "idle": [],
    }
    done = bearings("-C", repo.root.parent, "overview")
    assert "Next  Validate it" in done.stdout and "No key" in done.stdout and "Nothing is open in idle" in done.stderr
    assert "bearings overview" in bearings("-C", repo.root.parent, "list").stderr
