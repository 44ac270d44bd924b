"""The two settings files. A project's may be anyone's, so only the person's own may name a command."""

import tomllib
from pathlib import Path

from bearings.state.folders import StateError, config_home

PROJECT_FILE = ".bearings.toml"
_LARGEST = 1 << 16


def user_file() -> Path:
    return config_home() / "config.toml"


def strings(path: Path, key: str) -> list[str]:
    """The list of strings under `key`; empty if the file or the key is absent."""
    try:
        if not path.is_file():
            return []
        with path.open("rb") as file:
            value = tomllib.loads(file.read(_LARGEST).decode("utf-8-sig")).get(key, [])
    except OSError as error:
        raise StateError(f"{path}: {error.strerror}. Check its permissions.") from error
    except (ValueError, RecursionError) as error:
        raise StateError(f"{path}: not valid TOML ({error}). Mend it or remove it.") from error
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise StateError(f'{path}: `{key}` must be a list of strings. Write it as {key} = ["…"].')
    return value
