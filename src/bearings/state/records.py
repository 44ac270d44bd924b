"""Small private JSON files that each hold one named tuple."""

import hashlib
import json
from pathlib import Path
from types import GenericAlias
from typing import NamedTuple, TypeVar

from bearings.state import atomic
from bearings.state.folders import StateError, make_private

SCHEMA = 1

Record = TypeVar("Record", bound=NamedTuple)


def stem_for(name: str) -> str:
    """A safe file name that stands for any text: a path, or an id that an agent made up."""
    return hashlib.sha256(name.encode("utf-8", "surrogatepass")).hexdigest()[:20]


def store(path: Path, record: NamedTuple) -> None:
    try:
        make_private(path.parent)
        atomic.replace(path, json.dumps({"schema": SCHEMA, **record._asdict()}).encode(), mode=atomic.PRIVATE)
    except OSError as error:
        raise StateError(
            f"{path} could not be written: {error.strerror}. Free some space, check its permissions, "
            "or set XDG_STATE_HOME to another folder."
        ) from error


def fetch(path: Path, kind: type[Record]) -> Record | None:
    """None if the file is absent or is not such a record. Fields that a later release adds are passed over."""
    try:
        stored = json.loads(path.read_bytes()) if path.is_file() else None
    except (OSError, ValueError, RecursionError):
        return None
    fields = kind.__annotations__
    if not isinstance(stored, dict) or not all(_is_a(stored.get(name), fields[name]) for name in fields):
        return None
    return kind._make(stored.get(name) for name in fields)


def _is_a(value: object, kind: type | GenericAlias) -> bool:
    if isinstance(kind, GenericAlias):
        return isinstance(value, list) and all(_is_a(item, kind.__args__[0]) for item in value)
    return isinstance(value, int | float if kind is float else kind)
