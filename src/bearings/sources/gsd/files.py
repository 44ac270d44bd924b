"""Reading any of the three files that tell where GSD's work stands."""

from bearings.formats.text import read_text
from bearings.model.errors import Unreadable
from bearings.sources.gsd.handoff import read_handoff
from bearings.sources.gsd.layout import Kind, kind_of
from bearings.sources.gsd.note import read_note
from bearings.sources.gsd.position import Document
from bearings.sources.gsd.state import read_state

_READERS = {Kind.HANDOFF: read_handoff, Kind.STATE: read_state}


def read_file(path: str) -> Document:
    text, notes = read_text(path)
    if not text.strip():
        raise Unreadable(path, "the file is empty. Have GSD write it again, or remove it.")
    document = _READERS.get(kind_of(path) or Kind.NOTE, read_note)(text, path)
    document.checkpoint.text = text
    document.checkpoint.problems += notes
    return document
