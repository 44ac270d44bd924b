"""The on-disk cache: one SQLite database for all projects. Safe to delete.

Whatever goes wrong with it, a value is only ever missing, never wrong, and no error leaves this module.
"""

import hashlib
import marshal
import os
import pickle
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from bearings.state.folders import cache_home, make_private
from bearings.version import VERSION

T = TypeVar("T")
Stamp = tuple[int, int, int] | None

_BATCH = 250
_SECONDS_TO_WAIT = 0.2
_PACKAGE = Path(__file__).parent.parent
_CACHED_CODE = ("model", "formats", "repo", "reader", "sources", "checks", "catalog", "resume")
_SETUP = """
    pragma synchronous = off;
    pragma cache_size = 8;    -- Values are only ever streamed.
    pragma page_size = 32768; -- A page of the usual size holds one text and a gap.
    create table if not exists cache (area text, name blob, value blob, seal integer, primary key (area, name));
"""


def cache_path() -> Path:
    return cache_home() / "cache.sqlite"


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


def batches(values: Iterable[T]) -> Iterator[list[T]]:
    """A transaction's worth at a time: few enough to hold in memory, and to keep nobody waiting."""
    rest = iter(values)
    return iter(lambda: list(islice(rest, _BATCH)), [])


class Table(Generic[T]):
    """One project's cached values of one kind, by name.

    SQLite does not notice a flipped bit, so each value has a checksum. That also covers the release, the code
    and the time zone, unless the table is `lasting`.
    """

    def __init__(self, project_key: str, kind: str, *, lasting: bool = False) -> None:
        self._area = f"{project_key}/{kind}"
        self._seed = zlib.crc32(ascii((self._area, lasting or _edition())).encode())

    def get(self, name: str) -> T | None:
        return dict(self._select("and name = ?", os.fsencode(name))).get(name)

    def items(self) -> Iterator[tuple[str, T]]:
        """Streamed, so that a large table is never in memory at once."""
        return self._select()

    def put(self, name: str, value: T) -> None:
        self.update([(name, value)])

    def update(self, items: Iterable[tuple[str, T]], *, replacing_all: bool = False) -> None:
        packed = ((os.fsencode(name), pickle.dumps(value)) for name, value in items)
        with suppress(OSError, sqlite3.Error), _opened(writing=True) as database:
            if replacing_all:
                database.execute("delete from cache where area = ?", [self._area])
            records = ((self._area, name, data, self._seal(name, data)) for name, data in packed)
            database.executemany("insert or replace into cache values (?, ?, ?, ?)", records)

    def remove(self, name: str) -> None:
        with suppress(OSError, sqlite3.Error), _opened() as database:
            database.execute("delete from cache where area = ? and name = ?", [self._area, os.fsencode(name)])

    def keep_only(self, names: Container[str]) -> None:
        with suppress(OSError, sqlite3.Error), _opened() as database:
            stored = database.execute("select cast(name as blob) from cache where area = ?", [self._area]).fetchall()
            gone = [(self._area, name) for (name,) in stored if os.fsdecode(name or b"") not in names]
            database.executemany("delete from cache where area = ? and name = ?", gone)

    def _select(self, condition: str = "", *values: bytes) -> Iterator[tuple[str, T]]:
        query = f"select name, value, seal from cache where area = ? {condition}"
        with suppress(OSError, sqlite3.Error), _opened() as database:
            for name, data, seal in database.execute(query, [self._area, *values]):
                if isinstance(name, bytes) and isinstance(data, bytes) and seal == self._seal(name, data):
                    yield os.fsdecode(name), pickle.loads(data)

    def _seal(self, name: bytes, data: bytes) -> int:
        return zlib.crc32(data, zlib.crc32(name, self._seed))


def kept(project_key: str, kind: str, name: str, inputs: object, work_out: Callable[[], T]) -> T:
    """What `work_out` gave the last time, if it had the same `inputs` then."""
    table = Table[tuple[object, T]](project_key, kind)
    if not (known := table.get(name)) or known[0] != inputs:
        table.put(name, known := (inputs, work_out()))
    return known[1]


def project_roots() -> Table[str]:
    """Where each project that Bearings has been opened in lies, by its key."""
    return Table("", "projects", lasting=True)


@contextmanager
def _opened(*, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction. Each has a connection of its own, so threads need no lock."""
    path = cache_path()
    if writing and not os.path.lexists(path):
        make_private(path.parent)
        path.touch(0o600)
        _clear_old_files()
    if not path.is_file():
        raise FileNotFoundError(path)
    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_TO_WAIT)) as database, database:
            database.executescript(_SETUP)
            yield database
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # The second: SQLite quotes a damaged schema.
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            path.unlink(missing_ok=True)
        raise sqlite3.DatabaseError from error


def _clear_old_files() -> None:
    """Release 0.1 kept a folder of files for each project. Only the project's place is worth keeping."""
    for folder in cache_home().glob("*" + "[0-9a-f]" * 12):
        with suppress(OSError):
            project_roots().put(folder.name, os.fsdecode((folder / "where").read_bytes()).replace("\0", ""))
        with suppress(OSError):
            for file in folder.iterdir():
                file.unlink()
            folder.rmdir()


def _edition() -> tuple[object, ...]:
    zone = (time.tzname, time.timezone, os.environ.get("TZ"), os.path.realpath("/etc/localtime"))
    return VERSION, sys.hexversion, _code_changed(), zone


@cache
def _code_changed() -> int:
    """An install from a clone changes with a pull, while its version stays."""
    return max(
        os.stat(os.path.join(folder, name)).st_mtime_ns
        for layer in _CACHED_CODE
        for folder, _, names in os.walk(_PACKAGE / layer)
        if not folder.endswith("__pycache__")
        for name in names
    )
