"""Whole notes of our own writing. A tag such as `{R}` marks each line that should give an item, and no other may."""

import re
from pathlib import Path

import pytest

from bearings.reader.read import read_document

NOTES = sorted(Path(__file__).with_name("notes").iterdir())
TAG = re.compile(r" *\{([RDVW])\}")
TAGS = {"remaining": "R", "decisions": "D", "validation": "V", "blockers": "W", "risks": "W"}


def labelled_and_shown(note):
    text = note.read_text("utf-8")
    labelled = [(number, tag) for number, line in enumerate(text.split("\n"), 1) for tag in TAG.findall(line)]
    items = read_document(TAG.sub("", text), note.name).items
    return labelled, sorted((item.line, TAGS[item.section]) for item in items if item.section in TAGS)


@pytest.mark.parametrize("note", NOTES, ids=lambda note: note.name)
def test_every_item_is_shown_once_in_its_section_with_its_line_and_nothing_else_is(note):
    labelled, shown = labelled_and_shown(note)
    assert labelled
    assert shown == labelled
