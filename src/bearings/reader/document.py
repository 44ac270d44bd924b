"""A handoff file of any kind as a checkpoint, with its name filling in for what its text lacks."""

import os
import re

from bearings.formats.data import load_json, unfenced
from bearings.formats.dates import time_in_name
from bearings.formats.outline import parse_outline
from bearings.formats.text import Text, read_text
from bearings.formats.yaml_text import load_yaml
from bearings.model.legacy import Checkpoint
from bearings.reader.fields import fall_back_on_labelled_time, set_time
from bearings.reader.prose import read_fields, read_prose, salvaged
from bearings.reader.titles import title_from_name, title_from_text

_LOADERS = {".json": load_json, ".yaml": load_yaml, ".yml": load_yaml}
_SECTION = re.compile(r"^#{2,3} \S", re.MULTILINE)
_KEY = re.compile(r"^[a-z_]++:", re.MULTILINE)


def is_markdown(path: str) -> bool:
    """Any file that is not named as JSON or YAML is read as Markdown."""
    return not path.lower().endswith(tuple(_LOADERS))


def read_document(path: str) -> Checkpoint:
    """Raises `Unreadable`."""
    text = read_text(path)
    return finish(parse_document(text.text, path), text, path)


def parse_document(text: str, path: str) -> Checkpoint:
    if is_markdown(path) or _is_misnamed(text):
        return read_prose(parse_outline(text, path))
    load = _LOADERS["." + path.lower().rpartition(".")[2]]
    tree, lost = load(unfenced(text), path)
    checkpoint = read_fields(tree)
    fall_back_on_labelled_time(checkpoint, text)  # In a comment, perhaps.
    if lost:
        checkpoint.findings.append(salvaged(lost))
    return checkpoint


def _is_misnamed(text: str) -> bool:
    """Told to write YAML, a model may still write Markdown under its front matter."""
    first = _SECTION.search(text)
    return first is not None and len(_KEY.findall(text, first.start())) < len(_SECTION.findall(text)) - 1


def finish(checkpoint: Checkpoint, text: Text, path: str) -> Checkpoint:
    """Add the text itself and, where it has none, a title and a time."""
    stem = os.path.splitext(os.path.basename(path))[0]
    checkpoint.text = text.text
    checkpoint.problems[:0] = text.notes
    checkpoint.title = checkpoint.title or title_from_text(checkpoint.objective) or title_from_name(stem, text.text)
    recorded = checkpoint.saved_at
    named = None if recorded and checkpoint.saved_at_precise else time_in_name(stem)
    if named and (not recorded or (named.precise and named.at.date() == recorded.date())):
        set_time(checkpoint, named)
        checkpoint.saved_at_origin = "name"
    return checkpoint
