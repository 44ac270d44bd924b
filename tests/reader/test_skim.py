from bearings.reader.read import read_markdown
from bearings.reader.skim import read_head

KEYS = "status: paused\nbranch: feat/tax\ntimestamp: 2026-06-09T16:20:00Z\ngoal: Print totals\n"
BODY = "## Summary\nThe header is in.\n## Next steps\n- [ ] Round\n"


def row_of(content):
    return content.overview.objective, content.saved.at, content.location.branch, content.overview.status


def test_plain_front_matter_gives_the_row_that_a_full_reading_would():
    text = f"---\n{KEYS}---\n{BODY}"
    assert row_of(read_head(text)) == row_of(read_markdown(text))


def test_a_repeated_key_is_left_to_a_full_reading():
    assert read_head(f"---\ntimestamp: soon\n{KEYS}---\n{BODY}") is None
