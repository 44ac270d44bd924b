"""The search index: each entry's case-folded text in SQLite, so that a search opens no checkpoint."""

import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bearings.state.folders import make_private


def fold(text: str) -> bytes:
    return text.casefold().encode("utf-8", "surrogatepass")


class Index:
    """Texts are filed under their digests, so none goes stale. A failure only makes texts missing."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, texts: Iterable[tuple[str, str]]) -> None:
        folded = [(digest, fold(text)) for digest, text in texts]
        if folded:
            rows = [(digest, text, _seal(digest, text)) for digest, text in folded]
            with suppress(OSError, sqlite3.Error), self._open() as database:
                database.executemany("insert or replace into texts values (?, ?, ?)", rows)

    def texts(self) -> Iterator[tuple[str, bytes]]:
        """Every intact text, with its digest."""
        with suppress(OSError, sqlite3.Error), self._open() as database:
            for digest, text, seal in database.execute("select digest, text, seal from texts"):
                if isinstance(digest, str) and isinstance(text, bytes) and seal == _seal(digest, text):
                    yield digest, text

    def keep(self, digests: Collection[str]) -> None:
        """Forget the texts of files that have changed or gone."""
        with suppress(OSError, sqlite3.Error), self._open() as database:
            gone = [row for row in database.execute("select digest from texts") if row[0] not in digests]
            database.executemany("delete from texts where digest = ?", gone)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        make_private(self._path.parent)
        try:
            with closing(sqlite3.connect(self._path, timeout=0.5)) as database, database:
                database.execute("pragma synchronous = off")
                database.execute("pragma cache_size = 8")  # Texts are only ever streamed.
                database.execute("pragma page_size = 32768")  # A page of the usual size holds one text and a gap.
                database.execute("create table if not exists texts (digest text primary key, text blob, seal integer)")
                yield database
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                self._path.unlink(missing_ok=True)
            raise


def _seal(digest: str, text: bytes) -> int:
    return zlib.crc32(text, zlib.crc32(digest.encode()))
