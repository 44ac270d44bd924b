"""What git's own small files tell without running git: an operation under way, a branch's tip, the remotes' names."""

import re
from itertools import islice
from typing import NamedTuple

from bearings.repo.gitdir import first_line, small_file
from bearings.repo.project import Project, Worktree

# The file that marks an operation, the operation, and the file that names the branch it began on.
_OPERATIONS = (
    ("rebase-merge", "rebase", "rebase-merge/head-name"),
    ("rebase-apply/applying", "am", None),
    ("rebase-apply", "rebase", "rebase-apply/head-name"),
    ("MERGE_HEAD", "merge", None),
    ("CHERRY_PICK_HEAD", "cherry-pick", None),
    ("REVERT_HEAD", "revert", None),
    ("BISECT_LOG", "bisect", "BISECT_START"),
)
_LARGEST_FILE = 1 << 23
_MOST_LOGS = 500


class Operation(NamedTuple):
    name: str
    """The git command that began it."""
    branch: str | None


def operation(worktree: Worktree) -> Operation | None:
    for marker, name, origin in _OPERATIONS:
        if (worktree.git_dir / marker).exists():
            began_on = first_line(worktree.git_dir / origin).removeprefix("refs/heads/") if origin else None
            return Operation(name, began_on or worktree.branch)
    return None


def branch_of(worktree: Worktree) -> str | None:
    """The branch that a worktree holds, even while a rebase or a bisect has detached its HEAD."""
    if worktree.branch:
        return worktree.branch
    under_way = operation(worktree)
    return under_way.branch if under_way else None


def holder_of(project: Project, branch: str) -> Worktree | None:
    return next((worktree for worktree in project.worktrees if branch_of(worktree) == branch), None)


def is_branch_name(name: str) -> bool:
    """Whether git would accept `name` for a branch."""
    return not re.search(r"^$|^[-/.]|[\x00-\x20\x7f~^:?*\[\\\ud800-\udfff]|\.\.|@\{|//|/\.|\.lock(/|$)|[/.]$", name)


def ref_tip(project: Project, ref: str) -> str | None:
    """The commit that a full ref name points at. A repository that keeps its refs in a reftable gives None."""
    if not project.common_dir or not is_branch_name(ref):
        return None
    if loose := first_line(project.common_dir / ref):
        return loose
    packed = small_file(project.common_dir / "packed-refs", _LARGEST_FILE)
    before, found, _ = packed.partition(f" {ref}\n")
    return before.rpartition("\n")[2] if found else None


def may_have_branch(project: Project, name: str) -> bool:
    """False when neither this clone nor any remote, as last fetched, has a branch of that name."""
    if project.common_dir and (project.common_dir / "reftable").exists():
        return True
    refs = (f"refs/heads/{name}", *(f"refs/remotes/{remote}/{name}" for remote in remote_names(project)))
    return any(ref_tip(project, ref) for ref in refs)


def renamed_branch(project: Project, name: str) -> str | None:
    """What a branch is called now. Its reflog moves with it, and tells of the rename."""
    if not project.common_dir or not is_branch_name(name):
        return None
    logs, line = project.common_dir / "logs/refs/heads", f"\tBranch: renamed refs/heads/{name} to "
    renamed = (log for log in islice(logs.rglob("*"), _MOST_LOGS) if line in small_file(log, _LARGEST_FILE))
    return next((log.relative_to(logs).as_posix() for log in renamed), None)


def remote_names(project: Project) -> list[str]:
    return re.findall(r'^\s*\[remote "(.+)"\]', _config(project), re.MULTILINE)


def repository_names(project: Project) -> list[str]:
    """What the remotes call this repository: `invoicer` for `git@example.com:shop/invoicer.git`."""
    return re.findall(r'^\s*url\s*=.*?([^/:\\\s"]+?)(?:/?\.git|/\.)?/?"?\s*$', _config(project), re.MULTILINE)


def _config(project: Project) -> str:
    return small_file(project.common_dir / "config") if project.common_dir else ""
