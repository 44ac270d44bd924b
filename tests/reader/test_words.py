import pytest

from bearings.formats.names import folded, name_of
from bearings.reader.vocabulary import asian, english, european, others
from bearings.reader.words import cued, named, split_title


def entries(table):
    return [
        (folded(phrase.strip()), meaning)
        for language in (english, asian, european, others)
        for meaning, phrases in getattr(language, table, {}).items()
        for phrase in phrases.split(";")
    ]


@pytest.mark.parametrize("table", ["NAMES", "TOPICS", "CUES", "VALUES", "COLUMNS"])
def test_every_phrase_can_be_found_and_has_one_meaning(table):
    meanings = dict(entries(table))
    assert [phrase for phrase, meaning in entries(table) if meanings[phrase] != meaning] == []
    assert [phrase for phrase in meanings if name_of(phrase) != folded(phrase)] == []
    assert set(meanings.values()) == set(getattr(english, table))


@pytest.mark.parametrize(
    "title",
    [
        "NEXT STEPS",
        "📋 Next steps",
        "**Next Steps**",
        "2. Next Steps (3)",
        "IV. Next step(s)",
        "next_steps",
        "nextSteps",
    ],
)
def test_decoration_does_not_change_a_name(title):
    assert named(title) == "remaining"


@pytest.mark.parametrize(
    ("title", "meaning"),
    [
        ("Suggested follow-ups for Monday", "remaining"),
        ("What has NOT been built", "remaining"),
        ("What was never tested", "unverified"),
        ("Remaining blockers", "blockers"),
        ("Things that did not work", "risks"),
        ("Non-blocking oddities", "risks"),
        ("Context for the next session", "learnings"),
        ("State of the print queue", "summary"),
        ("Estimated time remaining", "reference"),
        ("Why the next build matters", None),
        ("The tax tables", None),
    ],
)
def test_a_telling_phrase_places_an_unknown_heading(title, meaning):
    assert cued(title) == meaning


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("Status: blocked", ("Status", "blocked")),
        ("Next — billing", ("Next", "billing")),
        ("Done (by 16:20 - roughly)", ("Done (by 16:20 - roughly)", "")),
    ],
)
def test_a_heading_may_carry_a_value(title, parts):
    assert split_title(title) == parts


@pytest.mark.parametrize(
    ("title", "meaning"),
    [("Pendencias antigas", "remaining"), ("Decisoes da semana", "decisions"), ("Pieges connus", "risks")],
)
def test_a_heading_is_known_without_its_accents(title, meaning):
    assert cued(title) == meaning


@pytest.mark.parametrize(
    ("title", "meaning"),
    [
        ("Traps the next session must avoid", "risks"),
        ("Decisions that affect the remaining work", "decisions"),
        ("Risks remaining", "risks"),
        ("Intentionally not implemented", "decisions"),
    ],
)
def test_a_heading_stands_for_its_subject_and_not_for_what_is_said_of_it(title, meaning):
    assert cued(title) == meaning
