"""What is markup in a note, and what is not."""

import pytest

from bearings.formats.commonmark import PARSER, flattened


@pytest.mark.parametrize(
    ("source", "shown"),
    [("*Saved by a hook.*", "Saved by a hook."), ("*.tmp and out.*", "*.tmp and out.*")],
)
def test_a_sentence_in_italics_loses_its_stars_and_a_glob_keeps_them(source, shown):
    assert flattened(PARSER.parseInline(source)[0], str)[0] == shown


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("> [!NOTE]\n> Mind the cache.", ["Note:\nMind the cache."]),
        ("> [!abstract]- In short\n> It prints.", ["In short\nIt prints."]),
        ("> [!WARNING] The clock is mocked.", ["Warning: The clock is mocked."]),
        ("_Saved by a hook._\n_Not by hand_", ["Saved by a hook.\nNot by hand"]),
        ("_private and __init__", ["_private and __init__"]),
        ("See <https://example.com> or <me@example.com>", ["See https://example.com or me@example.com"]),
        ("- Rows\nFiles:\n| Name | Size |\n|-|-|\n| a | 1 |", ["Rows\nFiles:", "Name", "Size", "a", "1"]),
    ],
)
def test_no_mark_is_left_of_a_callout_italics_an_address_or_a_table_after_a_list(source, shown):
    assert [flattened(token, str)[0] for token in PARSER.parse(source) if token.type == "inline"] == shown
