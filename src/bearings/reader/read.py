"""The reader's front door: a file, an outline or a tree of values as the content of a checkpoint."""

from bearings.formats.outline import Outline
from bearings.formats.text import Text, read_text
from bearings.formats.tree import Tree
from bearings.model.checkpoint import Content
from bearings.model.item import Item, Section
from bearings.model.legacy import item_from, new, old
from bearings.reader import document, prose
from bearings.reader.items import as_items


def read_file(path: str) -> Content:
    """A Markdown, YAML or JSON handoff, with its text, a title and a time. Raises `Unreadable`."""
    text = read_text(path)
    return with_file(read_document(text.text, path), text, path)


def read_document(text: str, path: str) -> Content:
    """What the text says, read as the format that `path` names."""
    return new(document.parse_document(text, path))


def read_markdown(markdown: str | Outline) -> Content:
    return new(prose.read_prose(markdown))


def read_tree(tree: Tree) -> Content:
    """What a JSON or YAML handoff says. Unknown keys become extra sections."""
    return new(prose.read_fields(tree))


def with_file(content: Content, text: Text, path: str) -> Content:
    """`content` with the file's text and, where it has none, a title and a time from the file's name."""
    return new(document.finish(old(content), text, path))


def items_of(tree: Tree, section: Section) -> tuple[Item, ...]:
    """Any JSON or YAML value as the items of one section; "None" gives none."""
    return tuple(item_from(section, text) for text in as_items(tree))
