"""A project's memory, from every folder that holds some: its operating rules, and what concerns a checkpoint."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bearings.memory.notes import Note, read_folder
from bearings.memory.words import topic_words
from bearings.model.assessment import Problem
from bearings.model.checkpoint import Checkpoint, Memory
from bearings.model.display import headline, squash

MOST_RELATED = 5

_SHARED_BRANCHES = frozenset({"main", "master", "develop", "dev", "trunk", "HEAD"})
_TICKET = re.compile(r"\b(?!UTF|SHA|ISO|RFC|AES)[A-Z]{2,10}-\d{1,7}\b")
_INDEX_TITLE = re.compile(r"\bmemory(?: index\b|\W*$)", re.IGNORECASE)
_SAMPLE = 4000
_NAMED_OUTRIGHT = 100


class _Match(NamedTuple):
    score: int
    note: Note
    reason: str


@dataclass
class ProjectMemory:
    notes: list[Note]
    problems: list[Problem]

    @cached_property
    def rules(self) -> list[str]:
        """The rule of every feedback memory, in the order of the index."""
        rules = (note.rule for note in self.notes if note.kind == "feedback" and note.rule)
        return list({squash(rule): rule for rule in rules}.values())

    def related(self, checkpoint: Checkpoint) -> list[Memory]:
        """The notes that name its branch or its ticket, then those on its topic."""
        memories: dict[tuple[Path, str], Memory] = {}
        for _, note, reason in sorted(self._matches(checkpoint), key=lambda match: -match.score):
            # The index's own entries under one heading are one memory, or a log of them would crowd out the rest.
            name = (_title(note) or note.name) if note.is_inline else note.name
            text = f"- {note.text}" if note.is_inline else note.text or note.description
            if (memory := memories.get((note.path, name))) is None:
                memories[note.path, name] = Memory(name=name, path=str(note.path), text=text, reason=reason)
            else:
                memories[note.path, name] = replace(memory, text=f"{memory.text}\n{text}")
        return list(memories.values())[:MOST_RELATED]

    def _matches(self, checkpoint: Checkpoint) -> Iterator[_Match]:
        branch = checkpoint.location.branch if checkpoint.location.branch not in _SHARED_BRANCHES else None
        heading = f"{checkpoint.title} {(branch or '').rpartition('/')[2]}"
        aim = headline(checkpoint.overview.objective or "")[:200]
        names = [branch] if branch else []
        names += _TICKET.findall(" ".join([heading, aim, checkpoint.location.ticket or ""]))
        subject, topic = topic_words(heading), topic_words(f"{heading} {aim}")
        for note, (in_title, in_note) in zip(self.notes, self._vocabulary, strict=True):
            if name := next((name for name in names if _mentions(note, name)), None):
                yield _Match(_NAMED_OUTRIGHT, note, f"names {name}")
                continue
            shared = [word for stem, word in topic.items() if stem in in_note]
            # One word in common is chance, unless both have it in their titles.
            score = len(shared) + len(in_title & subject.keys())
            if score >= 2 and note.kind != "user":
                yield _Match(score, note, f"shares the topic: {', '.join(shared[:4])}")

    @cached_property
    def _vocabulary(self) -> list[tuple[set[str], set[str]]]:
        """For each note, the words of its title and all its words, less those that most notes have."""
        heads = [set(topic_words(_title(note))) for note in self.notes]
        wholes = [set(topic_words(_searched(note)[:_SAMPLE])) for note in self.notes]
        spread = Counter(word for whole in wholes for word in whole)
        common = {word for word, notes in spread.items() if notes > max(4, len(wholes) // 2)}
        return [(head - common, whole - common) for head, whole in zip(heads, wholes, strict=True)]


def recall(folders: Iterable[Path]) -> ProjectMemory:
    """Tools copy and link memories between their folders; each is taken once."""
    distinct: dict[str, Path] = {}
    for path in filter(os.path.isdir, folders):
        distinct.setdefault(os.path.realpath(path), path)
    notes: dict[tuple[str, str], Note] = {}
    problems = []
    for folder in map(read_folder, distinct.values()):
        problems += folder.problems
        for note in folder.notes:
            notes.setdefault((note.name, note.text), note)
    return ProjectMemory(list(notes.values()), problems)


def _title(note: Note) -> str:
    """An entry written in the index has the heading above it for a title, unless that is the index's own."""
    if note.entry and note.is_inline:
        return "" if _INDEX_TITLE.search(note.entry.section) else note.entry.section
    return f"{note.name} {note.path.stem}"


def _searched(note: Note) -> str:
    return "\n".join([_title(note), note.description, note.entry.text if note.entry else "", note.text])


def _mentions(note: Note, name: str) -> bool:
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w/-])", _searched(note), re.ASCII) is not None
