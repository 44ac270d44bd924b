"""The benchmark's repositories: one of 20,000 files and 20,000 commits, and one of many long handoffs."""

import os
import random
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path

FILES = 20_000
COMMITS = 20_000
STEP = 600  # Seconds between commits.

_WHY = "since the nightly job reads it before the totals are known"
_VERBS = ["export", "retry", "cache", "validate", "index", "paginate", "encrypt", "throttle", "audit", "archive"]
_ADJECTIVES = ["overdue", "foreign", "signed", "monthly", "draft", "disputed", "bulk", "expired", "shared", "nested"]
_NOUNS = ["invoices", "webhooks", "sessions", "ledgers", "tenants", "reports", "uploads", "refunds", "tokens"]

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
            text = _checkpoint(name, number, at + 60, [*edited[number + 1 : number + 4], *names[:17]])
            if CHECKPOINTS[name][1]:
                changes[_file(name)] = text
            else:
                untracked[_file(name)] = text, at + 60
        if number - 5 in saved:
            changes[f"src/report{number - 5}.py"] = f"def total_{number - 5}(rows):\n    return sum(rows)\n"
        stream.append(_commit(_subject(number), at, changes))

    _import(root, stream)
    # Git rereads every file that is as new as its index, which no checkout in daily use is.
    for name in names:
        os.utime(root / name, (start + commits * STEP - 2,) * 2)
    _git(root, "update-index", "-q", "--refresh")
    for name, (text, at) in untracked.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        os.utime(root / name, (at, at))
    return root


def build_with_handoffs(path, handoffs=64, commits=500) -> Path:
    """A project with a long history of long handoffs, each committed."""
    root = Path(path)
    root.mkdir(parents=True, exist_ok=True)
    names = [f"src/area{n % 12}/module{n}.py" for n in range(400)]
    start, chance = int(time.time()) - commits * STEP, random.Random(1)
    saved = {(commits - 15) * n // handoffs for n in range(1, handoffs + 1)}
    stream = [_commit("Start", start, {name: f"VALUE = 0  # {name}\n" * 200 for name in names})]
    for number in range(1, commits):
        at = start + number * STEP
        changes = {name: f"VALUE = {number}  # {name}\n" * 200 for name in chance.sample(names, 4)}
        if number - 5 in saved:
            changes[f"src/report{number - 5}.py"] = f"def total_{number - 5}(rows):\n    return sum(rows)\n"
        if number in saved:
            text = _handoff(number, at, chance.sample(names, 25))
            changes[f"thoughts/shared/handoffs/{datetime.fromtimestamp(at, UTC):%Y-%m-%d_%H-%M}_part{number}.md"] = text
        stream.append(_commit(_subject(number), at, changes))
    _import(root, stream)
    return root


def _handoff(number, at, files):
    def lines(bullet, first, count):
        subjects = (_subject(number * 100 + first + n).partition(": ")[2] for n in range(count))
        return "".join(
            f"{bullet} {what.capitalize()} in `{files[n % 25]}:{n + 1}`, {_WHY}\n" for n, what in enumerate(subjects)
        )

    tasks = "".join(f"- [ ] {task}\n" for task in _tasks(number))
    return (
        f"---\ndate: {datetime.fromtimestamp(at, UTC).isoformat()}\nbranch: main\n---\n# Part {number}\n"
        f"## Next Steps\n{tasks}{lines('- [ ]', 0, 5)}## Completed\n{lines('-', 5, 25)}"
        f"## Decisions\n{lines('-', 30, 8)}## Risks\n{lines('-', 40, 5)}## Architecture\n{lines('-', 50, 40)}"
    )


def _import(root, stream):
    _git(root, "init", "--quiet", "--initial-branch=main", "--template=")
    _git(root, "fast-import", "--quiet", input="".join(stream).encode())
    _git(root, "reset", "--quiet", "--hard")


def _subject(number):
    verb, adjective, noun = map(random.Random(number).choice, (_VERBS, _ADJECTIVES, _NOUNS))
    return f"feat(EXP-{number}): {verb} {adjective} {noun}"


def _tasks(number):
    """One for each sign, and one that has none."""
    words = _subject(number + 3).partition(": ")[2]
    return [f"EXP-{number + 2}", words, f"Create `src/report{number}.py`", f"Add `total_{number}()`", "Tell support"]


def _file(name):
    return f".claude/checkpoints/{name}.md"


def _checkpoint(name, number, at, files):
    tasks = "".join(f"- [ ] Finish `{file}`\n" for file in files)
    tasks += "".join(f"- [ ] {task}\n" for task in _tasks(number))
    return (
        f"---\nstatus: paused\nbranch: main\ntimestamp: {datetime.fromtimestamp(at, UTC).isoformat()}\n"
        f"current_objective: The {name} work\nnext_command: /build\n---\n"
        f"## Summary\nHalf of the {name} work is done.\n## Remaining Work\n{tasks}"
        f"## Handoff Risks\n- Others rely on `{files[0]}:1`\n"
        "## Validation State\n| Check | Command | Result |\n|---|---|---|\n| Tests | `pytest` | pass |\n"
    )


def _commit(subject, at, changes):
    files = "".join(f"M 100644 inline {name}\ndata {len(text)}\n{text}\n" for name, text in changes.items())
    return (
        f"commit refs/heads/main\ncommitter Dev <dev@example.com> {at} +0000\ndata {len(subject)}\n{subject}\n{files}"
    )


def _git(root, *args, input=None):
    subprocess.run(["git", *args], cwd=root, input=input, check=True)
