"""Checkpoints made by hand in a real repository, and their drift."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bearings.checks.drift import drift
from bearings.repo.checkout import Checkout
from tests.support import building
from tests.support.clock import NOW
from tests.support.repo import Repo

PASSED = [building.check("Tests", "pass", command="pytest")]


def hours_ago(hours):
    return NOW - timedelta(hours=hours)


SAVED = hours_ago(100)
BEFORE = hours_ago(200)
AFTER = hours_ago(50)


def code(name, version=0, lines=20):
    """A file long enough for git to recognise after a rename. Versions differ in size, as their times may not."""
    return "".join(f"{name} line {number}\n" for number in range(lines)) + f"version {version}{'.' * version}\n"


def seed(repo, *names, at=BEFORE):
    return repo.commit("Add files", {name: code(name) for name in names}, at=at)


def edit(repo, *names, at=AFTER, version=1):
    return repo.commit(f"Edit {' '.join(names)}", {name: code(name, version) for name in names}, at=at)


def save(repo, name=".claude/checkpoints/export.md", at=SAVED, saved_at=None, **fields):
    """Writes a checkpoint's file at `at`, uncommitted, and gives what a source would read from it."""
    path = repo.write(name, f"# Export\n{at}\n", at)
    defaults = {"id": "export", "path": str(path), "paths": [str(path)], "root": str(repo.root), "at": saved_at or at}
    return building.checkpoint(**defaults | fields)


def also_read_from(checkpoint, path):
    return replace(checkpoint, paths=(*checkpoint.paths, str(path)))


def clone(repo, *options, checkpoint):
    """A fresh clone, and the checkpoint as it is read there."""
    root = repo.root.parent / "copy" / repo.root.name
    repo.git(
        "-c", "protocol.file.allow=always", "clone", "--quiet", "--template=", *options, repo.root.as_uri(), str(root)
    )
    paths = [path.replace(str(repo.root), str(root)) for path in checkpoint.paths]
    return Repo(root), replace(checkpoint, path=paths[0], paths=tuple(paths), root=str(root))


def judge(repo, checkpoint):
    return drift(checkpoint, Checkout(repo.project), datetime.now(UTC))


def warnings(found):
    return sorted(finding.code for finding in found.findings if finding.needs_confirming)


def finding(found, code):
    (only,) = [finding for finding in found.findings if finding.code == code]
    return only
