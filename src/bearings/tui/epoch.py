"""What the screens judge entries against."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from bearings.catalog.catalog import Catalog

if TYPE_CHECKING:
    from bearings.resume.assess import Assessor


class Epoch:
    """One state of the files and the repository. What was read in an earlier one shows until it is read again."""

    def __init__(self, catalog: Catalog, assessor: Assessor | None = None) -> None:
        self.catalog = catalog
        self.judged: set[str] = set()
        self._lock = threading.Lock()
        self._assessor = assessor

    def with_new_marks(self) -> Epoch:
        """The next one, if only the log has changed. What git has said still holds."""
        return Epoch(self.catalog, self._assessor)

    def assessor(self) -> Assessor:
        """Slow the first time: it brings in the readers and GitPython."""
        from bearings.resume.assess import Assessor

        with self._lock:
            self._assessor = self._assessor or Assessor(self.catalog)
            return self._assessor
