"""Reading another tool's SQLite file: rows still in its WAL are seen, nothing is written, and nothing hangs."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from bearings.model.errors import Unreadable

LOCK_WAIT = 0.3
TIME_LIMIT = 5.0

_SETTLES_IN = 2.0
_WAL_FORMAT_AT = 18
_STEPS_BETWEEN_CLOCK_CHECKS = 10_000
_LOCKED = "the database is locked by another process. Try again once foxctl has finished writing."
_REASONS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_NOTADB: "not a SQLite database, or an encrypted one. Restore it or move it away.",
    sqlite3.SQLITE_CORRUPT: "the database is damaged. Restore it, or try `.recover` in sqlite3.",
    sqlite3.SQLITE_INTERRUPT: f"the database took more than {TIME_LIMIT:.0f} s to read. Remove its old rows.",
}


class Query(NamedTuple):
    table: str
    columns: tuple[str, ...]
    needs: tuple[str, ...]
    """Without these columns the table is not the one meant."""
    kind: str = ""
    """If given, only the rows that have this in their `type` column."""


_last_read: dict[tuple[Path, Query], tuple[object, list[dict[str, str]]]] = {}


def records(path: Path, query: Query) -> Iterator[dict[str, str]]:
    """Each row as text. Columns that this schema lacks, and NULLs, are empty. Raises `Unreadable`.

    A store that foxctl holds open is not opened again until it changes. Run as root, SQLite sets the owner of the
    WAL at each opening, which the app's watcher would take for a change, without end.
    """
    stamp = _settled_wal(path)
    last_stamp, rows = _last_read.get((path, query), (None, []))
    if stamp and stamp == last_stamp:
        yield from rows
        return
    rows = []
    for row in _select(path, query):
        if stamp:
            rows.append(row)
        yield row
    _last_read[path, query] = stamp, rows


def _settled_wal(path: Path) -> object:
    """None without a WAL, or if it was written so lately that a commit may still be under way."""
    try:
        files = [os.stat(path), os.stat(f"{os.path.realpath(path)}-wal")]
    except OSError:
        return None
    if any(time.time() - file.st_mtime < _SETTLES_IN for file in files):
        return None
    return [(file.st_ino, file.st_size, file.st_mtime_ns) for file in files]


def _select(path: Path, query: Query) -> Iterator[dict[str, str]]:
    table, columns, needs, kind = query
    where = {"type": kind} if kind else {}
    try:
        with ExitStack() as stack:
            connection = _connect(Path(os.path.realpath(path)), stack)
            present = {_text(row[1]) for row in connection.execute(f"PRAGMA table_info({table})")}
            if missing := [name for name in (*needs, *where) if name not in present]:
                lacking = f"table {table} has no column {missing[0]}" if present else f"it has no table {table}"
                raise Unreadable(path, f"an unknown database: {lacking}. Check that it is foxctl's, or move it away.")
            selected = ", ".join(name if name in present else "NULL" for name in columns)
            condition = " AND ".join(f"{name} = ?" for name in where) or "1"
            for row in connection.execute(f"SELECT {selected} FROM {table} WHERE {condition}", tuple(where.values())):
                yield dict(zip(columns, map(_text, row), strict=True))
    except sqlite3.Error as error:
        reason = _REASONS.get(_code(error), f"SQLite cannot read it ({error}). Restore it or move it away.")
        raise Unreadable(path, reason) from error
    except UnicodeDecodeError as error:  # SQLite's own complaint quotes the damaged schema.
        raise Unreadable(path, _REASONS[sqlite3.SQLITE_CORRUPT]) from error
    except OSError as error:
        raise Unreadable(path, f"{error.strerror}. Check the file and its permissions.") from error


def _connect(path: Path, stack: ExitStack) -> sqlite3.Connection:
    """A plain `mode=ro` would create the -wal and -shm files and write to the latter, so each case has its way."""
    wal = Path(f"{path}-wal")
    for file in (path, wal, Path(f"{path}-shm"), Path(f"{path}-journal")):
        if file.exists() and not file.is_file():
            raise Unreadable(path, f"{file.name} is not a regular file. Replace it with one, or remove it.")
    if not wal.exists():
        return _open(path, "immutable=1" if _uses_wal(path) else "mode=ro", stack)
    try:
        return _open(path, "mode=ro&readonly_shm=1", stack)
    except sqlite3.OperationalError as error:
        if _code(error) not in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
            raise
    # A WAL without a usable index, as a crash or a backup leaves it. SQLite may rebuild one beside a copy.
    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bearings-")))
    for file in (path, wal):
        shutil.copyfile(file, scratch / file.name)
    return _open(scratch / path.name, "mode=ro", stack)


def _open(path: Path, options: str, stack: ExitStack) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.as_uri()}?{options}", uri=True, timeout=LOCK_WAIT)
    stack.enter_context(closing(connection))
    connection.text_factory = bytes
    deadline = time.monotonic() + TIME_LIMIT
    connection.set_progress_handler(lambda: time.monotonic() > deadline, _STEPS_BETWEEN_CLOCK_CHECKS)
    connection.execute("PRAGMA schema_version")  # SQLite opens the files only at the first statement.
    return connection


def _uses_wal(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(_WAL_FORMAT_AT + 1)[_WAL_FORMAT_AT:] == b"\2"


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _text(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    return "" if value is None else str(value)
