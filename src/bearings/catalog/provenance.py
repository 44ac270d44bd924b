"""What git adds to a row: when an undated file was saved, and who wrote it if that is someone else."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from bearings.catalog import cache
from bearings.catalog.scan import Entry
from bearings.repo.git import GitError
from bearings.repo.project import Project, Worktree

_AGENT = re.compile(r"claude|codex|gemini|copilot|cursor|gpt|opus|sonnet|\b(agent|assistant|ai|bot|unknown)\b", re.I)


class Provenance(NamedTuple):
    commits: dict[str, tuple[float, str, str]]
    """By path, the time, author and e-mail address of the last commit of each file that is unchanged since."""
    identity: tuple[str, ...]
    """The person's name and e-mail address; empty if git has not been told."""

    def someone_else(self, *names: str) -> str | None:
        """The first of `names`, if none of them is the person or an agent."""
        return _someone_else(self.identity, names)


UNKNOWN = Provenance({}, ())


def provenance(project: Project, entries: Iterable[Entry], *, store_as: str) -> Provenance:
    """Git is asked again only about a worktree whose files, refs or configuration have changed."""
    by_root: dict[Path | None, list[Entry]] = defaultdict(list)
    for entry in entries:
        if isinstance(entry.outcome, tuple):
            by_root[entry.candidate.root].append(entry)
    if not project.is_git or not by_root:
        return UNKNOWN
    path = cache.project_cache(project) / store_as
    known = cache.load(path) or {}
    fresh: dict[str, Any] = {}
    for worktree in project.worktrees:
        held = by_root[worktree.path]
        stamps = [entry.stamp for entry in held]
        inputs = cache.digest((_git_stamps(project, worktree), stamps, [entry.key for entry in held]))
        before = known.get(str(worktree.path))
        trusted = before and before[0] == inputs and all(stamps)
        try:
            fresh[str(worktree.path)] = before if trusted else (inputs, *_ask(worktree, held))
        except GitError:  # Rows then fall back to file times, and the verdict says what is wrong with git.
            continue
    if fresh != known:
        cache.store(path, fresh)
    commits = {file: commit for _, files, _ in fresh.values() for file, commit in files.items()}
    return Provenance(commits, next((identity for _, _, identity in fresh.values()), ()))


def _ask(worktree: Worktree, entries: list[Entry]) -> tuple[dict[str, tuple[float, str, str]], tuple[str, ...]]:
    from bearings.repo.authorship import last_commits
    from bearings.repo.status import identity

    found = last_commits(worktree.path, [entry.candidate.path for entry in entries]) if entries else {}
    commits = {path: (last.at, last.author, last.email) for path, last in found.items() if not last.modified}
    return commits, tuple(filter(None, identity(worktree.path)))


def _git_stamps(project: Project, worktree: Worktree) -> list[Any]:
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
def _someone_else(identity: tuple[str, ...], names: tuple[str, ...]) -> str | None:
    mine = {_squash(form) for name in identity for form in (name, name.partition("@")[0])}
    return names[0] if mine and mine.isdisjoint(map(_squash, names)) and not _AGENT.search(names[0]) else None


def _squash(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
