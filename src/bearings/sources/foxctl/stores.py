"""Where foxctl keeps its databases and identity files. Light to import: an idle hook asks whether there are any."""

import os
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import data_in
from bearings.formats.tree import dig

NAMES = ("foxctl", "agentctl")
"""The tool's name and its former one. Each has its own folders and variables."""

HANDOFFS = ("runtime", "handoffs")
"""Below a workspace's own `.foxctl`."""

_DRIVER_SUFFIXES = (".db", ".libsql", ".turso", ".turso.replica")


class Store(NamedTuple):
    name: str
    folder: str
    """Below a home."""
    setting: str
    """The key in config.yaml that moves the folder."""

    @property
    def variables(self) -> tuple[str, str]:
        """Less the tool's name: the one for the file, and the one for the folder."""
        return f"{self.name.upper()}_DB_PATH", self.setting.upper().replace(".", "_")

    @property
    def chosen_file(self) -> Path | None:
        """The one file to use, if a variable names it."""
        file = variable(self.variables[0])
        return _absolute(file, Path.cwd()) if file else None

    def folders(self) -> list[Path]:
        if folder := variable(self.variables[1]):
            return [_absolute(folder, homes()[0])]
        return list(dict.fromkeys(map(self._folder_in, homes())))

    def paths(self) -> list[Path]:
        """Every file that may be this store."""
        if file := self.chosen_file:
            return [file]
        return [folder / (self.name + suffix) for folder in self.folders() for suffix in _DRIVER_SUFFIXES]

    def files(self) -> list[Path]:
        """Those that exist, each once: a renamed home often keeps a link under its old name."""
        found: dict[str, Path] = {}
        for path in filter(os.path.lexists, self.paths()):
            found.setdefault(os.path.realpath(path), path)
        return list(found.values())

    @property
    def driver(self) -> str:
        return (variable(f"{self.name.upper()}_DB_DRIVER") or variable("DB_DRIVER") or "sqlite").lower()

    def _folder_in(self, home: Path) -> Path:
        moved_home, moved_folder = _configured(home, "home", self.setting)
        home = _absolute(moved_home, home) if moved_home else home
        return _absolute(moved_folder or self.folder, home)


SNAPSHOTS = Store("memory", "cache", "paths.cache")
SESSIONS = Store("sessions", "storage", "storage.root")


def in_use() -> bool:
    return any(store.files() or store.driver == "postgres" for store in (SNAPSHOTS, SESSIONS))


def variable(name: str) -> str | None:
    """`FOXCTL_<name>`, or the same under the former name."""
    return next(filter(None, (os.environ.get(f"{tool.upper()}_{name}", "").strip() for tool in NAMES)), None)


def homes() -> list[Path]:
    """foxctl's parts disagree on whether FOXCTL_HOME moves them, so the usual homes are searched as well."""
    moved = [_absolute(home, Path.home())] if (home := variable("HOME")) else []
    return list(dict.fromkeys([*moved, *(Path.home() / f".{tool}" for tool in NAMES)]))


def identity_folders() -> list[Path]:
    return [home / "sessions" / "active" for home in homes()]


def _configured(home: Path, *keys: str) -> list[str | None]:
    """The file may hold API keys: nothing but these values leaves this function."""
    tree = data_in(home / "config.yaml")
    return [value if isinstance(value := dig(tree, key), str) and "\0" not in value else None for key in keys]


def _absolute(path: str, base: Path) -> Path:
    return base / os.path.expanduser(path)
