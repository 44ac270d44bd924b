"""A repository of 20,000 files and 20,000 commits, with checkpoints of several ages."""

import os
import random
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

FILES = 20_000
COMMITS = 20_000
STEP = 600  # Seconds between commits.

CHECKPOINTS = {"recent": (10, False), "old": (5_000, True), "oldest": (19_000, True)}
"""By id: how many commits ago it was saved, and whether it was committed."""


def build(path, files=FILES, commits=COMMITS) -> Path:
    """Makes the repository at `path` and returns it. Its last commit is dated now."""
    root = Path(path)
    root.mkdir(parents=True, exist_ok=True)
    names = [f"src/area{n % 40}/part{n // 40 % 25}/module{n}.py" for n in range(files)]
    start = int(time.time()) - commits * STEP
    edited = random.Random(1).choices(names, k=commits)
    saved = {commits - 1 - age: name for name, (age, _) in CHECKPOINTS.items() if age < commits - 1}

    stream, untracked = [_commit("Start", start, {name: f"VALUE = 0  # {name}\n" for name in names})], {}
    for number in range(1, commits):
        at = start + number * STEP
        changes = {edited[number]: f"VALUE = {number}  # {edited[number]}\n"}
        if name := saved.get(number):
            text = _checkpoint(name, at + 60, [*edited[number + 1 : number + 4], *names[:17]])
            if CHECKPOINTS[name][1]:
                changes[_file(name)] = text
            else:
                untracked[_file(name)] = text, at + 60
        stream.append(_commit(f"Change {number}", at, changes))

    _git(root, "init", "--quiet", "--initial-branch=main", "--template=")
    _git(root, "fast-import", "--quiet", input="".join(stream).encode())
    _git(root, "reset", "--quiet", "--hard")
    # Git rereads every file that is as new as its index, which no checkout in daily use is.
    for name in names:
        os.utime(root / name, (start + commits * STEP - 2,) * 2)
    _git(root, "update-index", "-q", "--refresh")
    for name, (text, at) in untracked.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        os.utime(root / name, (at, at))
    return root


def _file(name):
    return f".claude/checkpoints/{name}.md"


def _checkpoint(name, at, files):
    tasks = "".join(f"- [ ] Finish `{file}`\n" for file in files)
    return (
        f"---\nstatus: paused\nbranch: main\ntimestamp: {datetime.fromtimestamp(at, UTC).isoformat()}\n"
        f"current_objective: The {name} work\nnext_command: /build\n---\n"
        f"## Summary\nHalf of the {name} work is done.\n## Remaining Work\n{tasks}"
        "## Validation State\n| Check | Command | Result |\n|---|---|---|\n| Tests | `pytest` | pass |\n"
    )


def _commit(subject, at, changes):
    files = "".join(f"M 100644 inline {name}\ndata {len(text)}\n{text}\n" for name, text in changes.items())
    return (
        f"commit refs/heads/main\ncommitter Dev <dev@example.com> {at} +0000\ndata {len(subject)}\n{subject}\n{files}"
    )


def _git(root, *args, input=None):
    subprocess.run(["git", *args], cwd=root, input=input, check=True)
