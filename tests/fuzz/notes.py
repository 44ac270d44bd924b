"""The shared reader under atheris, without any source around it. An input's first byte picks the format."""

import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["bearings.reader", "bearings.formats"]):
    from bearings.model.errors import Unreadable
    from bearings.reader.read import read_document
    from bearings.reader.skim import read_head

SUFFIXES = (".md", ".md", ".yaml", ".json")


def attempt(data):
    text, suffix = data[1:].decode(errors="replace"), SUFFIXES[sum(data[:1]) % len(SUFFIXES)]
    with suppress(Unreadable):
        content = read_document(text, f"note{suffix}")
        assert all(item.text and "\n" not in item.text for item in content.items)
        assert all(0 < (each.line or 1) <= text.count("\n") + 1 for each in (*content.items, *content.extras))
        if suffix == ".md" and (head := read_head(text)):
            assert row_of(head) == row_of(content)


def row_of(content):
    return content.title, content.saved.at, content.location.branch, content.overview.status


for note in Path(__file__).parent.parent.glob("reader/notes/*"):
    Path(sys.argv[1], note.name).write_bytes(bytes([SUFFIXES.index(note.suffix)]) + note.read_bytes())
atheris.Setup(sys.argv, attempt)
atheris.Fuzz()
