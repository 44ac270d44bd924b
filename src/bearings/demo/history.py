"""A repository of the demo, played from its table of commits through one `git fast-import`."""

import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from bearings.demo.template import Template, sample, table
from bearings.model.errors import BearingsError

_DEV = "Dev <dev@example.com>"


def build_history(project: Path, name: str, env: Mapping[str, str], template: Template) -> dict[str, str]:
    """Make the repository that a table describes. Returns the short id of each commit that has a name."""
    history = table(name)
    commits = history["commit"]
    project.mkdir(parents=True)
    _git(project, env, "init", "--quiet", "--template=")
    _git(project, env, "symbolic-ref", "HEAD", "refs/heads/main")
    # gstack names a project by its origin. Without one, a stray package.json in the temporary folder would name it.
    _git(project, env, "remote", "add", "origin", f"git@example.com:dev/{project.name}.git")
    ids = _git(project, env, "fast-import", "--quiet", stdin="".join(_stream(commits, template))).split()
    _git(project, env, "read-tree", "--reset", "-u", "HEAD")  # A reset would be logged, and look like lost work.
    for folder, branch in history.get("worktrees", {}).items():
        _git(project, env, "worktree", "add", "--quiet", str(project.parent / folder), branch)
    return {commit["name"]: sha[:7] for commit, sha in zip(commits, ids, strict=True) if "name" in commit}


def _stream(commits: list[dict[str, Any]], template: Template) -> Iterator[str]:
    """A branch starts from main as it then stands."""
    tips: dict[str, int] = {}
    trees: dict[str, dict[str, str]] = {"main": {}}
    for mark, commit in enumerate(commits, start=1):
        branch, then = commit.get("branch", "main"), template.aged(commit["age"])
        tree = trees.setdefault(branch, dict(trees["main"]))
        _change(tree, commit, trees, then)
        yield f"commit refs/heads/{branch}\nmark :{mark}\ncommitter {_DEV} {int(then.at.timestamp())} +0000\n"
        yield _data(commit["subject"])
        if parent := tips.get(branch, tips.get("main")):
            yield f"from :{parent}\n"
        if "merge" in commit:
            yield f"merge :{tips[commit['merge']]}\n"
        yield "deleteall\n"
        yield from (f"M 100644 inline {path}\n{_data(text)}" for path, text in tree.items())
        yield f"\nget-mark :{mark}\n"
        tips[branch] = mark


def _change(
    tree: dict[str, str], commit: Mapping[str, Any], trees: Mapping[str, dict[str, str]], then: Template
) -> None:
    if "merge" in commit:  # Main stands still while a branch that it merges is open, so the branch's tree is right.
        tree.clear()
        tree.update(trees[commit["merge"]])
    for path in commit.get("remove", ()):
        del tree[path]
    tree.update(commit.get("write", {}))
    tree.update({path: then.fill(sample(name)) for path, name in commit.get("samples", {}).items()})
    tree.update({path: f"{tree[path]}\n\n{text}" for path, text in commit.get("append", {}).items()})


def _data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"


def _git(folder: Path, env: Mapping[str, str], *args: str, stdin: str = "") -> str:
    # Not `repo.git`: that one only reads, and it passes on the person's environment.
    try:
        done = subprocess.run(["git", *args], cwd=folder, env=env, input=stdin.encode(), capture_output=True)
    except FileNotFoundError as error:
        raise BearingsError("The demo needs git, which is not on PATH. Install git and try again.") from error
    if done.returncode:
        complaint = done.stderr.decode("utf-8", "replace").strip().partition("\n")[0]
        raise BearingsError(f"The demo could not be built: git {args[0]} said: {complaint}")
    return done.stdout.decode()
