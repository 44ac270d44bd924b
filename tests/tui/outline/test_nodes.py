"""How an outline wraps and folds."""

import pytest
from textual.content import Content

from bearings.tui.outline.nodes import Node, Room, lay_out


def drawn(node, folds=None, width=30):
    blocks = lay_out([node], Room(width, height=24), folds or {})
    return [line.plain.rstrip() for block in blocks for line in block.lines]


def listing(size):
    items = [Node(Content(f"item {number}"), clamp=2) for number in range(size)]
    return Node(Content("Work"), key="work", inside=items.copy, starts_open=True, heading=True, preview_of=size)


@pytest.mark.parametrize("width", range(18, 24))
def test_the_fold_sign_never_stands_alone_and_no_line_is_too_long(width):
    lines = drawn(Node(Content("Quote the line breaks"), inside=list), width=width)
    assert lines[-1].endswith("breaks ▸") and max(map(len, lines)) <= width


@pytest.mark.parametrize("text", ["One two three abcdefghijklmnopqrstuvwxyz", "One two three four five sixty"])
def test_a_folded_line_is_filled_to_its_end_and_never_runs_on(text):
    assert drawn(Node(Content(text), clamp=1, inside=list)) == [f"{text[:27]}… ▸"]


def test_a_long_list_shows_its_first_items_until_the_rest_are_asked_for():
    assert drawn(listing(20))[-2:] == ["  item 7", "    12 more ▸"]
    assert drawn(listing(20), {"rest of work": True})[-1] == "  item 19"


def test_a_single_item_is_not_hidden_behind_a_line_of_its_own():
    assert drawn(listing(9))[-1] == "  item 8"


def test_an_enormous_text_unfolds_only_so_far_and_says_where_the_rest_is():
    lines = drawn(Node(Content("It goes on. " * 90_000), key="state", clamp=1), {"state": True}, width=100)
    assert len(lines) < 300 and "View full has the rest." in " ".join(lines)
