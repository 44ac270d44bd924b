"""The reader's front door: a file, an outline or a tree of values as the content of a checkpoint.

There is one way through: an outline or keys become topics, topics become passages, and those are assembled.
"""

import os
import re
from dataclasses import replace
from itertools import chain

from bearings.formats.data import load_json, unfenced
from bearings.formats.dates import time_in_name, time_labelled
from bearings.formats.outline import MOST_LINES, Outline, parse_outline
from bearings.formats.text import Text, read_text
from bearings.formats.tree import Tree
from bearings.formats.yaml_text import load_yaml
from bearings.model.checkpoint import Content, Original, Saved
from bearings.model.finding import Finding, Severity
from bearings.model.item import Item, Section
from bearings.model.time_origin import TimeOrigin
from bearings.reader.assembly import assemble
from bearings.reader.head import Head
from bearings.reader.items import entry_of
from bearings.reader.keys import blocks_of, topic_of_keys
from bearings.reader.marks import is_placeholder, says_none
from bearings.reader.passages import passages_of
from bearings.reader.sessions import mark_earlier
from bearings.reader.titles import title_from_name, title_from_text
from bearings.reader.topics import TITLE, topic_of_outline

_LOADERS = {".json": load_json, ".yaml": load_yaml, ".yml": load_yaml}
_CUT = f"Only its first {MOST_LINES:,} lines or values were sorted into sections. View full has them all."


def read_file(path: str) -> Content:
    """A Markdown, YAML or JSON handoff, with its text, a title and a time. Raises `Unreadable`."""
    text = read_text(path)
    return with_file(read_document(text.text, path), text, path)


def is_markdown(path: str) -> bool:
    """Any file that is not named as JSON or YAML is read as Markdown."""
    return not path.lower().endswith(tuple(_LOADERS))


def read_document(text: str, path: str) -> Content:
    """What the text says, read as the format that `path` names."""
    if is_markdown(path) or _is_misnamed(text):
        return read_markdown(parse_outline(text, path))
    tree, lost = _LOADERS["." + path.lower().rpartition(".")[2]](unfenced(text), path)
    content = read_tree(tree)
    if not content.saved.at and (moment := time_labelled(text)):  # In a comment, perhaps.
        content = replace(content, saved=replace(content.saved, at=moment.at, precise=moment.precise))
    return replace(content, findings=(salvaged(lost),)) if lost else content


def _is_misnamed(text: str) -> bool:
    """Told to write YAML, a model may still write Markdown under its front matter."""
    _, *rest = re.split(r"(?m)^#{2,3} \S", text)
    return len(re.findall(r"(?m)^[a-z_]++:", "".join(rest))) < len(rest) - 1


def read_markdown(markdown: str | Outline) -> Content:
    outline = parse_outline(markdown) if isinstance(markdown, str) else markdown
    front, body = topic_of_keys(outline.front), topic_of_outline(outline.body)
    front.blocks.clear()  # A tool's own bookkeeping.
    mark_earlier(body)
    head = Head()
    head.read(front)
    head.read_titles(topic.lead.text for topic in body.topics if topic.heading == TITLE and not topic.earlier)
    head.read(body)
    head.read_mentions(body)
    content = assemble(head, chain(passages_of(front), passages_of(body)))
    if not (outline.lost or outline.is_cut):
        return content
    findings = (salvaged(outline.lost),) if outline.lost else ()
    return replace(content, findings=findings, problems=content.problems + (_CUT,) * outline.is_cut)


def read_tree(tree: Tree) -> Content:
    """What a JSON or YAML handoff says. Unknown keys become extra sections."""
    room = MOST_LINES

    def excerpt(value: Tree) -> Tree:
        nonlocal room
        room -= 1 + (value.count("\n") if isinstance(value, str) else 0)
        if isinstance(value, dict):
            return {key: excerpt(inner) for key, inner in value.items() if room >= 0}
        if isinstance(value, list):
            return [excerpt(inner) for inner in value if room >= 0]
        return "\n".join(value.split("\n")[:room]) if value and room < 0 and "\n" in value else value

    keys = excerpt(tree)
    root = topic_of_keys(keys if isinstance(keys, dict) else {"notes": keys})
    head = Head()
    head.read(root)
    content = assemble(head, passages_of(root))
    return replace(content, problems=(*content.problems, _CUT)) if room < 0 else content


def with_file(content: Content, text: Text, path: str) -> Content:
    """`content` with the file's text and, where it has none, a title and a time from the file's name."""
    saved, stem = content.saved, os.path.splitext(os.path.basename(path))[0]
    named = None if saved.at and saved.precise else time_in_name(stem)
    if named and (not saved.at or (named.precise and named.at.date() == saved.at.date())):
        saved = Saved(named.at, TimeOrigin.NAME, named.precise, saved.author)
    return replace(
        content,
        title=content.title or title_from_text(content.overview.objective) or title_from_name(stem, text.text),
        saved=saved,
        original=Original(text.text, content.original.personal_text, content.original.other_paths),
        problems=(*text.notes, *content.problems),
    )


def items_of(tree: Tree, section: Section) -> tuple[Item, ...]:
    """Any JSON or YAML value as the items of one section; "None" gives none."""
    entries = map(entry_of, blocks_of(tree))
    return tuple(entry.item(section) for entry in entries if not (says_none(entry.text) or is_placeholder(entry.text)))


def salvaged(lost: str) -> Finding:
    return Finding(
        code="salvaged",
        severity=Severity.WARNING,
        message=f"The file is damaged and was read only in part. Lost: {lost}.",
        advice="Look at the file itself, or resume from an earlier checkpoint.",
    )
