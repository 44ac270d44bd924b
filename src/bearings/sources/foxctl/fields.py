"""Taking foxctl's JSON apart so that a wrong or missing value costs only itself, and is reported."""

from collections.abc import Mapping

from bearings.formats.data import load_json
from bearings.formats.dates import parse_time
from bearings.formats.tree import Tree, as_list, as_text, dig
from bearings.model.errors import Unreadable
from bearings.model.legacy import Checkpoint, Section, SectionRole
from bearings.reader.fields import set_time
from bearings.reader.prose import salvaged

_SHAPES: dict[type, str] = {str: "text", list: "a list", dict: "an object"}


def read_object(text: str, path: str, shapes: Mapping[str, type], checkpoint: Checkpoint) -> dict[str, Tree]:
    """The object in `text`. Damage and values of the wrong shape are reported on `checkpoint`."""
    tree, lost = load_json(text, path)
    if not isinstance(tree, dict):
        raise Unreadable(path, "not a JSON object. Mend it or remove it.")
    if lost:
        checkpoint.findings.append(salvaged(lost))
    for key, shape in shapes.items():
        if tree.get(key) and not isinstance(tree[key], shape):
            checkpoint.problems.append(f"`{key}` should be {_SHAPES[shape]}, so it may be misread.")
    return tree


def refs_in(tree: Tree, *, typed: bool = False) -> list[str]:
    """Older files have strings where newer ones have `{type, ref}`."""
    refs = []
    for entry in as_list(tree):
        kind, ref = as_text(dig(entry, "type")), as_text(dig(entry, "ref") if isinstance(entry, dict) else entry)
        if ref:
            refs.append(f"{kind}:{ref}" if typed and kind and not ref.startswith(f"{kind}:") else ref)
    return refs


def take_time(checkpoint: Checkpoint, values: Mapping[str, str | None]) -> None:
    """Sets the saved time from the first key that holds one, and reports those before it."""
    for key, value in values.items():
        if moment := parse_time(value):
            set_time(checkpoint, moment)
            return
        checkpoint.problems.append(f"`{key}` is not a time." if value else f"`{key}` is missing.")


def add_list(checkpoint: Checkpoint, title: str, items: list[str], role: SectionRole = "other") -> None:
    if items:
        checkpoint.sections.append(Section(title=title, text="\n".join(f"- {item}" for item in items), role=role))
