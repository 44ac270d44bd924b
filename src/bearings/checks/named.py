"""Which of the project's files a checkpoint names, however it spells them."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bearings.checks.kinds import is_bookkeeping
from bearings.checks.recorded import HOME_FOLDER, is_absolute, local_folder, project_names
from bearings.checks.subject import own_files
from bearings.formats.patterns import lazy_regex
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import squash
from bearings.model.item import Item, Section
from bearings.reader.paths import without_annotation, without_position
from bearings.repo.history import Tree
from bearings.repo.project import Project

_MOST_ENTRIES = 2000
_NO_CHECKOUT = lazy_regex(r"^/(etc|usr/(local/)?(lib|share|include|bin))/|/(node_modules|(site|dist)-packages)/")

_LONGEST = 4000  # Characters read of one item.

_QUOTED = lazy_regex(r"`([^`\n]+)`|\"([^\"\n]+)\"|\]\(([^)\n]+)\)")
_WORD = lazy_regex(r"[^\s`\"'<>|,;，。；：、（）「」]+")
# Chinese and Japanese put no space between a path and the words around it.
_ASCII_RUN = lazy_regex(r"[A-Za-z0-9_.@+~/\\-]+")
_STATUS_LETTERS = lazy_regex(r"^\s*(?:[MADRU]{1,2}|\?\?)\s+")
_PATHLIKE = lazy_regex(r"[/\\]|\.\w|^[A-Z][a-z]+file$")
_NEVER = lazy_regex(r"[*?{}<>|\x00-\x1f\ud800-\udfff]|://|\$[A-Z{(]|…|\.\.\.[/\\]|[/\\]$")


@dataclass(frozen=True)
class Named:
    """Paths from the top of the worktree."""

    existing: list[str]
    """Named anywhere, and in the baseline."""
    declared: list[str]
    uncommitted: list[str]
    by_item: dict[Item, list[str]]
    """A file that has been added since counts here: the item may ask for it."""


def find_named(checkpoint: Checkpoint, paths: "Paths") -> Named:
    own, references = own_files(checkpoint, paths.project), checkpoint.references

    def work(found: Iterable[str | None]) -> list[str]:
        return [path for path in dict.fromkeys(found) if path and path not in own and not is_bookkeeping(path)]

    entries = [*references.files, *references.reading][:_MOST_ENTRIES]
    items = checkpoint.items_in(
        Section.REMAINING, Section.COMPLETED, Section.DECISIONS, Section.BLOCKERS, Section.RISKS
    )
    by_item = {item: work(paths.find(mentions(item.markdown))) for item in items[:_MOST_ENTRIES]}
    top = checkpoint.overview
    prose = filter(None, (top.objective, top.summary, top.next_action, top.next_command))
    anywhere = [
        *(path for entry in entries for path in paths.find(listed(entry)) or paths.find(mentions(entry))),
        *(path for found in by_item.values() for path in found),
        *(path for text in prose for path in paths.find(mentions(text))),
    ]
    hashed = (path for path in references.hashes if _inside(path) == path)
    return Named(
        existing=work(path for path in anywhere if path in paths.then.paths),
        declared=work(map(paths.claim, references.declared[:_MOST_ENTRIES])),
        uncommitted=work([*hashed, *map(paths.claim, references.uncommitted[:_MOST_ENTRIES])]),
        by_item=by_item,
    )


class Paths:
    """Turns a path as written into a path of the project."""

    def __init__(
        self, checkpoint: Checkpoint, project: Project, folder: Path, then: Tree, newer: Iterable[str] = ()
    ) -> None:
        """`then` is the baseline's tree, `newer` the paths that have changed since, and `folder` the files on disk."""
        self.project, self.folder, self.then, self.newer = project, folder, then, Tree(newer)
        self.names = project_names(project)
        recorded = [
            _slashed(path).rstrip("/")
            for path in (checkpoint.location.worktree, checkpoint.location.working_dir)
            if path
        ]
        self.tops = [path for path in recorded if is_absolute(path) and not HOME_FOLDER.fullmatch(path)]
        self.bases = list(dict.fromkeys(self._bases(checkpoint)))

    def find(self, readings: Iterable[str]) -> list[str]:
        """The files, of the baseline or newer, that these are."""
        return list(filter(None, map(self.resolve, dict.fromkeys(readings))))

    def claim(self, entry: str) -> str | None:
        """The file that a list's entry stands for, even if git has never seen it."""
        readings = listed(entry)
        places = [place for reading in readings for place in self._places(_slashed(reading))]
        present = next((place for place in places if self._has(place) or os.path.lexists(self.folder / place)), None)
        if present:
            return present if self._has(present) or not os.path.isdir(self.folder / present) else None
        if found := self.find(readings):
            return found[0]
        # Only what is plainly one file's path can be said to be absent.
        plainest = _slashed(readings[-1]) if readings else ""
        if not re.fullmatch(r"\S*[^\s/]\.[A-Za-z]\w*", plainest) or self.then.ending_in(plainest):
            return None
        place = (
            next(self._places(plainest), None) if is_absolute(plainest) else _inside(f"./{self.bases[0]}/{plainest}")
        )
        in_submodule = place and any(folder.as_posix() in self.then.paths for folder in Path(place).parents)
        return None if in_submodule else place

    def _has(self, path: str) -> bool:
        return path in self.then.paths or path in self.newer.paths

    def resolve(self, written: str) -> str | None:
        written = _slashed(written)
        if place := next(filter(self._has, self._places(written)), None):
            return place
        if is_absolute(written):
            return next(filter(self._has, self._tails(written)), None)
        # People shorten a path to its last parts. That is safe to follow only when one file alone ends so.
        matches = self.then.ending_in(written) or self.newer.ending_in(written) if "." in written else []
        return matches[0] if len(matches) == 1 else None

    def _places(self, written: str) -> Iterator[str]:
        """Where in the project a path may lie, the likeliest first."""
        if is_absolute(written):
            return filter(None, map(_inside, self._below_a_top(written)))
        places = [posixpath.join(base, written) for base in self.bases]
        first, _, rest = written.partition("/")
        if rest and squash(first) in self.names:  # The agent was started in the folder above.
            places.append(rest)
        return filter(None, map(_inside, places))

    def _below_a_top(self, written: str) -> Iterator[str]:
        path = os.path.expanduser(written) if written.startswith("~/") else written
        for spelling in (path, os.path.realpath(path)) if os.path.isabs(path) else ():
            if root := self.project.root_of(spelling):
                yield Path(spelling).relative_to(root).as_posix()
                return
        parts = written.split("/")
        yield from ("/".join(parts[n + 1 :]) for n, part in enumerate(parts[:-1]) if squash(part) in self.names)
        yield from (written.removeprefix(f"{top}/") for top in self.tops if written.startswith(f"{top}/"))

    def _tails(self, written: str) -> Iterator[str]:
        """A path from a checkout of another name, less more and more of its start. A bare name proves too little."""
        if _NO_CHECKOUT.search(written) or os.path.lexists(os.path.expanduser(written)):
            return
        home = HOME_FOLDER.match(written)
        parts = written[home.end() if home else 0 :].strip("/").split("/")
        if not parts[0].startswith("."):
            yield from ("/".join(parts[start:]) for start in range(1, len(parts) - 1))

    def _bases(self, checkpoint: Checkpoint) -> Iterator[str]:
        """Where a relative path may start: its working directory, the top, and the folders around its file."""
        if checkpoint.location.working_dir:
            folder = local_folder(checkpoint.location.working_dir, checkpoint, self.project)
            yield from filter(None, map(_inside, self._below_a_top(_slashed(str(folder)))))
        yield ""
        for path in own_files(checkpoint, self.project)[:1]:
            yield from (folder.as_posix() for folder in Path(path).parents[:-1])


def _slashed(path: str) -> str:
    return path.replace("\\", "/")


def _inside(path: str) -> str | None:
    """`path` made plain, unless it leads out of the project or into git's own folder."""
    path = posixpath.normpath(path)
    outside = is_absolute(path) or "\0" in path or path.partition("/")[0] in (".", "..", ".git")
    return None if outside else path


def mentions(text: str) -> Iterator[str]:
    """Every possible path in some prose, without its line number or the punctuation around it."""
    text = text[:_LONGEST]
    for quoted in _QUOTED.finditer(text):
        yield from _readings(quoted[quoted.lastindex or 0])
    for word in _WORD.findall(text):
        if _PATHLIKE.search(word) and not _NEVER.search(word.strip("*?")):
            yield from filter(_PATHLIKE.search, _readings(word))
            if not word.isascii():
                yield from (run for run in _ASCII_RUN.findall(word) if "." in run.strip(".") and run[0] != "/")


def listed(entry: str) -> list[str]:
    """The readings of an entry of a list of files, such as `M src/a.py:40 (new)`. The plainest comes last."""
    line = entry[:_LONGEST].partition("\n")[0].strip()
    quoted = _QUOTED.search(line)
    path = quoted[quoted.lastindex or 0] if quoted else without_annotation(_STATUS_LETTERS.sub("", line))
    plain = _readings(path)
    return list(dict.fromkeys([line, *plain])) if plain and not _NEVER.search(line) else plain


def _readings(word: str) -> list[str]:
    """Brackets, `@` and `#` can be part of a path or stand around it, so it is read both ways."""
    word = word.strip().removeprefix("file://")
    # Stars on both sides are emphasis. On one side they are a glob.
    word = re.sub(r"^(\*{1,2})([^*]+)\1[.:]?$", r"\2", word).rstrip(".:!?")
    if not word or _NEVER.search(word):
        return []
    bare = without_position(word.lstrip("([@").rstrip(".:!)]"))
    return [reading for reading in dict.fromkeys((word, without_position(word), bare)) if reading]
