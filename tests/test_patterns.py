import re
from pathlib import Path

import bearings

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]*\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before Python 3.11.5, and so on Debian 12, `(?:ab)*+` matches wrongly. `(?>(?:ab)*)` means the same."""
    sources = Path(bearings.__file__).parent.rglob("*.py")
    lines = ((path.name, line) for path in sources for line in path.read_text("utf-8").splitlines())
    assert [found for found in lines if POSSESSIVE_GROUP.search(found[1])] == []
