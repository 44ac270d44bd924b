"""The two settings files. A project's may be anyone's, so only the person's own may name a command."""

import os
from pathlib import Path

from bearings.state.folders import StateError, config_home

PROJECT_FILE = ".bearings.toml"
_LARGEST = 1 << 16


def user_file() -> Path:
    return config_home() / "config.toml"


def strings(path: Path, key: str) -> list[str]:
    """As `values`, where one that is no string spoils them all."""
    listed = values(path, key)
    words = [word for word in listed if isinstance(word, str)]
    if words != listed:
        raise _no_strings(path, key)
    return words


def values(path: Path, key: str) -> list[object]:
    """The list under `key`; empty if the file or the key is absent."""
    if not os.path.isfile(path):
        return []

    import tomllib
    from difflib import get_close_matches

    try:
        with path.open("rb") as file:
            written = tomllib.loads(file.read(_LARGEST).decode("utf-8-sig"))
    except OSError as error:
        raise StateError(f"{path}: {error.strerror}. Check its permissions.") from error
    except (ValueError, RecursionError) as error:
        raise StateError(f"{path}: not valid TOML ({error}). Mend it or remove it.") from error
    # Only a near miss is reported: another key may be a later release's.
    if key not in written and (near := get_close_matches(key, written, n=1, cutoff=0.7)):
        raise StateError(f"{path}: `{near[0]}` is no setting. Did you mean `{key}`?")
    value = written.get(key, [])
    if not isinstance(value, list):
        raise _no_strings(path, key)
    return value


def _no_strings(path: Path, key: str) -> StateError:
    return StateError(f'{path}: `{key}` must be a list of strings. Write it as {key} = ["…"].')
