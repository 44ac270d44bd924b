"""The folders that a project was in before it was moved or renamed. Other tools' records still name them."""

from typing import NamedTuple

from bearings.state import records
from bearings.state.folders import project_state

_FILE = "former.json"


class _Former(NamedTuple):
    folders: list[str]


def former_folders(key: str) -> list[str]:
    known = records.fetch(project_state(key) / _FILE, _Former)
    return known.folders if known else []


def add_former_folder(key: str, folder: str) -> None:
    records.store(project_state(key) / _FILE, _Former([*former_folders(key), folder]))
