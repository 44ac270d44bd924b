"""A real git repository to test against."""

import os
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from textwrap import dedent

from bearings.repo.project import locate


def write(path, content, at=None):
    """Write bytes as they are, or text with its indentation removed. `at` sets the mtime."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else dedent(content).removeprefix("\n").encode())
    moment = (at or datetime.now(UTC)).timestamp()
    os.utime(path, (moment, moment))
    return path


@dataclass
class Repo:
    root: Path

    @classmethod
    def init(cls, root):
        root.mkdir(parents=True)
        repo = cls(root)
        repo.git("init", "--quiet", "--initial-branch=main", "--template=")
        return repo

    @property
    def project(self):
        return locate(self.root)

    def git(self, *args, at=None):
        moment = (at or datetime.now(UTC)).isoformat(timespec="seconds")
        env = {**os.environ, "GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment}
        done = subprocess.run(["git", *args], cwd=self.root, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, name, content, at=None):
        return write(self.root / name, content, at)

    def commit(self, subject, files=None, at=None):
        """Commit `files` (name to content), or everything if none are given. Returns the commit's id."""
        for name, content in (files or {}).items():
            self.write(name, content, at)
        self.git("add", "--all", "--", *(files or ["."]))
        self.git("commit", "--quiet", "--allow-empty", "--message", subject, at=at)
        return self.git("rev-parse", "HEAD")

    def add_worktree(self, name, branch):
        self.git("worktree", "add", "--quiet", "-b", branch, str(self.root.parent / name))
        return Repo(self.root.parent / name)
