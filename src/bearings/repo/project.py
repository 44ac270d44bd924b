"""The project: the enclosing repository with all its worktrees, or a plain folder outside git.

Read from git's own files, so it costs a few system calls and works with no git on PATH.
"""

import hashlib
import os
import re
from pathlib import Path
from typing import NamedTuple

from bearings.model.errors import BearingsError
from bearings.repo.gitdir import common_dir_of, first_line, follow, git_dir_of, small_file

_BRANCH_REF = "ref: refs/heads/"
_REFTABLE_HEAD = f"{_BRANCH_REF}.invalid"


class Worktree(NamedTuple):
    path: Path
    git_dir: Path
    branch: str | None
    detached_at: str | None


class Project(NamedTuple):
    """Paths are absolute, with links resolved. It is not updated: call `locate` again."""

    cwd: Path
    root: Path
    """The top of the worktree that holds `cwd`; outside git, `cwd` itself."""
    main: Path
    """The main checkout, or the bare repository. It names the project from every worktree."""
    common_dir: Path | None = None
    worktrees: tuple[Worktree, ...] = ()
    """Those that exist, this one first."""

    @property
    def is_git(self) -> bool:
        return self.common_dir is not None

    @property
    def branch(self) -> str | None:
        return self.worktrees[0].branch if self.worktrees else None

    @property
    def name(self) -> str:
        named = self.main.parent if self.main.name in (".git", ".bare") else self.main
        return named.name.removesuffix(".git") or str(named)

    @property
    def key(self) -> str:
        """Names the project's state and cache folders. Stored logs depend on it: it must never change."""
        digest = hashlib.sha256(os.fsencode(self.main)).hexdigest()[:12]
        return f"{re.sub(r'[^A-Za-z0-9_-]+', '-', self.name)[:40].strip('-')}-{digest}".lstrip("-")

    @property
    def roots(self) -> tuple[Path, ...]:
        """The top of every worktree, this one first."""
        return tuple(worktree.path for worktree in self.worktrees) or (self.root,)

    def root_of(self, path: str | os.PathLike[str]) -> Path | None:
        """The innermost worktree that holds `path`, which is taken as written."""
        holders = [root for root in self.roots if Path(path).is_relative_to(root)]
        return max(holders, key=lambda root: len(root.parts), default=None)


def locate(directory: str | os.PathLike[str]) -> Project:
    try:
        cwd = Path(os.path.realpath(directory))
    except FileNotFoundError:
        raise BearingsError("The current folder no longer exists. Change to another, or name one with -C.") from None
    if not os.path.isdir(cwd):
        raise BearingsError(f"{os.fspath(directory)} is not a folder. Name the project's folder with -C.")
    for root in (cwd, *cwd.parents):
        if git_dir := git_dir_of(root):
            return _repository(cwd, root, git_dir)
    return Project(cwd=cwd, root=cwd, main=cwd)


def _repository(cwd: Path, root: Path, git_dir: Path) -> Project:
    common_dir = common_dir_of(git_dir)
    if common_dir == git_dir:
        main = root
    elif common_dir.name == ".git":
        main = common_dir.parent
    else:
        main = _configured_worktree(common_dir) or common_dir
    found = {root: git_dir}
    if git_dir_of(main) == common_dir:
        found.setdefault(main, common_dir)
    for linked in sorted((common_dir / "worktrees").glob("*/gitdir")):
        top = follow(linked.parent, first_line(linked)).parent
        if git_dir_of(top) == linked.parent:
            found.setdefault(top, linked.parent)
    return Project(cwd, root, main, common_dir, tuple(_worktree(*pair) for pair in found.items()))


def _worktree(path: Path, git_dir: Path) -> Worktree:
    head = first_line(git_dir / "HEAD")
    if head == _REFTABLE_HEAD:
        head = _ask_git_for_head(path)
    if head.startswith(_BRANCH_REF):
        return Worktree(path, git_dir, head.removeprefix(_BRANCH_REF), None)
    return Worktree(path, git_dir, None, head or None)


def _ask_git_for_head(path: Path) -> str:
    from bearings.repo.git import GitError, git

    try:
        ref = git(path, "symbolic-ref", "--quiet", "HEAD", ok=(0, 1)).strip()
        return f"ref: {ref}" if ref else git(path, "rev-parse", "HEAD").strip()
    except GitError:
        return ""


def _configured_worktree(common_dir: Path) -> Path | None:
    """A submodule's git directory names its checkout in `core.worktree`."""
    setting = re.search(r"^\s*worktree\s*=\s*(.+)$", small_file(common_dir / "config"), re.MULTILINE)
    return follow(common_dir, setting[1].strip()) if setting else None
