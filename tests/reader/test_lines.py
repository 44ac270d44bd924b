"""An item knows the line on which it stands, whatever comes before it."""

import json

import pytest

from bearings.formats.data import load_json
from bearings.model.item import Section
from bearings.reader.read import items_of, read_document


def lines_shown(text, name="a.md"):
    return [text.split("\n")[item.line - 1] for item in read_document(text, name).items]


@pytest.mark.parametrize(
    "text",
    [
        "---\nbranch: dev\n---\n---\nbranch: older\n---\n## Next\n- Totals",
        "\n\n```markdown\n---\nbranch: dev\n---\n## Next\n- Totals\n```",
        "## Next\n<!-- one\ntwo\nthree -->\n- Totals",
        "Next\n====\n\n- Totals",
        "<context>\nWords.\n</context>\n<remaining_work>\n\n- Totals</remaining_work>",
        "## Next\n<context>Words.</context>\n## Pending\n> - Totals",
        "## Next\n| Step | Owner |\n|-|-|\n| Totals | Finance |",
        "- State:\n\n  - Next:\n\n    - Totals",
        "## Next\n\n### 1. Totals\nBy month.",
        "## The ledger\nIt has two columns, and each of them is as wide as the paper allows it to be.\nTODO: Totals.",
        "---\nbranch: dev\nnext:\n  - Totals\n---\n",
    ],
)
def test_in_markdown(text):
    (line,) = lines_shown(text)
    assert "Totals" in line


def test_in_yaml_though_the_same_words_stand_elsewhere():
    text = "goal: Add totals\ndone:\n  - Add a header, Add a date\n  - Add rows\nnext: |\n  - Add totals\n  - Add tax\n"
    assert lines_shown(text, "a.yaml") == [
        "  - Add totals",
        "  - Add tax",
        "  - Add a header, Add a date",
        "  - Add rows",
    ]


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_in_json(ensure_ascii):
    text = json.dumps({"next": ["合计", {"name": 'Say "hi"', "why": "x"}, "Tax"]}, indent=1, ensure_ascii=ensure_ascii)
    assert [item.line for item in read_document(text, "a.json").items] == [3, 5, 8]
    assert [item.line for item in items_of(load_json(text, "a.json").tree["next"], Section.RISKS)] == [3, 5, 8]


def test_an_extra_section_starts_at_its_heading():
    assert [(extra.title, extra.line) for extra in read_document("# Tax\n\n## Rates\nTwo.", "a.md").extras] == [
        ("Rates", 3)
    ]


def test_a_list_inside_one_json_string_stands_on_that_line():
    text = json.dumps({"next_steps": "- Totals\n  - By month\n- Tax", "risks": ["The tray"]}, indent=1)
    found = [(item.text, item.sub_items, item.line) for item in read_document(text, "a.json").items]
    assert found == [("Totals", ("- By month",), 2), ("Tax", (), 2), ("The tray", (), 4)]


def test_a_key_that_is_given_again_moves_no_other_value():
    assert lines_shown("decisions:\nnext:\n  - Totals\ndecisions: Cents", "a.yaml") == [
        "  - Totals",
        "decisions: Cents",
    ]
