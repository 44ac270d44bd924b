"""One memory folder as notes: its files, and the entries that MEMORY.md holds itself."""

import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from bearings.formats.outline import parse_outline
from bearings.formats.patterns import lazy_regex
from bearings.formats.text import read_text
from bearings.formats.tree import as_text, dig
from bearings.memory.passages import Passage, passages
from bearings.memory.rule import stated_rule
from bearings.model.assessment import Problem
from bearings.model.errors import Unreadable

INDEX = "MEMORY.md"
POINTER = "moved to CLAUDE.md"

_KIND_IN_NAME = lazy_regex(r"(feedback|user|project|reference)(?:[-_]|\.md$)", re.IGNORECASE)
_RULES_HEADING = lazy_regex(r"\b(?:feedback|operating rules)\b", re.IGNORECASE)
_LINK = r"\[[^\]\n]{0,300}\]\(<?(?P<link>[^()<>#\n]{1,300}\.md)(?:#[^)\n]{0,200})?>?(?: \"[^\"\n]{0,200}\")?\)"
_BARE = r"(?<![\w./~:-])(?P<bare>[\w./~-]{1,300}\.md)\b"
_WIKI = r"\[\[(?P<wiki>[\w .-]{1,200}?)(?:\.md)?\]\]"
_NAMED_FILE = lazy_regex(f"{_WIKI}|{_LINK}|{_BARE}", re.IGNORECASE)
_LEADING_FILE = lazy_regex(rf"[*`_]*(?:{_NAMED_FILE.pattern})[*`_]*", re.IGNORECASE)
_LONGEST_NAME = 48


@dataclass
class Note:
    name: str
    path: Path
    """Its own file, or the index."""
    index: Path
    text: str
    kind: str = ""
    """user, feedback, project or reference, where it is known."""
    description: str = ""
    entry: Passage | None = None
    """Its lines in the index."""
    leads_to_files: bool = False
    """It is written in the index, and is the index's way to some other memory."""

    @cached_property
    def rule(self) -> str:
        """Never its name alone: with no text and no description, it has none."""
        return stated_rule(self.text, self.description)

    @property
    def is_inline(self) -> bool:
        return self.path == self.index

    @property
    def is_movable(self) -> bool:
        """Its entry can become a pointer with nothing lost, and has not become one yet."""
        if self.entry is None:
            return True
        if self.is_inline and self.entry.introduces:
            return False
        return self.entry.end > self.entry.start and POINTER not in self.entry.text and not self.leads_to_files

    @property
    def pointer_label(self) -> str:
        """What stays of its entry once it is promoted."""
        if self.is_inline:
            return self.name
        link = _LEADING_FILE.match(self.entry.text) if self.entry else None
        return link[0] if link else f"[{self.name}]({self.path.relative_to(self.index.parent).as_posix()})"


@dataclass
class Folder:
    path: Path
    notes: list[Note] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def report(self, path: Path, message: str) -> None:
        self.problems.append(Problem(path=str(path), message=message))


def read_folder(path: Path) -> Folder:
    folder = Folder(path)
    names = _markdown_files(folder)
    index = path / next((name for name in names if name.casefold() == INDEX.casefold()), INDEX)
    named = _read_index(folder, index) if index.name in names else {}
    for name in dict.fromkeys([*named, *names]):
        if name != index.name:
            _read_note(folder, name, index, named.get(name))
    return folder


def _markdown_files(folder: Folder) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder.path) if name.casefold().endswith(".md") and name[0] != ".")
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        folder.report(folder.path, f"project memory cannot be listed: {error.strerror}. Check its permissions.")
        return []


def _read_index(folder: Folder, index: Path) -> dict[str, Passage]:
    """Adds the notes that it holds itself. Returns the files that it names, each with the passage that does."""
    try:
        entries = passages(read_text(index).text)
    except Unreadable as error:
        folder.report(index, f"the memory index cannot be read, so operating rules may be missing: {error.reason}")
        return {}
    named: dict[str, Passage] = {}
    for passage in entries:
        names = [name for match in _NAMED_FILE.finditer(passage.text) if (name := _memory_named(match, folder.path))]
        if names and _is_entry_for_a_file(passage):
            named[names[0]] = passage
        elif passage.kind in ("item", "paragraph") and POINTER not in passage.text and not _only_lists_files(passage):
            folder.notes.append(_inline_note(passage, index, leads_to_files=bool(names)))
        for name in names:
            named.setdefault(name, passage)
    return named


def _memory_named(match: re.Match[str], folder: Path) -> str | None:
    """An index also mentions the repository's files. A memory is one that is here, is linked, or is named as one."""
    name = f"{match['wiki']}.md" if match["wiki"] else unquote(match["link"] or match["bare"])
    if "://" in name or "\0" in name:
        return None
    path = Path(os.path.normpath(folder / os.path.expanduser(name)))
    if not path.is_relative_to(folder):
        return name if _is_named_feedback(path) else None
    linked_beside = match["link"] and path.parent == folder and not path.stem.isupper()
    is_memory = linked_beside or _is_named_feedback(path) or os.path.lexists(path)
    return str(path.relative_to(folder)) if is_memory else None


def _is_entry_for_a_file(passage: Passage) -> bool:
    named = {match[0] for match in _NAMED_FILE.finditer(passage.text)}
    return len(named) == 1 and _LEADING_FILE.match(passage.text) is not None


def _only_lists_files(passage: Passage) -> bool:
    """A caption over a list of entries, or a bare run of links, says nothing of its own."""
    lines = (line for line in passage.text.split("\n") if not _LEADING_FILE.match(line.lstrip(" -*+")))
    own = " ".join(lines)
    return own != passage.text and len(own.split()) < 4


def _inline_note(passage: Passage, index: Path, *, leads_to_files: bool) -> Note:
    bold = re.match(r"\*\*([^*\n]+?):?\*\*", passage.text)
    name = bold[1] if bold else passage.text.partition("\n")[0]
    if len(name) > _LONGEST_NAME:
        name = name[:_LONGEST_NAME].rsplit(" ", 1)[0] + "…"
    is_rule = passage.kind == "item" and _RULES_HEADING.search(passage.section)
    kind = "feedback" if is_rule else ""
    return Note(name, index, index, passage.text, kind, entry=passage, leads_to_files=leads_to_files)


def _read_note(folder: Folder, name: str, index: Path, mention: Passage | None) -> None:
    path = Path(os.path.normpath(folder.path / os.path.expanduser(name)))
    if not path.is_relative_to(folder.path):
        folder.report(index, f"it names {name}, outside the memory folder, so that rule is not read. Move it in.")
        return
    try:
        outline = parse_outline(read_text(path).text, path)
    except Unreadable as error:
        loss = "its rule is missing" if _is_named_feedback(path) else "it may hold a rule"
        what = f"a memory that {INDEX} names" if mention else "a memory"
        folder.report(path, f"{what} cannot be read, and {loss}: {error.reason}")
        return
    by_place = "feedback" if mention and _RULES_HEADING.search(mention.section) else ""
    kind = as_text(dig(outline.front, "metadata.type", "type")) or _kind_by_name(path) or by_place
    note = Note(
        name=as_text(dig(outline.front, "name")) or path.stem,
        path=path,
        index=index,
        text=outline.body.text,
        kind=kind.casefold(),
        description=as_text(dig(outline.front, "description")) or "",
        entry=mention if mention and _is_entry_for_a_file(mention) else None,
    )
    if note.kind == "feedback" and not note.rule:
        folder.report(path, "a feedback memory that states no rule. Write the rule in it, or remove it.")
    else:
        folder.notes.append(note)


def _is_named_feedback(path: Path) -> bool:
    return _kind_by_name(path) == "feedback"


def _kind_by_name(path: Path) -> str:
    """`feedback_tests.md`, or `feedback/tests.md`."""
    named = _KIND_IN_NAME.match(path.name) or _KIND_IN_NAME.fullmatch(f"{path.parent.name}.md")
    return named[1].casefold() if named else ""
