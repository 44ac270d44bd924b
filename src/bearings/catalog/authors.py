"""What git adds to a row: who wrote it, if that is someone else, and when an undated file was saved."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bearings.catalog import cache
from bearings.catalog.scan import Entry
from bearings.formats.patterns import lazy_regex
from bearings.model.display import squash
from bearings.model.errors import BearingsError
from bearings.repo.project import Project, Worktree

if TYPE_CHECKING:
    from bearings.repo.authorship import LastCommit

_AGENT = lazy_regex(r"claude|codex|gemini|copilot|cursor|gpt|opus|sonnet|\b(agent|assistant|ai|bot|unknown)\b", re.I)


class Authors(NamedTuple):
    commits: dict[str, LastCommit]
    """By path, the last commit of each file that is unchanged since."""
    identity: tuple[str, ...]
    """The person's name and e-mail address; empty if git has not been told."""


UNKNOWN = Authors({}, ())


def authors_of(project: Project, entries: Iterable[Entry], *, cached_as: str) -> Authors:
    """Git is asked again only about a worktree whose files, refs or configuration have changed."""
    by_root: dict[Path | None, list[Entry]] = defaultdict(list)
    for root, run in groupby((entry for entry in entries if entry.row), attrgetter("candidate.root")):
        by_root[root] += run
    found = []
    for worktree in project.worktrees if by_root else ():
        with suppress(BearingsError):  # Rows then fall back to file times, and the verdict says what is wrong with git.
            found.append(_in_worktree(project, worktree, by_root[worktree.path], cached_as))
    commits = {path: commit for each in found for path, commit in each.commits.items()}
    return Authors(commits, found[0].identity) if found else UNKNOWN


def _in_worktree(project: Project, worktree: Worktree, entries: list[Entry], cached_as: str) -> Authors:
    ask_git = partial(_ask_git, worktree.path, entries)
    if not all(stamps := [entry.stamp for entry in entries]):
        return ask_git()
    keys = [cache.digest([entry.key for entry in batch]) for batch in cache.batches(entries)]
    inputs = cache.digest((git_stamps(project, worktree), stamps, keys))
    return cache.kept(project.key, "authors", f"{cached_as} {worktree.path}", inputs, ask_git)


def _ask_git(root: Path, entries: list[Entry]) -> Authors:
    from bearings.repo import authorship, status

    commits = authorship.last_commits(root, [entry.candidate.path for entry in entries]) if entries else {}
    unchanged = {path: commit for path, commit in commits.items() if not commit.modified}
    return Authors(unchanged, tuple(filter(None, status.identity(root))))


def git_stamps(project: Project, worktree: Worktree) -> list[cache.Stamp]:
    """They change with the worktree's commit and with git's configuration."""
    common = project.common_dir or worktree.git_dir
    config_home = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    files = [
        worktree.git_dir / "HEAD",
        common / "refs/heads" / (worktree.branch or "."),
        *(common / name for name in ("packed-refs", "reftable/tables.list", "shallow", "config")),
        Path(os.environ.get("GIT_CONFIG_GLOBAL") or Path.home() / ".gitconfig"),
        config_home / "git/config",
    ]
    return [cache.stamp(file) for file in files]


@lru_cache(maxsize=256)
def someone_else(identity: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    """The first of `names`, if none of them is the person or an agent."""
    mine = {squash(form) for name in identity for form in (name, name.partition("@")[0])}
    return names[0] if mine and mine.isdisjoint(map(squash, names)) and not _AGENT.search(names[0]) else None
