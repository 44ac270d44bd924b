"""Disposable files that spare work. One that is damaged, or from other code or another time zone, is not there."""

import hashlib
import marshal
import os
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from bearings.repo.project import Project
from bearings.state import atomic
from bearings.state.folders import cache_home, make_private
from bearings.version import VERSION

Stamp = tuple[int, int, int] | None

_PACKAGE = Path(__file__).parent.parent
_CODE_THAT_READS = ("model", "parsing", "sources", "catalog")


def stamp(path: str | Path) -> Stamp:
    """What changes when a file does; None if it is not there."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def digest(value: Any) -> bytes:
    """A short stand-in for plain data. Format 2 has no back-references, so equal values give equal bytes."""
    return hashlib.sha256(marshal.dumps(value, 2)).digest()


def project_cache(project: Project) -> Path:
    return cache_home() / project.key


def worktree_cache(project: Project, name: str) -> Path:
    """For what differs from one worktree to the next."""
    return project_cache(project) / f"{name}-{zlib.crc32(os.fsencode(project.root)):08x}"


def load(path: Path) -> Any:
    """What `store` put there, or None."""
    try:
        data = memoryview(path.read_bytes() if path.is_file() else b"")
    except OSError:
        return None
    return marshal.loads(data[4:]) if data[:4] == _seal(data[4:]) else None


def store(path: Path, value: Any) -> None:
    data = marshal.dumps(value)
    with suppress(OSError):  # Without a cache the answers are the same, only slower.
        make_private(path.parent)
        atomic.replace(path, _seal(data) + data, mode=atomic.PRIVATE)


def put_up_signpost(project: Project) -> None:
    """Note where the project lies. Unlike the rest of its cache, this outlasts an upgrade."""
    path, where = project_cache(project) / "where", os.fsencode(project.root)
    with suppress(OSError):
        if not (path.is_file() and path.read_bytes() == where):
            make_private(path.parent)
            atomic.replace(path, where, mode=atomic.PRIVATE)


def signposts() -> Iterator[str]:
    for path in cache_home().glob("*/where"):
        with suppress(OSError):
            yield os.fsdecode(path.read_bytes()).replace("\0", "")


def _seal(data: bytes | memoryview) -> bytes:
    zone = (time.tzname, time.timezone, os.environ.get("TZ"), os.path.realpath("/etc/localtime"))
    edition = ascii((VERSION, sys.hexversion, _code_changed(), zone)).encode()
    return zlib.crc32(data, zlib.crc32(edition)).to_bytes(4)


@cache
def _code_changed() -> int:
    """An install from a clone changes with a pull, while its version stays."""
    return max(
        os.stat(os.path.join(folder, name)).st_mtime_ns
        for layer in _CODE_THAT_READS
        for folder, _, names in os.walk(_PACKAGE / layer)
        if not folder.endswith("__pycache__")
        for name in names
    )
