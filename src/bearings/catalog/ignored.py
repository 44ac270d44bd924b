"""The checkpoints that the person has ignored, as the restore log has them."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from bearings.catalog import cache
from bearings.catalog.row import Row
from bearings.repo.project import Project
from bearings.state import log

# Release 0.1 composed these sources' texts differently, so the digests in its records no longer match.
_RECOMPOSED = ("journal", "session")


@dataclass(frozen=True)
class Ignored:
    """A checkpoint stays ignored until its content changes."""

    contents: set[tuple[str, ...]] = field(default_factory=set)
    """The source, id and digest of each."""
    times: dict[tuple[str, ...], float] = field(default_factory=dict)
    """By source and id, when one of the recomposed was ignored. That holds until its file changes."""

    def __contains__(self, row: Row) -> bool:
        if self.times and (at := self.times.get((row.source, row.id))):
            stamp = cache.stamp(row.path)
            if stamp and stamp[2] / 1e9 <= at:
                return True
        return bool(self.contents) and (row.source, row.id, row.digest) in self.contents


def ignored_checkpoints(project: Project) -> Ignored:
    """Raises `StateError` if the log cannot be read."""
    if not (stamp := cache.stamp(log.log_path(project.key))):
        return Ignored()
    return cache.kept(project.key, "ignored", "", stamp, lambda: _read(project))


def _read(project: Project) -> Ignored:
    ignored = Ignored()
    for record in log.of_kinds(project.key, "ignored", "unignored"):
        entry = tuple(str(record.get(name)) for name in ("source", "checkpoint_id", "digest"))
        if record.get("resolution") == "unignored":
            ignored.contents.discard(entry)
            ignored.times.pop(entry[:2], None)
        elif record.get("resolution") == "ignored":
            ignored.contents.add(entry)
            if entry[0] in _RECOMPOSED:
                with suppress(ValueError):
                    ignored.times[entry[:2]] = datetime.fromisoformat(str(record.get("at"))).timestamp()
    return ignored
