"""Parsing and validating a settings file."""

import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from bearings.formats.text import read_text
from bearings.model.errors import Unreadable

_Value = TypeVar("_Value")


def read_list(path: Path, key: str, kind: type[_Value]) -> list[_Value]:
    try:
        written = tomllib.loads(read_text(path).text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(path, f"not valid TOML ({error})", "Mend it or remove it.") from error
    # Only a near miss is reported: another key may be a later release's.
    if key not in written and (near := get_close_matches(key, written, n=1, cutoff=0.7)):
        raise Unreadable(path, f"`{near[0]}` is no setting", f"Did you mean `{key}`?")
    try:
        return TypeAdapter(list[kind]).validate_python(written.get(key, []), strict=True)  # type: ignore[valid-type]
    except ValidationError as error:
        raise Unreadable(path, f"`{key}` must be a list of strings", f'Write it as {key} = ["…"].') from error
