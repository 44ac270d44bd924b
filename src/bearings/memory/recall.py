"""A project's memory, from every folder that holds some: its operating rules, and what concerns a checkpoint."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bearings.memory.notes import Note, read_folder
from bearings.memory.words import gist, topic_words
from bearings.model.assessment import Problem
from bearings.model.checkpoint import Checkpoint, Memory

MOST_RELATED = 5

_SHARED_BRANCHES = frozenset({"main", "master", "develop", "dev", "trunk", "HEAD"})
_TICKET = re.compile(r"\b(?!UTF|SHA|ISO|RFC|AES)[A-Z]{2,10}-\d{1,7}\b")
_SAMPLE = 4000
_NAMED_OUTRIGHT = 100


@dataclass
class ProjectMemory:
    notes: list[Note]
    problems: list[Problem]

    @cached_property
    def rules(self) -> list[str]:
        """The rule of every feedback memory, in the order of the index."""
        rules = (note.rule for note in self.notes if note.kind == "feedback" and note.rule)
        return list({gist(rule): rule for rule in rules}.values())

    def related(self, checkpoint: Checkpoint) -> list[Memory]:
        """The notes that name its branch or its ticket, then those on its topic."""
        if not self.notes:
            return []
        branch = checkpoint.branch if checkpoint.branch not in _SHARED_BRANCHES else None
        heading = f"{checkpoint.title} {(branch or '').rpartition('/')[2]}"
        aim = (checkpoint.objective or "").partition("\n")[0][:200]
        names = [branch] if branch else []
        names += _TICKET.findall(" ".join([heading, aim, *checkpoint.facts.values()]))
        subject, topic = topic_words(heading), topic_words(f"{heading} {aim}")
        scored = []
        for note, (head, whole) in zip(self.notes, self._vocabulary, strict=True):
            if name := next((name for name in names if _mentions(note, name)), None):
                scored.append((_NAMED_OUTRIGHT, note, f"names {name}"))
                continue
            shared = [word for stem, word in topic.items() if stem in whole]
            # One word in common is chance, unless both have it in their titles.
            if (score := len(shared) + len(head & subject.keys())) >= 2 and note.kind != "user":
                scored.append((score, note, f"shares the topic: {', '.join(shared[:4])}"))
        scored.sort(key=lambda match: -match[0])
        return [
            Memory(name=note.name, path=str(note.path), text=note.text or note.description, reason=reason)
            for _, note, reason in scored[:MOST_RELATED]
        ]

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
    distinct = {os.path.realpath(folder): folder for folder in folders if os.path.isdir(folder)}
    notes: dict[tuple[str, str], Note] = {}
    problems = []
    for folder in map(read_folder, distinct.values()):
        problems += folder.problems
        for note in folder.notes:
            notes.setdefault((note.name, note.text), note)
    return ProjectMemory(list(notes.values()), problems)


def _title(note: Note) -> str:
    """An entry written in the index has the heading above it for a title."""
    return note.entry.section if note.entry and note.path == note.index else f"{note.name} {note.path.stem}"


def _searched(note: Note) -> str:
    return "\n".join([_title(note), note.description, note.entry.text if note.entry else "", note.text])


def _mentions(note: Note, name: str) -> bool:
    return re.search(rf"(?<![\w-]){re.escape(name)}(?![\w/-])", _searched(note), re.ASCII) is not None
