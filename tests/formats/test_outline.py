import pytest

from bearings.formats.outline import parse_outline


def shape(text):
    def of(part):
        return [(sub.title, of(sub)) if sub.parts else sub.title for sub in part.parts]

    return of(parse_outline(text).body)


def test_headings_nest_by_level():
    assert shape("# A\n### B\n## C ##\n### D\nE\n=====\n\nF\n---\n") == [("A", ["B", ("C", ["D"])]), ("E", ["F"])]


@pytest.mark.parametrize(
    "text",
    [
        "```sh\n# not one\n```",
        "~~~\n```\n# not one\n~~~",
        "<!--\n# not one\n-->",
        "#12 is fixed",
        "Some words.\n---",
        "<name> is replaced",
        "<details>\nwords\n</details>",
    ],
)
def test_false_structure_opens_nothing(text):
    assert shape(f"## A\n{text}\n## B") == ["A", "B"]


@pytest.mark.parametrize("opening", ["```", "<!--"])
def test_what_is_never_closed_swallows_no_heading(opening):
    assert shape(f"## A\n{opening}\n## B") == ["A", "B"]


def test_a_tag_holds_its_headings_and_may_be_left_open():
    text = "<remaining_work>\n# A\n</remaining_work>\n<decisions_made>\n- x\n<next_action>Go</next_action>"
    assert shape(text) == [("Remaining work", ["A"]), "Decisions made", "Next action"]
    assert parse_outline(text).body.find("next action").text == "Go"


def test_labels_are_found_in_lines_items_and_tables():
    body = parse_outline("**A:** 1\n**B**: 2\n## More\n- C (so far): 3\n\n| | |\n|-|-|\n| D | 4 |\n").body
    assert [body.label(name) for name in "abcde"] == ["1", "2", "3", "4", None]


@pytest.mark.parametrize(
    "text",
    [
        "---\nbranch: dev\n---\n## A",
        "\n\n---\nbranch: dev\n...\n## A",
        "saved.md\n\n---\nbranch: dev\n---\n## A",
        "```markdown\n---\nbranch: dev\n---\n## A\n```",
        "---\nbranch: dev\n---\n---\nbranch: older\n---\n## A",
    ],
)
def test_front_matter_is_found_however_it_is_placed(text):
    outline = parse_outline(text)
    assert (outline.front, outline.lost, shape(text)) == ({"branch": "dev"}, None, ["A"])


def test_text_between_two_rules_is_not_front_matter():
    outline = parse_outline("# A\n\n---\nNote: mind the cache.\nIt is cold.\n---\n")
    assert outline.front == {}
    assert "It is cold." in outline.body.text


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("---\nbranch: dev\n## A", "the end of its front matter"),
        ("---\nbranch: dev\n", "the end of its front matter and all that followed"),
        ("---\nbranch: dev\n???\n---\n", "in its front matter, text that is not YAML, starting with “???”"),
    ],
)
def test_damaged_front_matter_is_salvaged_and_the_loss_named(text, lost):
    outline = parse_outline(text)
    assert (outline.front, outline.lost) == ({"branch": "dev"}, lost)
