"""JSON or YAML as a tree of text, with all that can be saved from a damaged file."""

import json
import os
import re

from bearings.formats.text import text_in
from bearings.formats.tree import Data, Malformed, Tree, too_deep, tree_of
from bearings.formats.yaml_text import load_yaml
from bearings.model.errors import Unreadable

_STRING = r'"[^"\\]*+(?>(?:\\.[^"\\]*+)*)"?'
_TOKEN = re.compile(rf"{_STRING}|[\[\]{{}},:]", re.DOTALL)
_LIBERTY = re.compile(rf"({_STRING})|//[^\n]*+|,(?=(?>(?:\s|//[^\n]*+)*)[\]}}])", re.DOTALL)
_CLOSERS = {"{": "}", "[": "]"}
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str, strict=False)
_FENCED = re.compile(r"(`{3,}+|~{3,}+)[ \t]*+(\w*+)[ \t]*+\n")


def load_data(text: str, path: str | os.PathLike[str]) -> Data:
    """JSON if it starts as JSON does, else YAML. `path` is for errors alone."""
    text = unfenced(text)
    return load_json(text, path) if text.lstrip().startswith(("{", "[")) else load_yaml(text, path)


def load_json(text: str, path: str | os.PathLike[str]) -> Data:
    """Raises `Malformed` if nothing can be saved, and `Unreadable` past a limit."""
    text = unfenced(text)
    try:
        value, lost = _decode(text, path)
    except RecursionError:
        raise too_deep(path) from None
    return Data(tree_of(value, text, path), lost)


def load_object(text: str, path: str, advice: str = "Mend it or remove it.") -> tuple[dict[str, Tree], str | None]:
    """As `load_json`, for a file that must hold one object."""
    tree, lost = load_json(text, path)
    if not isinstance(tree, dict):
        raise Unreadable(path, "not a JSON object", advice)
    return tree, lost


def data_in(path: str | os.PathLike[str]) -> Tree:
    """A tool's settings or bookkeeping. None if the file is missing or damaged, since its tool would pass it over."""
    load = load_json if os.fspath(path).endswith(".json") else load_data
    try:
        return load(text, path).tree if (text := text_in(path)) else None
    except Unreadable:
        return None


def unfenced(text: str, languages: tuple[str, ...] = ("", "json", "jsonc", "yaml", "yml")) -> str:
    """The inside of the fence, if the whole text is in one, as when it was pasted from a chat. Lines stay put."""
    bare = text.strip()
    opening = _FENCED.match(bare)
    if not opening or opening[2].lower() not in languages:
        return text
    inside = "\n" * text.count("\n", 0, text.index(opening[0]) + opening.end()) + bare[opening.end() :]
    if inside.endswith(opening[1]):
        return inside.removesuffix(opening[1])
    return text if opening[1] in inside else inside


def _decode(text: str, path: str | os.PathLike[str]) -> tuple[object, str | None]:
    try:
        return _DECODER.decode(text), None
    except json.JSONDecodeError:
        # Comments and trailing commas lose nothing, so they are no damage.
        text = _LIBERTY.sub(lambda match: match[1] or "", text)
    try:
        return _DECODER.decode(text), None
    except json.JSONDecodeError as error:
        return _salvage(text, error, path)


def _salvage(text: str, error: json.JSONDecodeError, path: str | os.PathLike[str]) -> tuple[object, str]:
    mended, key = _closed_before(text, error.pos)
    try:
        value = _DECODER.decode(mended)
    except json.JSONDecodeError:
        value = None
    if not value:
        reason = f"line {error.lineno}: not valid JSON ({error.msg.removesuffix(' at')}). Mend it or remove it."
        raise Malformed(path, reason) from error
    return value, f"everything from line {error.lineno} on" + (f", starting in `{key}`" if key else "")


def _closed_before(text: str, end: int) -> tuple[str, str]:
    """The text up to its last whole value before `end`, brackets closed, and the keys that were open at `end`."""
    closers: list[str] = []
    keys: list[str] = []
    cut, depth, previous = 0, 0, ""
    for match in _TOKEN.finditer(text, 0, end):
        token = match[0]
        in_value = previous == ":" or closers[-1:] == ["]"]
        if token in _CLOSERS:
            closers.append(_CLOSERS[token])
            keys.append("")
        elif not closers:
            break
        elif token in "]}":
            del closers[-1], keys[-1]
            cut, depth = match.end(), len(closers)
        elif token == ",":
            cut, depth, keys[-1] = match.start(), len(closers), ""
        elif token != ":" and not in_value:
            keys[-1] = token.strip('"')[:60]
        elif token != ":" and token[1:].endswith('"') and not token.endswith('\\"'):
            cut, depth = match.end(), len(closers)
        previous = token
    return text[:cut] + "".join(reversed(closers[:depth])), ".".join(filter(None, keys[:8]))
