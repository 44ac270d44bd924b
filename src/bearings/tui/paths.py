"""Paths as a person writes them."""

import os
import re


def shorten(text: str) -> str:
    """`text` with the home folder written as `~` wherever a path starts with it."""
    home = os.path.expanduser("~").rstrip(os.sep)
    return re.sub(rf"(?<![^\s(]){re.escape(home)}(?=[/\\])", "~", text) if home else text
