"""JSON objects that another program writes for itself. They are no public format, so no value's type is assumed."""

import json
from typing import Any

Record = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)


def parse_record(text: str) -> Record | None:
    text = text.strip()
    try:
        record, end = _DECODER.raw_decode(text) if text.startswith("{") else (None, 0)
    except (ValueError, RecursionError):
        return None
    return record if end == len(text) else None


def lookup(value: object, *keys: str) -> object:
    """What stands under `keys`, one inside the other. None if it is not of that shape."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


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
