"""Where Bearings keeps things. None of these is made until something is written."""

import os
from pathlib import Path


class StateError(OSError):
    """Something could not be stored or read back. The message names the file, the cause and the way out."""


def state_home() -> Path:
    return _base("XDG_STATE_HOME", ".local/state")


def cache_home() -> Path:
    return _base("XDG_CACHE_HOME", ".cache")


def config_home() -> Path:
    return _base("XDG_CONFIG_HOME", ".config")


def project_state(key: str) -> Path:
    """The folder that all worktrees of one project share."""
    return state_home() / "projects" / key


def make_private(folder: Path) -> None:
    """Make `folder`, and any missing parent, for its owner alone."""
    for missing in reversed([path for path in (folder, *folder.parents) if not path.is_dir()]):
        missing.mkdir(mode=0o700, exist_ok=True)


def _base(variable: str, default: str) -> Path:
    chosen = os.environ.get(variable, "")
    return (Path(chosen) if os.path.isabs(chosen) else Path.home() / default) / "bearings"
