import re

import pytest

from bearings.formats.patterns import lazy_regex


def test_a_lazy_pattern_answers_as_a_compiled_one():
    pattern = lazy_regex(r"(?P<word>ab)+", re.IGNORECASE)
    assert (pattern.search("xAB")["word"], pattern.sub("-", "1ab2"), pattern.groups) == ("AB", "1-2", 1)


def test_nothing_is_compiled_until_it_is_used():
    pattern = lazy_regex("(")
    assert pattern.pattern == "("
    with pytest.raises(re.error):
        pattern.match("")
