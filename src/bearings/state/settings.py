"""The two settings files. A project's may be anyone's, so only the person's own may name a command."""

import os
from pathlib import Path
from typing import TypeVar

from bearings.state.folders import config_home

PROJECT_FILE = ".bearings.toml"

_Value = TypeVar("_Value")


def user_file() -> Path:
    return config_home() / "config.toml"


def strings(path: Path, key: str) -> list[str]:
    """The list of strings under `key`; empty if the file or the key is absent. Raises `Unreadable`."""
    return _setting(path, key, str)


def values(path: Path, key: str) -> list[object]:
    """As `strings`, for a list in which a value of the wrong type should cost only itself."""
    return _setting(path, key, object)


def _setting(path: Path, key: str, kind: type[_Value]) -> list[_Value]:
    if not os.path.isfile(path):
        return []
    from bearings.state.settings_file import read_list  # Most projects have no settings, and never load pydantic.

    return read_list(path, key, kind)
