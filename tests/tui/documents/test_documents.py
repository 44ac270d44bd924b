from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.resume.recap import Kind, RecapLine
from bearings.tui.documents.document import PIECE, Data, Diff, Document, Numbered
from bearings.tui.documents.markdown import Markdown
from bearings.tui.documents.window import Search, Window
from bearings.tui.screens.recap import Recap

FRAGMENTS = [
    "\n",
    "\r\n",
    "```",
    "| a ",
    "|",
    "---",
    "# ",
    "- [x] ",
    "**",
    "`",
    "日本",
    "\x1b",
    "\t",
    "  ",
    "word ",
    "@@",
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=40).map("".join)


def window(document, width=40, height=100):
    opened = Window(document)
    opened.resize(width, height)
    return opened


def drawn(document, width=40):
    return [row.plain.rstrip() for row in window(document, width).visible()]


def test_blocks_are_drawn_without_their_marks():
    text = "## Left\n- [ ] one that is long enough to need a second row\n  - sub\n1. [x] two\n> said\n<next_action>\n"
    assert drawn(Markdown(text)) == [
        "Left",
        "○ one that is long enough to need a",
        "  second row",
        "  • sub",
        "1. ✓ two",
        "▎ said",
        "Next action",
    ]


def test_a_fence_keeps_its_contents_and_ends_only_at_its_own_mark():
    assert drawn(Markdown("````md\n# **kept**\n```\n````\n# Title")) == ["╭╴md", "│ # **kept**", "│ ```", "╰╴", "Title"]


def test_front_matter_is_shown_as_written():
    assert drawn(Markdown("---\nglob: `*.py`\n# note\n---\n# Title"), 12)[1:] == [
        "glob: `*.py`",
        "# note",
        "─" * 12,
        "Title",
    ]


def test_a_table_is_aligned_and_its_widest_column_wraps():
    text = "| Check | Detail |\n|--|--|\n| `ruff` | two long lines were left in it |\n| 日本語 |\n| a | b \\| c |\n"
    assert drawn(Markdown(text.replace("語 |", "語 | |")), 28) == [
        "Check  │ Detail",
        "───────┼────────────────────",
        "ruff   │ two long lines were",
        "       │ left in it",
        "日本語 │",
        "a      │ b | c",
    ]


def test_a_removed_line_that_starts_with_dashes_is_no_file_header():
    assert drawn(Diff("--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- old\n+new\n"))[::3] == ["--- a/q.sql", "- -- old"]


@pytest.mark.parametrize("length", [PIECE - 1, PIECE, PIECE + 1, 2 * PIECE])
@pytest.mark.parametrize("ending", ["", "\n\nend"])
def test_an_enormous_line_is_walked_the_same_in_both_directions(length, ending):
    document = Document("start\n" + "x" * length + ending)
    forward = list(document.pieces(0, document.after))
    assert list(document.pieces(document.piece_at(len(document.text)), document.before)) == forward[::-1]
    assert "".join(map(document.source, forward)) == document.text.replace("\n", "")


def test_only_what_is_in_view_is_wrapped():
    wrapped = []

    class Counting(Markdown):
        def line(self, piece, width):
            wrapped.append(piece)
            return super().line(piece, width)

    opened = window(Counting("- an item\n" * 100_000 + "the end"), height=20)
    opened.go_to_fraction(1)
    assert opened.visible()[-1].plain == "the end"
    assert len(wrapped) <= 42


def test_a_code_block_and_a_table_that_outlast_a_stretch_are_drawn_whole():
    code = window(Markdown("```\n" + "# not a heading\n\n" * 3000 + "```\n# Title"), height=4)
    table = window(Markdown("| a | b |\n|-|-|\n" + "| one | two |\n" * 3000), height=1)
    for opened in (code, table):
        opened.go_to_fraction(1)
    assert [row.plain.rstrip() for row in code.visible()] == ["│ # not a heading", "│", "╰╴", "Title"]
    assert table.visible()[0].plain == "one │ two"


def test_a_search_sees_through_emphasis_but_not_in_the_raw_text():
    assert Search(Markdown("It is **done**"), "IS DONE").matches == [3]
    assert Search(Numbered("It is **done**"), "is done").matches == []


def recap(text):
    lines = [RecapLine(kind, line, "Next") for kind, line in zip(cycle(Kind), text.split("\n"))]
    return Recap(lines, "\n".join(map(str, lines)))


@given(texts, st.sampled_from([Markdown, Numbered, Data, Diff, recap]), st.integers(4, 60), st.sampled_from(FRAGMENTS))
def test_any_text_is_drawn_safely_within_the_width(text, form, width, words):
    opened = window(form(text), width, height=5)
    opened.search = Search(opened.document, words)
    opened.show_match()
    for rows in (0, 3, 1000, -2):
        opened.scroll(rows)
        assert 1 <= len(opened.visible()) <= 5
        assert all(row.cell_length <= width and "\x1b" not in row.plain for row in opened.visible())
        assert 0 <= opened.extent[0] <= 1
