"""A handoff file of any kind as a checkpoint, with its name filling in for what its text lacks."""

import os

from bearings.model.checkpoint import Checkpoint
from bearings.parsing.data import load_json, unfenced
from bearings.parsing.dates import time_in_name
from bearings.parsing.fields import set_time
from bearings.parsing.outline import parse_outline
from bearings.parsing.prose import read_fields, read_prose, salvaged
from bearings.parsing.text import Text, read_text
from bearings.parsing.titles import title_from_name, title_from_text
from bearings.parsing.yaml_text import load_yaml


def read_document(path: str) -> Checkpoint:
    """Markdown, YAML or JSON, by its extension. Raises `Unreadable`."""
    text = read_text(path)
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in (".json", ".yaml", ".yml"):
        return finish(read_prose(parse_outline(text.text, path)), text, path)
    tree, lost = (load_json if suffix == ".json" else load_yaml)(unfenced(text.text), path)
    checkpoint = read_fields(tree)
    if lost:
        checkpoint.findings.append(salvaged(lost))
    return finish(checkpoint, text, path)


def finish(checkpoint: Checkpoint, text: Text, path: str) -> Checkpoint:
    """Add the text itself and, where it has none, a time and a title."""
    stem = os.path.splitext(os.path.basename(path))[0]
    checkpoint.text = text.text
    checkpoint.problems[:0] = text.notes
    checkpoint.title = checkpoint.title or title_from_text(checkpoint.objective) or title_from_name(stem)
    recorded = checkpoint.saved_at
    if not (recorded and checkpoint.saved_at_precise) and (named := time_in_name(stem)):
        if not recorded or (named.precise and named.at.date() == recorded.date()):
            set_time(checkpoint, named)
            checkpoint.saved_at_origin = "name"
    return checkpoint
