"""How a checkout stands now, for showing and for saving. Each function raises `GitError` when git has no answer."""

from dataclasses import dataclass
from pathlib import Path

from bearings.model.drift import Commit
from bearings.repo import history
from bearings.repo.edits import uncommitted
from bearings.repo.git import GitError, git, read_config, without_filters
from bearings.repo.project import Project
from bearings.repo.refs import read_refs

_RECENT = 5


@dataclass(frozen=True)
class WorkingTree:
    branch: str | None
    head: str | None
    """The full id; None before the first commit."""
    changed: list[str]
    """Uncommitted and untracked files, from the worktree's top. A rename gives both of its names."""
    diff_stat: str
    """`2 files changed, 42 insertions(+)`, or nothing."""
    commits: list[Commit]

    @property
    def clean(self) -> bool:
        return not self.changed


def working_tree(root: Path) -> WorkingTree:
    config = read_config(root)
    edits = uncommitted(root, config)
    head = history.head(root)
    ref = git(root, "symbolic-ref", "--quiet", "HEAD", ok=(0, 1)).strip()
    return WorkingTree(
        branch=ref.removeprefix("refs/heads/") or None,
        head=head,
        changed=sorted({path for edit in edits.values() for path in (edit.path, edit.old_path) if path}),
        diff_stat=_diff_stat(root, head, config) if head and edits else "",
        commits=history.latest(root, head, _RECENT) if head else [],
    )


def _diff_stat(root: Path, head: str, config: dict[str, str]) -> str:
    try:
        return git(
            root, "diff-index", "--shortstat", "--ignore-submodules=dirty", head, "--", settings=without_filters(config)
        ).strip()
    except GitError:  # A partial clone may lack the old contents.
        return ""


def default_branch_commits(project: Project, limit: int) -> tuple[str | None, list[Commit]]:
    """The default branch's name and its newest commits."""
    if not project.is_git:
        return None, []
    refs = read_refs(project.root, read_config(project.root))
    branch = refs.find(refs.default)
    return (branch.name, history.latest(project.root, branch.tip, limit)) if branch else (None, [])


def identity(root: Path) -> tuple[str, str]:
    """The person's name and email address; each is empty if it is not set."""
    config = read_config(root)
    return config.get("user.name", ""), config.get("user.email", "")
