"""Serena's memories: where they are kept, which file a name stands for, and which the pointers call the latest."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bearings.formats.data import data_in
from bearings.formats.text import text_in
from bearings.formats.tree import dig, texts_in
from bearings.repo.project import Project
from bearings.sources.base import Skipped
from bearings.sources.monorepo import folders_named
from bearings.sources.walk import MAX_DEPTH, refuse, walk

LOCATION = "project_serena_folder_location"
SUFFIXES = (".md", ".json")

# In the order in which a restore consults them.
LATEST = ("latest_checkpoint", "shannon_latest_checkpoint")

_IGNORED = "ignored_memory_patterns"
_DEFAULT = r"""(?:\[\]|["']?\$projectDir/\.serena["']?)"""
_LONGEST_NAME = 200
_POINTER_NAME = re.compile(r"(.*_)?latest_checkpoint|checkpoint_latest|project_checkpoint_.*", re.IGNORECASE)
_KEYED = re.compile(r"""\b(?:checkpoint_key|latest_checkpoint)["'*]*:[ *]*["'`]?([^"'`,}\n]+)""")
_BARE = re.compile(r"""(?:[\w *]{1,30}:\** +)?["'`]*([^\s"'`{}#][^\n"'`{}]*?)["'`]*""")
_DECORATION = re.compile(r"^(?:```\w*|# .*)$", re.MULTILINE)
_LONGEST_POINTER = 1000


@dataclass(frozen=True)
class Store:
    folder: Path
    """The `memories` folder."""
    project: Project

    def files(self) -> Iterator[str | Skipped]:
        """Every memory that Serena would list."""
        hidden = self._hidden() if os.path.isdir(self.folder) else []
        for found in walk(self.folder, self.project, lambda name: name.endswith(SUFFIXES), MAX_DEPTH):
            if isinstance(found, str) and any(pattern.fullmatch(self.name_of(found)) for pattern in hidden):
                yield Skipped(found, f"hidden by Serena's `{_IGNORED}`")
            else:
                yield found

    def name_of(self, path: str) -> str:
        return Path(path).relative_to(self.folder).with_suffix("").as_posix()

    def path_of(self, name: str) -> Path | None:
        """The file of the memory `name`, if there is one. No name leads out of Serena's folders."""
        name = plain_name(name)
        if len(name) > _LONGEST_NAME or any(part in ("", "..") for part in re.split(r"[/\\]", name)):
            return None
        folder = serena_home() / "memories" if name.startswith("global/") else self.folder
        paths = (folder / f"{name}{suffix}" for suffix in SUFFIXES)
        present = (path for path in paths if path.is_relative_to(folder) and os.path.isfile(path))
        return next((path for path in present if not refuse(path, self.project)), None)

    def _hidden(self) -> list[re.Pattern[str]]:
        written = _setting(config_file(), _IGNORED) + _setting(self.folder.parent / "project.yml", _IGNORED)
        return list(filter(None, map(_pattern, written)))


def stores(project: Project) -> list[tuple[Store, Path]]:
    """Each store with the folder that it serves. A configured location that exists replaces the usual one."""
    location = next(iter(_setting(config_file(), LOCATION)), None)
    found = []
    for usual in folders_named(".serena", project):
        served = usual.parent
        moved = _moved(location, served) if location else usual
        choices = [moved] if os.path.isdir(moved) else dict.fromkeys((moved, usual))
        found += [(Store(folder / "memories", project), served) for folder in choices]
    return found


def store_of(path: Path, project: Project) -> Store | None:
    """The store that holds `path`, be it this project's or another's."""
    for folder in path.parents:
        if folder.parts[-2:] == (".serena", "memories"):
            return Store(folder, project)
    return next((store for store, _ in stores(project) if path.is_relative_to(store.folder)), None)


class Pointer(NamedTuple):
    path: Path
    names: str
    target: Path | None
    """None when no memory has that name."""


def latest_pointers(store: Store) -> Iterator[Pointer]:
    """The pointers that a restore would try, up to the first that leads somewhere."""
    for path in filter(None, map(store.path_of, LATEST)):
        if pointer := _pointer(path, store):
            yield pointer
            if pointer.target:
                return


def _pointer(path: Path, store: Store) -> Pointer | None:
    """A whole checkpoint that is kept under a pointer's name points to itself."""
    text = text_in(path)  # One that cannot be read is a candidate like any memory, so it is listed with its reason.
    if name := pointed_name(path.stem, text):
        return Pointer(path, name, store.path_of(name) or store.path_of(f"shannon/checkpoints/{name}"))
    return Pointer(path, path.stem, path) if text.strip() else None


def dangling(store: Store) -> Iterator[tuple[Path, str]]:
    """Each pointer that leads nowhere, and what to say of it."""
    pointers = list(latest_pointers(store))
    followed = next((pointer.path.stem for pointer in pointers if pointer.target), None)
    instead = f"{followed} is followed" if followed else "the newest checkpoint is used"
    for path, name, target in pointers:
        if not target:
            yield path, f"The pointer {path.stem} names “{name}”, which is missing; {instead} instead."


def pointed_name(memory: str, text: str) -> str | None:
    """The name that a pointer holds. None for any other memory, such as a whole checkpoint under a pointer's name."""
    if not _POINTER_NAME.fullmatch(memory) or len(text) > _LONGEST_POINTER:
        return None
    found = _KEYED.search(text) or _BARE.fullmatch(_DECORATION.sub("", text).strip())
    return plain_name(found[1]) if found else None


def plain_name(name: str) -> str:
    return name.strip().removeprefix("mem:").removesuffix(".md")


def serena_home() -> Path:
    return Path(os.environ.get("SERENA_HOME") or Path.home() / ".serena")


def config_file() -> Path:
    return serena_home() / "serena_config.yml"


def _moved(location: str, served: Path) -> Path:
    filled = location.replace("$projectDir", str(served)).replace("$projectFolderName", served.name)
    return Path(os.path.normpath(served / os.path.expanduser(filled.replace("\0", ""))))


def _setting(path: Path, key: str) -> list[str]:
    """Its values, one or several. A setting that Serena could not read is not in force."""
    text = text_in(path)
    # Nearly every file has the default, and finding that out should not cost the YAML parser's import.
    if key not in text or re.search(rf"^{key}: *{_DEFAULT} *$", text, re.MULTILINE):
        return []
    return texts_in(dig(data_in(path), key))


def _pattern(text: str) -> re.Pattern[str] | None:
    """The pattern, unless it is broken or could take for ever: project.yml may be anyone's."""
    repeats = len(re.findall(r"[*+{]|(?<![(*+\\])\?", text))
    if repeats > 3 or re.search(r"\)[*+{]", text) or text.count("|") > 16:
        return None
    try:
        return re.compile(text)
    except (re.error, RecursionError, OverflowError):
        return None
