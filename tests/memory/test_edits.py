import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.memory.edits import addition, pointer
from bearings.memory.offers import choose_offers
from bearings.memory.passages import passages
from bearings.memory.recall import recall
from tests.support.memory import remember
from tests.support.repo import write

INSTRUCTIONS = """\
# Invoicer

## Testing
* Run the suite

## Architecture
There are three parts.

## Conventions
- Money amounts are integers
- Lines are short

## Commands
```
make run
```
"""


def offer_in(folder, instructions=""):
    [offer] = choose_offers(recall([folder]).notes, instructions)
    return offer


def edited(text, edit):
    lines = text.splitlines()
    lines[edit.start : edit.end] = edit.lines
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize(
    ("rule", "section", "around"),
    [
        ("Never skip a test.", "Testing", "* Run the suite\n* {}\n\n"),
        ("Views must not import the database.", "Architecture", "three parts.\n\n- {}\n\n## Conventions"),
        ("Never divide money amounts.", "Conventions", "- Money amounts are integers\n- {}\n- Lines"),
        ("Never log what the invoicer charges.", "Conventions", "- Lines are short\n- {}\n\n"),
        ("Never run a command as root.", "Commands", "make run\n```\n\n- {}\n"),
    ],
)
def test_a_rule_goes_into_the_section_that_fits_it(folder, rule, section, around):
    remember(folder, "lesson", rule)

    edit, heading = addition(INSTRUCTIONS, offer_in(folder, INSTRUCTIONS))

    assert heading == section
    assert around.format(rule) in edited(INSTRUCTIONS, edit)


@pytest.mark.parametrize(("before", "gap"), [("", ""), ("# Invoicer\nIt bills.\n", "\n")])
def test_with_no_fitting_section_one_is_added(folder, before, gap):
    remember(folder, "lesson", "Never log a card.")

    edit, _ = addition(before, offer_in(folder))

    assert edited(before, edit) == f"{before}{gap}## Rules\n\n- Never log a card.\n"


@pytest.mark.parametrize(
    ("entry", "left"),
    [
        ("* [Cards](feedback_cards.md) — no logging\n  of any kind\n", "* [Cards](feedback_cards.md)"),
        ("", "- [feedback_cards](feedback_cards.md)"),
    ],
)
def test_the_memorys_entry_becomes_a_pointer(folder, entry, left):
    write(folder / "feedback_cards.md", "Never log a card.")
    index = write(folder / "MEMORY.md", f"# Memory\n- Python\n{entry}").read_text()

    edit = pointer(index, offer_in(folder), "Rules")

    assert edited(index, edit) == f"# Memory\n- Python\n{left} — moved to CLAUDE.md, under “Rules”\n"


def test_in_any_claude_md_the_rule_becomes_an_item_of_its_section_and_no_line_is_lost(folder):
    remember(folder, "lesson", "Never log a card.")
    offer = offer_in(folder)
    headings = ["# Invoicer", "## Rules", "## Other", "Rules\n-----", "### Cards"]
    prose = ["", "- One", "  - Two", "1. Three", "Text", "> Said"]
    others = ["```\n## Rules\n```", "<!-- a\n\ncomment -->", "- Four <!-- c -->", "| a | b |\n|---|---|\n| 1 | 2 |"]

    @given(st.lists(st.sampled_from(headings + prose + others), min_size=1, max_size=8))
    def check(lines):
        before = "\n".join(lines) + "\n"
        edit, section = addition(before, offer)
        added = [found for found in passages(edited(before, edit)) if "card." in found.text]
        assert edit.start == edit.end
        assert [(found.kind, found.text, found.section) for found in added] == [("item", offer.text, section)]

    check()
