import pytest

from bearings.memory.offers import choose_offers
from bearings.memory.recall import recall
from tests.support.memory import remember
from tests.support.repo import write

INSTRUCTIONS = "# Invoicer\n## Conventions\n- Migrations are reversible\n"


def offered(folder):
    return choose_offers(recall([folder]).notes, INSTRUCTIONS)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("Never log a card number.", "strong wording (“Never”)"),
        ("カード番号の記録は禁止。", "strong wording (“禁止”)"),
        ("Payments go through the gateway module.", "an architectural constraint (“go through”)"),
        (
            "Pin the library.\n**Why:** it broke the build twice.",
            "a lesson that recurred (“broke the build twice”)",
        ),
        (
            "Test that migrations are reversible.",
            "overlaps a rule in CLAUDE.md (“Migrations are reversible”)",
        ),
    ],
)
def test_each_offer_has_its_reason_and_only_the_rule(folder, body, reason):
    remember(folder, "lesson", body)

    assert [(offer.text, offer.reason) for offer in offered(folder)] == [(body.partition("\n")[0], reason)]


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("Never schedule work on a Friday.", "user"),
        ("Always check the dashboard.", "reference"),
        ("Never write long answers.\n**Why:** the user prefers short ones.", "feedback"),
        ("Always copy reports to /home/dev/share.", "feedback"),
        ("Port 5433 is always taken on this Mac.", "project"),
        ("PR #412 must be merged before the release.", "project"),
        ("Do not touch the exporter for now.", "feedback"),
        ("Do not merge until Thursday.", "project"),
        ("Never deploy until the new gateway ships.", "project"),
        ("We are currently moving hosts, so never restart the worker.", "project"),
        ("Fixed the typo in the footer; it must say “due”.", "project"),
    ],
)
def test_preferences_passing_state_and_one_off_fixes_are_never_offered(folder, body, kind):
    remember(folder, "lesson", body, kind)

    assert offered(folder) == []


@pytest.mark.parametrize(
    "body",
    [
        "Recurring invoices are sent at night.",
        "Retry 3 times, then send it again by post.",
        "The wiki has a drawing of the architecture.",
        "Tax is on the critical path.",
    ],
)
def test_a_cue_word_in_its_everyday_sense_is_no_reason(folder, body):
    remember(folder, "aside", body, "project")

    assert offered(folder) == []


def test_a_rule_that_claude_md_already_has_is_not_offered(folder):
    remember(folder, "lesson", "Migrations are *reversible*!")

    assert offered(folder) == []


def test_at_most_three_are_offered_and_those_with_most_reasons_lead(folder):
    for word in ("cards", "keys", "tokens", "names"):
        remember(folder, word, f"Never log {word}.")
    remember(folder, "imports", "The model must not import the views.\n**Why:** it happened again in May.")

    assert [offer.name for offer in offered(folder)] == ["imports", "cards", "keys"]


def test_an_entry_of_the_index_is_offered_only_if_it_can_move_whole(folder):
    remember(folder, "tax", "Rates are in a table.", "project", indexed=False)
    index = """
        - Never log a card number
          - not even the last digits
        - Always look in [the tax note](tax.md)

        Always start it like this:
        ```
        make run
        ```
        ## Preferences
        - Never use tabs
    """
    write(folder / "MEMORY.md", index)

    assert [offer.text for offer in offered(folder)] == ["Never log a card number\n  - not even the last digits"]
