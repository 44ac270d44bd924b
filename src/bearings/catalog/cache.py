"""Disposable files that spare work. One that is damaged, or from other code or another time zone, is not there."""

import hashlib
import marshal
import os
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from bearings.repo.project import Project
from bearings.state import atomic
from bearings.state.folders import cache_home, make_private
from bearings.version import VERSION

Stamp = tuple[int, int, int] | None

_PIECE = 500
_PACKAGE = Path(__file__).parent.parent
_CODE_THAT_READS = ("model", "formats", "reader", "sources", "catalog")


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
    values = list(_read(path))
    return values[0] if values else None


def store(path: Path, value: Any) -> None:
    _write(path, [value])


def load_table(path: Path) -> dict[Any, Any]:
    """What `store_table` put there, as far as it is intact."""
    table: dict[Any, Any] = {}
    for piece in _read(path):
        table.update(piece)
    return table


def store_table(path: Path, table: dict[Any, Any]) -> None:
    """For entries that each hold by themselves. In pieces, so that a large table is never in memory twice."""
    entries = iter(table.items())
    _write(path, iter(lambda: dict(islice(entries, _PIECE)), {}))


def _read(path: Path) -> Iterator[Any]:
    if not os.path.isfile(path):
        return
    with suppress(OSError), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        while head := file.read(8):
            data = file.read(min(int.from_bytes(head[:4]), size))
            if head[4:] != _seal(data):
                return
            yield marshal.loads(data)


def _write(path: Path, values: Iterable[Any]) -> None:
    pieces = (len(data).to_bytes(4) + _seal(data) + data for data in map(marshal.dumps, values))
    with suppress(OSError):  # Without a cache the answers are the same, only slower.
        make_private(path.parent)
        atomic.replace(path, pieces, mode=atomic.PRIVATE)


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


def _seal(data: bytes) -> bytes:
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
