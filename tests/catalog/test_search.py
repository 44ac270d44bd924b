import pytest

from bearings.catalog import refs
from bearings.catalog.catalog import Catalog
from bearings.catalog.decisions import decisions
from bearings.catalog.search import item_at, match_in
from tests.support.entries import checkpoint


@pytest.fixture
def catalog(repo):
    return Catalog(repo.project)


def test_a_match_is_the_line_with_the_most_words_in_any_order(repo, catalog):
    path = checkpoint(repo, "Export", remaining=["Count the commas", "Use semicolons, not commas, for Straße"])
    (row,) = catalog.scan().rows
    match = catalog.search("STRASSE commas", [row])[row.key]
    assert match == catalog.match(row, "STRASSE commas")
    assert match.text == "Use semicolons, not commas, for Straße"
    assert path.read_text().split("\n")[match.line - 1].endswith(match.text)
    assert item_at(catalog.load(row), match, "STRASSE commas").text == match.text
    assert catalog.search("commas kestrel", [row]) == {}


def test_a_match_outside_the_items_points_at_no_item(repo, catalog):
    checkpoint(repo, "Export", notes="A kestrel flew by")
    (row,) = catalog.scan().rows
    assert item_at(catalog.load(row), catalog.match(row, "kestrel"), "kestrel") is None


def test_a_long_line_is_cut_down_to_the_words():
    match = match_in("first\n" + "hay " * 200 + "needle" + " hay" * 200, "needle")
    assert (match.line, "needle" in match.text, match.text[0], match.text[-1]) == (2, True, "…", "…")
    assert len(match.text) < 170


def test_a_ref_says_when_only_the_content_matched(repo, catalog):
    checkpoint(repo, "Export", notes="kestrel")
    assert [refs.look_up(catalog, catalog.scan(), ref).by_content for ref in ("export", "1", "kestrel")] == [
        False,
        False,
        True,
    ]


def test_decisions_and_rejected_approaches_come_newest_first_and_once(handoff, catalog):
    handoff("a", "Writer", 5, "## Decisions\n- Amounts stay in cents\n- Use the csv module\n## Risks\n- It is slow\n")
    handoff(
        "b", "Fonts", 2, "## Decisions\n- The amounts stay in **cents**\n## What didn't work\n- Pandas: too heavy\n"
    )
    assert [(each.item.text, each.row.title, each.rejected) for each in decisions(catalog, catalog.scan().rows)] == [
        ("The amounts stay in **cents**", "Fonts", False),
        ("Pandas: too heavy", "Fonts", True),
        ("Use the csv module", "Writer", False),
    ]
