import pytest

from bearings.tui.markdown import passage, prose
from bearings.tui.text import plain


def styled(content):
    return [(content.plain[span.start : span.end], span.style) for span in content.spans]


def test_a_passage_loses_its_blank_lines_and_fences_and_keeps_code_as_written():
    content = passage("### Then\n\nRun:\n```sh\n# **not** a heading\n\nmake\n```\nDone")
    assert content.plain == "Then\nRun:\n│ # **not** a heading\n│ make\nDone"
    assert ("make", "$text-accent") in styled(content)


def test_inline_markdown_becomes_style():
    content = prose("Keep **the `old` writer** *for now*, ~~or not~~")
    assert content.plain == "Keep the old writer for now, or not"
    assert set(styled(content)) == {
        ("old", "$text-accent"),
        ("the old writer", "bold"),
        ("for now", "italic"),
        ("or not", "strike"),
    }


def test_a_link_keeps_its_address():
    assert prose("[the spec](docs/spec.md) and [a.md](a.md)").plain == "the spec (docs/spec.md) and a.md"


@pytest.mark.parametrize(
    "text",
    [
        "[/build] [bold]x[/] [@click=app.quit]y",
        "src/**/*.py and docs/**/*.md",
        "__init__.py",
        "(max_*, size, min_*)",
        "2 * 3 * 4",
        "rows[0](x)",
        "a*b*c and src/*.py or lib/*.js",
        "<b>x</b> &amp; y",
    ],
)
def test_what_only_looks_like_markup_is_left_alone(text):
    assert (prose(text).plain, styled(prose(text))) == (text, [])


@pytest.mark.parametrize(("text", "bold"), [("**注意：**本文", "注意："), ("In **docs/** now", "docs/")])
def test_bold_needs_no_space_or_letter_beside_it(text, bold):
    assert styled(prose(text)) == [(bold, "bold")]


def test_a_passage_draws_boxes_and_emphasis_that_runs_over_a_line():
    assert passage("- [x] **one\n  two**\n- [ ] three").plain == "✓ one\n  two\n○ three"


def test_marks_inside_code_are_code():
    assert prose("`**kwargs**`").plain == "**kwargs**"


@pytest.mark.parametrize("show", [prose, plain])
def test_an_escape_is_shown_as_a_sign(show):
    assert show("a\x1b[2Jb").plain == "a␛[2Jb"


def test_a_title_is_one_line_with_its_marks():
    assert plain("Fix\n  `it`").plain == "Fix `it`"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("| Task | Status |\n|---|---|\n| Header | **done** |\nIt prints.", "Header · done\nIt prints."),
        (
            "| Suite | Passed | Failed |\n|:-|-|-|\n| Rows | 9 | |\n| Sums | 4 | 1 |",
            "Rows · Passed 9\nSums · Passed 4 · Failed 1",
        ),
        ("| grep rows\n| wc -l", "| grep rows\n| wc -l"),
    ],
)
def test_a_table_is_shown_as_one_line_for_each_row(text, shown):
    assert passage(text).plain == shown


def test_lines_that_the_margin_broke_are_joined_and_labelled_ones_are_not():
    full = "This line runs all the way to the margin of the editor, and so it"
    assert passage(f"{full}\nends here.").plain == f"{full} ends here."
    assert passage(f"{full}\n**Branch:** main\nshort").plain == f"{full}\nBranch: main\nshort"
