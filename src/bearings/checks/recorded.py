"""What a checkpoint records of its place, in this machine's terms: its branch, its folders and its project."""

import os
import re
from pathlib import Path

from bearings.model.checkpoint import Checkpoint
from bearings.model.display import squash
from bearings.repo.gitdir import small_file
from bearings.repo.markers import ref_tip, remote_names, renamed_branch, repository_names
from bearings.repo.project import Project, Worktree

HOME_FOLDER = re.compile(r"~|/root|(?:[A-Za-z]:|/mnt/[a-z]|/[a-z])?/(?:home|Users)/[^/]+")
"""Anyone's home on any system, written with forward slashes."""

_NO_BRANCH = re.compile(r"\(?(?:HEAD|none|n/a|unknown|no branch|detached(?: head)?)\)?|-", re.IGNORECASE)
_NAMING_FILES = ("README.md", "package.json", "pyproject.toml", "Cargo.toml", "go.mod", ".serena/project.yml")
_LONGEST_NAME = 4  # Words. Anything longer is a description.


def recorded_branch(checkpoint: Checkpoint, project: Project) -> str | None:
    """Its branch's plain name, after any rename: `refs/heads/x` and `origin/x` are both `x`."""
    name = (checkpoint.location.branch or "").strip()
    if not name or name == project.branch or ref_tip(project, f"refs/heads/{name}"):
        return name or None
    if _NO_BRANCH.fullmatch(name):
        return None
    name = re.sub(r"^(?:refs/heads|refs/remotes|remotes)/", "", name)
    remote, _, rest = name.partition("/")
    name = rest if rest and remote in ("origin", *remote_names(project)) else name
    return name if ref_tip(project, f"refs/heads/{name}") else renamed_branch(project, name) or name


def is_absolute(path: str) -> bool:
    """On any system: a checkpoint may come from another."""
    return bool(re.match(r"[/\\]|~(?:[/\\]|$)|[A-Za-z]:[/\\]", path))


def local_folder(recorded: str, checkpoint: Checkpoint, project: Project) -> Path:
    """A recorded folder with its links resolved. One from another kind of system stays as it is."""
    try:
        path = os.path.expanduser(recorded)
        if is_absolute(path) and not os.path.isabs(path):
            return Path(path)
        return Path(os.path.realpath(os.path.join(checkpoint.root or project.root, path)))
    except ValueError:  # A character that no path can hold.
        return Path(recorded)


def home_worktree(checkpoint: Checkpoint, project: Project) -> Worktree:
    """The worktree that it was saved in, as far as that can be told, else the present one."""
    folders = (
        local_folder(path, checkpoint, project)
        for path in (checkpoint.location.worktree, checkpoint.location.working_dir)
        if path
    )
    roots = (project.root_of(folder) for folder in folders if os.path.isdir(folder))
    root = next(filter(None, roots), Path(checkpoint.root or project.root))
    return next((worktree for worktree in project.worktrees if worktree.path == root), project.worktrees[0])


def project_names(project: Project) -> set[str]:
    """What this project's folders and remotes are called, each as `squash` gives it."""
    names = (project.name, *(root.name for root in project.roots), *repository_names(project))
    return set(filter(None, map(squash, names)))


def names_another_project(name: str, checkpoint: Checkpoint, project: Project) -> bool:
    """Whether `name` plainly is not this project's. People name projects loosely, so any likeness will do."""
    parts = [part for part in re.split(r"[/\\]", name.removesuffix(".git")) if squash(part)]
    if not parts or len(parts[-1].split()) > _LONGEST_NAME:
        return False
    own = project_names(project)
    if own & set(map(squash, parts)):
        return False
    theirs = squash(parts[-1])
    if any(theirs in ours or ours in theirs for ours in own if min(len(ours), len(theirs)) >= 3):
        return False
    # One package of a larger repository, or a product named otherwise than its folder.
    inner = [project.cwd, *([Path(checkpoint.path).parent] if checkpoint.root else [])]
    folders = {step for folder in inner for step in (folder, *folder.parents) if project.root_of(step)}
    if any(theirs == squash(folder.name) for folder in folders):
        return False
    return not any(theirs in squash(small_file(project.root / file, 1024)) for file in _NAMING_FILES)
