"""Writing a file so that a crash or a full disk leaves the old content or the new, never a part."""

import os
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from bearings.state.processes import may_be_running

PRIVATE = 0o600

_DRAFT = ".bearings-{}-{}.tmp"
_LONGEST_WRITE = 3600


def replace(path: Path, data: bytes | Iterable[bytes], *, mode: int = 0o666) -> None:
    """Write `path`, through a link if it is one. An existing file keeps its permissions; a new one gets `mode`."""
    target = Path(os.path.realpath(path))
    draft = _draft(target, data, mode)
    try:
        with suppress(FileNotFoundError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def create(path: Path, data: bytes, *, mode: int = 0o666) -> None:
    """Write a new file, or raise FileExistsError."""
    draft = _draft(path, data, mode)
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # No hard links on this file system: claim the name, then move in.
        path.touch(mode, exist_ok=False)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _draft(beside: Path, data: bytes | Iterable[bytes], mode: int) -> Path:
    _clear_abandoned(beside.parent)
    draft = beside.with_name(_DRAFT.format(os.getpid(), os.urandom(6).hex()))
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft


def _clear_abandoned(folder: Path) -> None:
    """Remove the drafts of writers that were killed."""
    for draft in folder.glob(".bearings-*.tmp"):
        writer = draft.name.split("-")[1]
        with suppress(OSError):
            is_live = writer.isdecimal() and may_be_running(int(writer))
            if not is_live or time.time() - draft.stat().st_mtime > _LONGEST_WRITE:
                draft.unlink()
