import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.memory.rule import stated_rule

RULE = "Round each total once."
STORY = (
    "On 2026-05-04 the March statement came out two cents short, and finance spent an afternoon tracing the gap back "
    "to the loop that adds up the lines of a credit note."
)


@pytest.mark.parametrize(
    "text",
    [
        RULE,
        "Round each\ntotal once.",
        f"{RULE}\n**Why:** cents went missing.\n**How to apply:** round last.",
        f"{RULE} **Why**: cents went missing.",
        f"{RULE}\n\nWhy: cents went missing.",
        f"{RULE}\n**Why**\nCents went missing.",
        f"{RULE}\n\n- **Why:** cents went missing.",
        f"{RULE}\n\nFinance noticed in March.",
        f"# Rounding\n\n{RULE}\n\n## Why\nCents went missing.",
        f"# {RULE}\n\n**Why:** cents went missing.",
        f"## Context\nCents went missing.\n\n## The Rule\n{RULE}\n\n## Examples\n- 1.005",
        f"**What happened:** cents went missing.\n\n**Rule:** {RULE}",
        f"**Regla:** {RULE}\n\n**Por qué:** faltaban céntimos.",
        f"## Source\nA review.\n\n## The rule (no exceptions)\n{RULE}",
        f"Applies to invoices.\n\n## La regla\n{RULE}",
        f"Cents went missing.\n\n**Hard rule (2026-05-04):** {RULE}",
        f"**Date:** 2026-05-04\n**Source:** a review\n\n{RULE}\n\nWhy: cents went missing.",
        f"## Problem\nCents went missing.\n\n## Solution\n{RULE}",
        f"## The situation (May)\nCents went missing.\n\n## Lesson\n{RULE}",
        f"**The incident (2026-05-04).** Cents went missing.\n\n**Takeaway:** {RULE}",
        f"The user was cross about two cents.\n\n**Why:** finance noticed.\n\n**How to apply:** {RULE}",
        f"## Problem reports\n{RULE}",
        f"{RULE}\n\n**Fix:** see the ledger.",
        f"規則：{RULE}\n原因：少了兩分錢。",
    ],
)
def test_the_rule_is_quoted_without_its_title_or_reasons(text):
    assert stated_rule(text, "About rounding") == RULE


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (
            "To release:\n- run the tests\n- tag it\n\nIt is quick.",
            "To release:\n  - run the tests\n  - tag it",
        ),
        ("Check with:\n```\nmake lint\n```\n**Why:** CI does.", "Check with:\n  ```\n  make lint\n  ```"),
        ("Totals are sacred.\n\nNever round twice.\n\nWe did in March.", "Totals are sacred.\n  Never round twice."),
        ("## A\n**Rule:** Round once.\n## B\nLater.\n\n**Rule:** Tax last.", "Round once.\n  - Tax last."),
    ],
)
def test_all_that_belongs_to_the_rule_stays_with_it(text, rule):
    assert stated_rule(text) == rule


@pytest.mark.parametrize(
    ("after", "description", "rule"),
    [
        ("", "Never round a line", "Never round a line"),
        (f"\n\n**How to apply:** {RULE}", "The March statement", RULE),
        (f"\n\n## How to apply\n{RULE}", "", RULE),
        ("", "The March statement", STORY),
    ],
)
def test_a_memory_that_opens_with_a_story_is_quoted_for_its_instruction(after, description, rule):
    assert stated_rule(STORY + after, description) == rule


def test_an_incident_gives_way_to_a_stronger_description_but_a_dated_order_does_not():
    incident = "**2026-05-04, finance rejected a statement** that was only two cents short."

    assert stated_rule(incident, "Never round a line") == "Never round a line"
    assert stated_rule(f"2026-05-04: {RULE}", "Never round a line") == f"2026-05-04: {RULE}"


@pytest.mark.parametrize("rule", ["Say **why** before you edit.", "**Added:** 2026-05-04. Round each total once."])
def test_a_word_that_only_looks_like_a_label_cuts_nothing(rule):
    assert stated_rule(rule, "About rounding") == rule


def test_a_short_statement_is_the_rule_though_it_gives_no_order():
    assert stated_rule("The ledger is append-only.", "Never update a row") == "The ledger is append-only."


def test_without_a_body_the_description_stands_in_but_a_bare_title_does_not():
    assert stated_rule("", RULE) == RULE
    assert stated_rule("# Rounding\n") == ""


@given(st.lists(st.sampled_from(["**Rule:**", "## Rule", "**Why:**", "How to apply:", "- ", "```", "#", "", STORY])))
def test_no_mix_of_labels_gives_words_that_the_memory_lacks(lines):
    text = "\n".join(lines)

    assert all(word in text for word in stated_rule(text).split() if word.isalpha())
