"""A structured checkpoint's values, found by key however its writer nested them."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bearings.formats.data import load_data
from bearings.formats.tree import Malformed, Tree, as_list, as_text
from bearings.model.item import Section
from bearings.reader.read import items_of

_TELLING_KEYS = (
    "checkpoint_(?:type|id|timestamp)|serena_(?:memory_)?keys|project_state|todo_state|restoration_point"
    "|pending_tomorrow|active_wave_state"
)
_USUAL_KEYS = (
    "current_focus|pending_tasks|current_wave|active_phase|project_(?:id|name)|next_(?:steps|action)"
    "|completed(?:_today)?|in_progress|blockers|key_decisions|about_to_spawn"
)
# Any settings quoted in a note may have these.
_COMMON_KEYS = frozenset({"context", "end_time", "metadata", "name", "state", "timestamp"})
TELLING_KEY = re.compile(rf"""(?:^[ \t]*|")({_TELLING_KEYS})"? ?:""", re.MULTILINE)
_KEY = re.compile(rf"""(?:^[ \t]*|")({_TELLING_KEYS}|{_USUAL_KEYS}|{"|".join(_COMMON_KEYS)})"? ?:""", re.MULTILINE)
_FENCE = re.compile(
    r"^(`{3,}+|~{3,}+) *(?:jsonc?|ya?ml)? *\n(.*?)(?:^\1 *$|\Z)", re.MULTILINE | re.DOTALL | re.IGNORECASE
)
_OBJECT = re.compile(r"^\{.*?(?:^\}|\Z)", re.MULTILINE | re.DOTALL)
_MARKDOWN = re.compile(r"^(?:#{2,6} |\*\*|```|~~~)", re.MULTILINE)


class Record:
    """Each value is given out once, so that `rest` holds what nobody asked for.

    A bare key is found at any depth. `project.name` must be in an object called `project`, and `.name` at the top.
    """

    def __init__(self, tree: dict[str, Tree]) -> None:
        self.rest = tree

    def take(self, *keys: str) -> Tree:
        """The outermost value of the first of `keys` that has one."""
        return next((value for key in keys for value in self._take(key) if value), None)

    def text(self, *keys: str) -> str | None:
        return as_text(self.take(*keys))

    def entries(self, *keys: str) -> list[Tree] | None:
        """The entries of every list under one of `keys`; None if there is no such list."""
        values = [value for key in keys for value in self._take(key)]
        return [entry for value in values for entry in as_list(value)] if values else None

    def _take(self, key: str) -> Iterator[Tree]:
        parent, dotted, leaf = key.rpartition(".")
        waiting = deque([("", self.rest)])
        while waiting:
            name, table = waiting.popleft()
            if leaf in table and (not dotted or name == parent):
                yield table.pop(leaf)
            waiting += [(inner, value) for inner, value in table.items() if isinstance(value, dict)]


def texts_of(tree: Tree) -> list[str]:
    """Any value as the Markdown of a list's items."""
    return [item.markdown for item in items_of(tree, Section.COMPLETED)]


class Structured(NamedTuple):
    record: Record
    source: str
    """The JSON or YAML as written."""
    lost: str | None
    prose: str
    """What stands around it, if it is not the whole file."""


def _has_keys(text: str) -> bool:
    keys = set(_KEY.findall(text))
    return len(keys) > 1 and not keys <= _COMMON_KEYS


def structured(text: str, path: str, has_keys: Callable[[str], object] = _has_keys) -> Structured | None:
    """Bare JSON, a fence or an object under a title that holds a checkpoint's keys, or YAML. None for prose."""
    if text.lstrip().startswith("{"):
        return _loaded(text, "", path)
    for fence in _FENCE.finditer(text):
        if has_keys(fence[2]):
            return _tried(*_apart(text, fence, 2), path)
    if (titled := _OBJECT.search(text)) and has_keys(titled[0]) and "```" not in text:
        return _tried(*_apart(text, titled, 0), path)
    return _tried(text, "", path) if has_keys(text) and not _MARKDOWN.search(text) else None


def _apart(text: str, found: re.Match[str], group: int) -> tuple[str, str]:
    """The data and the prose around it, each on the lines that it has in the file."""
    data = "\n" * text.count("\n", 0, found.start(group)) + found[group]
    return data, text[: found.start()] + "\n" * found[0].count("\n") + text[found.end() :]


def _tried(source: str, prose: str, path: str) -> Structured | None:
    try:
        return _loaded(source, prose, path)
    except Malformed:
        return None


def _loaded(source: str, prose: str, path: str) -> Structured | None:
    tree, lost = load_data(source, path)
    return Structured(Record(tree), source, lost, prose) if isinstance(tree, dict) else None
