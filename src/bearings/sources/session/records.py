"""The JSON objects that an agent's client writes. They are no public format, so no value's type is assumed."""

import json
import re
from pathlib import Path
from typing import Any

from bearings.formats.text import text_in
from bearings.repo.gitdir import small_file

Record = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)


def parse_record(text: str) -> Record | None:
    text = text.strip()
    try:
        record, end = _DECODER.raw_decode(text) if text.startswith("{") else (None, 0)
    except (ValueError, RecursionError):
        return None
    return record if end == len(text) else None


def first_text(path: Path, key: str, within: int = 1 << 16) -> str:
    """The first string under `key` near the start of a file, found without parsing its long lines."""
    found = re.search(rf'"{key}": ?"(?>(?:[^"\\]|\\.)*)"', small_file(path, within))
    return text_at(found and parse_record(f"{{{found[0]}}}"), key)


def record_in(path: Path) -> Record:
    """The object in one of the client's small JSON files. It may be gone or half written: the client is running."""
    return parse_record(text_in(path)) or {}


def text_at(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return value if isinstance(value, str) else ""


def record_at(record: Record | None, key: str) -> Record:
    value = record.get(key) if record else None
    return value if isinstance(value, dict) else {}


def records_at(record: Record, key: str) -> list[Record]:
    value = record.get(key)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def texts_at(record: Record, key: str) -> list[str]:
    """Content is one string, or a list of blocks."""
    value = record.get(key)
    if isinstance(value, list):
        return [text for it in value if isinstance(it, dict) and isinstance(text := it.get("text"), str) and text]
    return [value] if value and isinstance(value, str) else []
