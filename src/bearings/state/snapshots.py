"""The hook's snapshots: one JSON file for each of a project's latest sessions, readable by its owner alone."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from bearings.state import atomic
from bearings.state.folders import StateError, make_private, project_state

SCHEMA = 1
KEPT = 50
_LARGEST = 16 << 20
_FILE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}")


class SnapshotInfo(NamedTuple):
    session_id: str
    title: str
    at: float


def folder(key: str) -> Path:
    return project_state(key) / "snapshots"


def path_for(key: str, session_id: str) -> Path:
    """A session's id comes from outside, so it names the file only when it is plainly harmless."""
    if not _FILE_NAME.fullmatch(session_id):
        session_id = hashlib.sha256(session_id.encode("utf-8", "replace")).hexdigest()[:32]
    return folder(key) / f"{session_id}.json"


def has(key: str, session_id: str) -> bool:
    return os.path.isfile(path_for(key, session_id))


def put(key: str, session_id: str, snapshot: Mapping[str, object]) -> Path:
    """Store a session's snapshot in place of its last one, and drop the oldest beyond `KEPT`."""
    path = path_for(key, session_id)
    data = json.dumps({"schema": SCHEMA, **snapshot}, indent=1, default=lambda moment: moment.isoformat())
    try:
        make_private(path.parent)
        atomic.replace(path, f"{data}\n".encode(), mode=atomic.PRIVATE)
    except OSError as error:
        raise StateError(f"{path}: cannot save the snapshot: {error.strerror}. Check space and permissions.") from error
    for surplus in [other for other in _newest_first(key) if other != path][KEPT - 1 :]:
        with suppress(OSError):  # Another session's hook may be pruning too.
            surplus.unlink()
    return path


def load(path: Path) -> dict[str, Any]:
    if not os.path.isfile(path):
        raise StateError(f"{path}: the snapshot is gone, or is not a regular file. Remove it.")
    try:
        with path.open("rb") as file:
            snapshot = json.loads(file.read(_LARGEST))
    except OSError as error:
        raise StateError(f"{path}: cannot read the snapshot: {error.strerror}. Check its permissions.") from error
    except (ValueError, RecursionError) as error:
        raise StateError(f"{path}: the snapshot is damaged. Remove it.") from error
    if not isinstance(snapshot, dict) or not isinstance(snapshot.get("schema"), int):
        raise StateError(f"{path}: this is no snapshot. Remove it.")
    if snapshot["schema"] > SCHEMA:
        raise StateError(f"{path}: a later release of Bearings wrote this snapshot. Upgrade to read it.")
    return snapshot


def newest(key: str, worktree: str | None = None) -> SnapshotInfo | None:
    """The last readable snapshot to be taken, in `worktree` if one is named."""
    for path in _newest_first(key):
        with suppress(StateError, KeyError, TypeError, ValueError):
            snapshot = load(path)
            if worktree in (None, snapshot["git"]["worktree"]):
                return SnapshotInfo(str(snapshot["session_id"]), str(snapshot["title"]), float(snapshot["at"]))
    return None


def _newest_first(key: str) -> list[Path]:
    written = {}
    for path in folder(key).glob("*.json"):
        with suppress(OSError):
            written[path] = path.stat().st_mtime_ns
    return sorted(written, key=written.__getitem__, reverse=True)
