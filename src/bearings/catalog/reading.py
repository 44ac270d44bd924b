"""Reading one candidate, and making a `Row` or a `Checkpoint` of what its source says."""

import hashlib
import os
import sys
from collections.abc import Hashable
from dataclasses import fields, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from bearings.catalog.cache import stamp
from bearings.catalog.row import History, Row
from bearings.catalog.signs import pack, signs_of
from bearings.model.checkpoint import Checkpoint, Content, Saved
from bearings.model.errors import Unreadable
from bearings.model.time_origin import TimeOrigin
from bearings.repo.project import Project
from bearings.sources.base import Candidate, NotACheckpoint, Source
from bearings.state.failures import as_unreadable

_LONGEST_TITLE = 200


def read_content(source: Source, candidate: Candidate, project: Project, *, for_row: bool = False) -> Content:
    """Raises only `Unreadable` or `NotACheckpoint`, so that one bad file never hides the others."""
    try:
        return source.read_for_row(candidate, project) if for_row else source.read(candidate, project)
    except (Unreadable, NotACheckpoint):
        raise
    except Exception as error:
        raise as_unreadable(candidate.path, error) from error


def read(source: Source, candidate: Candidate, project: Project, row: Row | None = None) -> Checkpoint:
    """The checkpoint. Its `row`, if it has one, knows from git who wrote it and when."""
    return build_checkpoint(read_content(source, candidate, project), source, candidate, row)


@lru_cache(maxsize=8)
def read_once(source: Source, candidate: Candidate, project: Project, row: Row, _stamp: Hashable) -> Checkpoint:
    """The same while its files have this stamp. An assessment reads its neighbours in the thread, and they read it."""
    return read(source, candidate, project, row)


def build_checkpoint(content: Content, source: Source, candidate: Candidate, row: Row | None = None) -> Checkpoint:
    saved, problems = content.saved, content.problems
    at, origin = _recorded_time(saved), saved.origin
    if not at:
        if saved.at:
            problems += (f"its saved time, {saved.at.date()}, cannot be right and is not used",)
        at, origin = (row.saved_at, row.origin) if row else (_modified(candidate.path), TimeOrigin.MTIME)
    said = {field.name: getattr(content, field.name) for field in fields(Content)}
    completed: dict[str, Any] = {
        "id": _id(content, candidate),
        "title": _title(content, candidate),
        "saved": Saved(at, origin, saved.precise, (row and row.author) or saved.author, row.commit if row else None),
        "items": tuple(item if item.path else replace(item, path=candidate.path) for item in content.items),
        "rank": replace(content.rank, hint=content.rank.hint or source.hints_only),
        "problems": problems,
    }
    return Checkpoint(
        **(said | completed),
        source=source.name,
        path=candidate.path,
        part=candidate.part,
        paths=tuple(dict.fromkeys([candidate.path, *content.original.other_paths, *candidate.also])),
        root=str(candidate.root) if candidate.root else None,
        digest=_sha256(content.original.text).hex(),
    )


def build_row(key: str, content: Content, source: Source, candidate: Candidate, project: Project) -> Row:
    """As far as the file itself tells. The listing adds what git, the log and the other rows say."""
    name, title, rank, location = _id(content, candidate), _title(content, candidate), content.rank, content.location
    recorded = _recorded_time(content.saved)
    at = recorded or _modified(candidate.path)
    offset = at.utcoffset()
    signs = pack(signs_of(content, title, candidate.path, project.name))
    labels = (title, name, location.branch, location.project, *content.facts.values())
    return Row(
        key=key,
        id=name,
        source=source.name,
        title=title,
        saved=at.timestamp(),
        offset=int(offset.total_seconds()) if offset else 0,
        origin=content.saved.origin if recorded else TimeOrigin.MTIME,
        undated=not recorded,
        status=_interned(content.overview.status),
        branch=_interned(location.branch),
        root=_interned(str(candidate.root) if candidate.root else recorded_root(content, project)),
        author=_interned(content.saved.author),
        digest=_sha256(content.original.text).hex(),
        labels=" ".join(filter(None, labels)).casefold(),
        blocked=content.overview.is_blocked,
        hint=rank.hint or source.hints_only,
        all_done=rank.all_done,
        is_plan=rank.is_plan,
        latest=rank.latest,
        signs=signs,
        signs_digest=int.from_bytes(_sha256(f"{key} {signs} {location.branch} {rank.hint}")[:7]),
        carried_from=content.carried.path if content.carried else None,
        thread=_sha256(key)[:6].hex(),
        history=History(rank.shelved) if rank.shelved else History.FINISHED if rank.all_done else None,
    )


def recorded_root(content: Content, project: Project) -> str | None:
    """The worktree that the checkpoint says it was saved in, if that is one of the project's."""
    for recorded in filter(None, (content.location.worktree, content.location.working_dir)):
        if os.path.isabs(recorded) and "\0" not in recorded and (root := project.root_of(os.path.realpath(recorded))):
            return str(root)
    return None


def _id(content: Content, candidate: Candidate) -> str:
    top = os.path.join(candidate.root, "") if candidate.root else ""
    return content.id or candidate.path.removeprefix(top).replace(os.sep, "/")


def _title(content: Content, candidate: Candidate) -> str:
    return " ".join((content.title or Path(candidate.path).stem).split())[:_LONGEST_TITLE]


def _recorded_time(saved: Saved) -> datetime | None:
    if not (saved.at and 1970 < saved.at.year < 9000):
        return None
    return saved.at if saved.at.tzinfo else saved.at.astimezone()


def _modified(path: str) -> datetime:
    found = stamp(path)
    return datetime.fromtimestamp(found[1] / 1e9 if found else 0).astimezone()


def _interned(text: str | None) -> str | None:
    """One copy of what many rows repeat, in memory and in the cache."""
    return text and sys.intern(str(text))


def _sha256(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()
