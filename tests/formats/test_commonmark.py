"""Which stars are markup."""

import pytest

from bearings.formats.commonmark import PARSER, flattened


@pytest.mark.parametrize(
    ("source", "shown"),
    [("*Saved by a hook.*", "Saved by a hook."), ("*.tmp and out.*", "*.tmp and out.*")],
)
def test_a_sentence_in_italics_loses_its_stars_and_a_glob_keeps_them(source, shown):
    assert flattened(PARSER.parseInline(source)[0], str)[0] == shown
