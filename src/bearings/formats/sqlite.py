"""Reading another tool's SQLite file: rows still in its WAL are seen, nothing is written, and nothing hangs."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bearings.model.errors import Unreadable

Row = dict[str, str]
"""Every value as text. A NULL, or a column that this version of the table lacks, is empty."""

LOCK_WAIT = 0.3
TIME_LIMIT = 5.0

_SETTLES_IN = 2.0
_WAL_FORMAT_AT = 18
_STEPS_BETWEEN_CLOCK_CHECKS = 10_000
_DAMAGED = "the database is damaged", "Restore it, or try `.recover` in sqlite3."


class Query(NamedTuple):
    table: str
    columns: tuple[str, ...]
    needs: tuple[str, ...] = ()
    """Without these columns the table is not the one meant. With none, a missing table has no rows."""
    where: tuple[tuple[str, str], ...] = ()
    """Pairs of a column and the value that it must have."""
    order_by: str = ""


@dataclass(frozen=True)
class Database:
    path: Path
    tool: str
    """Whose it is, for the errors."""
    connection: sqlite3.Connection

    def select(self, query: Query) -> Iterator[Row]:
        table, where = query.table, dict(query.where)
        present = {_text(row[1]) for row in self.connection.execute(f"PRAGMA table_info({table})")}
        if not present and not query.needs:
            return
        if missing := [name for name in (*query.needs, *where) if name not in present]:
            lacking = f"table {table} has no column {missing[0]}" if present else f"it has no table {table}"
            advice = f"Check that it is {self.tool}'s, or move it away."
            raise Unreadable(self.path, f"an unknown database: {lacking}", advice)
        selected = ", ".join(f'"{name}"' if name in present else "NULL" for name in query.columns)
        condition = " AND ".join(f'"{name}" = ?' for name in where) or "1"
        order = f' ORDER BY "{query.order_by}"' if query.order_by in present else ""
        statement = f"SELECT {selected} FROM {table} WHERE {condition}{order}"
        for row in self.connection.execute(statement, tuple(where.values())):
            yield dict(zip(query.columns, map(_text, row), strict=True))


@contextmanager
def opened(path: Path, tool: str) -> Iterator[Database]:
    """Any failure, in opening or in the block's queries, becomes `Unreadable`. The block has `TIME_LIMIT` seconds."""
    try:
        with ExitStack() as stack:
            yield Database(path, tool, _connect(Path(os.path.realpath(path)), stack))
    except sqlite3.Error as error:
        raise Unreadable(path, *_explained(error, tool)) from error
    except UnicodeDecodeError as error:  # SQLite's own complaint quotes the damaged schema.
        raise Unreadable(path, *_DAMAGED) from error
    except OSError as error:
        raise Unreadable(path, str(error.strerror), "Check the file and its permissions.") from error


_last_read: dict[tuple[Path, Query], tuple[object, list[Row]]] = {}


def rows(path: Path, tool: str, query: Query) -> Iterator[Row]:
    """One query, for what is asked at every refresh. Raises `Unreadable`.

    A database that its tool holds open is not opened again until it changes. Run as root, SQLite sets the owner of
    the WAL at each opening, which the app's watcher would take for a change, without end.
    """
    stamp = _settled_wal(path)
    last_stamp, kept = _last_read.get((path, query), (None, []))
    if stamp and stamp == last_stamp:
        yield from kept
        return
    kept = []
    with opened(path, tool) as database:
        for row in database.select(query):
            if stamp:
                kept.append(row)
            yield row
    _last_read[path, query] = stamp, kept


def _settled_wal(path: Path) -> object:
    """None without a WAL, or if it was written so lately that a commit may still be under way."""
    try:
        files = [os.stat(path), os.stat(f"{os.path.realpath(path)}-wal")]
    except OSError:
        return None
    if any(time.time() - file.st_mtime < _SETTLES_IN for file in files):
        return None
    return [(file.st_ino, file.st_size, file.st_mtime_ns) for file in files]


def _explained(error: sqlite3.Error, tool: str) -> tuple[str, str]:
    match _code(error):
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return "the database is locked by another process", f"Try again once {tool} has finished writing."
        case sqlite3.SQLITE_NOTADB:
            return "not a SQLite database, or an encrypted one", "Restore it or move it away."
        case sqlite3.SQLITE_CORRUPT:
            return _DAMAGED
        case sqlite3.SQLITE_INTERRUPT:
            return f"the database took more than {TIME_LIMIT:.0f} s to read", "Remove its old rows."
    return f"SQLite cannot read it ({error})", "Restore it or move it away."


def _connect(path: Path, stack: ExitStack) -> sqlite3.Connection:
    """A plain `mode=ro` would create the -wal and -shm files and write to the latter, so each case has its way."""
    wal = Path(f"{path}-wal")
    for file in (path, wal, Path(f"{path}-shm"), Path(f"{path}-journal")):
        if file.exists() and not file.is_file():
            raise Unreadable(path, f"{file.name} is not a regular file", "Replace it with one, or remove it.")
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
