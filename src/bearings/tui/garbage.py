"""Keeping the garbage collector out of the way of frames and keys."""

import gc

_BETWEEN_COLLECTIONS = 2000


def keep_what_is_loaded() -> None:
    """All that exists by now stays. With that set aside, collecting is quick, and can be done often."""
    gc.freeze()
    gc.set_threshold(_BETWEEN_COLLECTIONS, 2, 2)
