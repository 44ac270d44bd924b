"""One heap for all of the app's threads.

glibc gives each thread its own, and each keeps what the largest scan or `git status` once took: 8 MiB in all with
10,000 entries. Python's threads take turns, so they gain nothing by it.
"""

import sys
from contextlib import suppress

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    if sys.platform == "linux":
        with suppress(ImportError, AttributeError, OSError):  # A Python without ctypes, or another C library.
            from ctypes import CDLL

            CDLL(None).mallopt(_M_ARENA_MAX, 1)
