"""Whether a process that some file names is still there."""

import os


def may_be_running(pid: int) -> bool:
    """Another user's process counts as gone: the id has been used again."""
    if os.name != "posix":  # Elsewhere, signal 0 is no harmless question.
        return True
    try:
        os.kill(pid, 0)
    except (OSError, OverflowError):
        return False
    return pid > 0
