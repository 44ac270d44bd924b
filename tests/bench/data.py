"""The benchmark's projects. Each entry carries words of its own, by which it is seen on screen."""

import json
import os
import random
import shutil
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tests.support.transcripts import CodexWithScripts

_VERBS = ["Export", "Retry", "Cache", "Validate", "Migrate", "Index", "Paginate", "Encrypt", "Throttle", "Audit"]
_NOUNS = ["invoices", "webhooks", "sessions", "ledgers", "tenants", "reports", "uploads", "refunds", "tokens"]

_CHECKPOINT = """\
---
status: paused
branch: main
timestamp: {at}
current_objective: {title}
next_command: /build
files_modified:
  - src/{noun}.py
---
## Summary
{sentences[0]} {sentences[1]}
## Current Objective
- Goal: {title}
- Stop point: {sentences[2]}
## Git Snapshot
- Branch: main
- Status summary: src/{noun}.py changed
## Progress State
| Area | Status | Evidence |
|---|---|---|
| The reader | done | {sentences[3]} |
| The writer | done | {sentences[4]} |
## Decisions Made
- {sentences[5]}
- {sentences[6]}
## Validation State
| Check | Command / Evidence | Result | Notes |
|---|---|---|---|
| Unit tests | `pytest -k {noun}` | pass | 41 passed |
| Types | `mypy src` | not_run | |
## Remaining Work
- [ ] {task} in `src/{noun}.py`
- [ ] {sentences[7]}
  - {sentences[8]}
- [x] {sentences[9]}
## Blockers
| Blocker | Owner | Needed Decision / Action |
|---|---|---|
| none | | |
## Next Command
- Recommended command: `/build`
- Why: {sentences[10]}
## Handoff Risks
- {sentences[11]}
## Notes
{notes}
"""


def title_word(number):
    """In the title of entry `number`, counted from the newest, and nowhere else."""
    return f"T{number:06}x"


def task_word(number):
    """In its first Remaining Work item, so only its summary shows it."""
    return f"W{number:06}x"


@dataclass
class Site:
    """A project with a home of its own."""

    folder: Path
    project: Path

    @property
    def home(self):
        return self.folder / "home"

    @property
    def env(self):
        return {
            "HOME": str(self.home),
            "CLAUDE_CONFIG_DIR": str(self.home / ".claude"),
            "XDG_STATE_HOME": str(self.home / ".local/state"),
            "XDG_CACHE_HOME": str(self.home / ".cache"),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "PATH": os.path.dirname(shutil.which("git")),
            "LANG": "C.UTF-8",
            "COLORTERM": "truecolor",
        }

    def git(self, *args, at=None):
        dates = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), at.isoformat()) if at else {}
        done = subprocess.run(["git", *args], cwd=self.project, env=self.env | dates, check=True, capture_output=True)
        return done.stdout.decode().strip()

    def forget(self):
        """Remove every program's cache."""
        for path in self.home.iterdir():
            if path.name not in (".claude", ".gitconfig"):
                shutil.rmtree(path) if path.is_dir() else path.unlink()
        for path in self.home.glob(".claude/*"):
            if path.name != "projects":
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def site(folder, project=None):
    made = Site(folder, project or folder / "project")
    made.home.mkdir(parents=True)
    (made.home / ".gitconfig").write_text("[user]\nname = Dev\nemail = dev@example.com\n")
    if not project:
        _start_repository(made)
    return made


def add_project(site, number):
    """A repository with five checkpoints, in the site's folder."""
    inner = Site(site.folder, site.project / f"project-{number:02}")
    _start_repository(inner)
    add_checkpoints(inner, 5)


def _start_repository(site):
    (site.project / "src").mkdir(parents=True)
    for noun in _NOUNS:
        (site.project / f"src/{noun}.py").write_text(f'"""The {noun}."""\n')
    site.git("init", "--initial-branch=main")
    site.git("add", ".")
    site.git("commit", "-m", "Start", at=datetime(2020, 1, 1, tzinfo=UTC))


def add_checkpoints(site, count, *, notes_bytes=400):
    """About 2 KB each, ten minutes apart, untracked, and all different work, so that none folds into History."""
    folder, chance = site.project / ".claude/checkpoints", random.Random(count)
    folder.mkdir(parents=True)
    now = datetime.now(UTC).replace(microsecond=0)
    for number in reversed(range(count)):
        at, verb, noun = now - timedelta(minutes=10 * number + 1), chance.choice(_VERBS), chance.choice(_NOUNS)
        text = _CHECKPOINT.format(
            at=at.isoformat(),
            title=f"{title_word(number)} {verb} {noun}",
            task=f"{task_word(number)} {verb}",
            noun=noun,
            sentences=[sentence(chance) for _ in range(12)],
            notes="\n".join(f"- {sentence(chance)}" for _ in range(notes_bytes // 70)),
        )
        (folder / f"{at:%Y%m%d-%H%M%S}-{title_word(number).lower()}-{verb.lower()}-{noun}.md").write_text(text)
    return site


def lengthen_log(path, count):
    """Up to `count` records, as its own are but about other checkpoints."""
    own = path.read_text().splitlines()
    records = list(map(json.loads, own))
    with path.open("a") as log:
        for number in range(len(own), count):
            print(json.dumps(records[number % len(own)] | {"checkpoint_id": f"gone-{number // 4}"}), file=log)


def codex_session(cwd, title):
    """Each of its rounds has a prompt, a file read, an edit and a test run."""
    session = CodexWithScripts(cwd).prompt(title).todos({title: "in_progress", "Add tests": "pending"})
    for number in range(5):
        session.bash(f"cat src/step_{number}.py", f"def step_{number}(order):\n    return order.total\n" * 40)
        session.edit(f"src/step_{number}.py").bash("pytest -q", f"{number + 3} passed in 0.2s")
        session.reply(f"Step {number} works.").prompt(f"Now do step {number + 1}")
    return session.reply("That is all for now.")


def sentence(chance):
    verb, other = chance.sample(_VERBS, 2)
    return "{} the {} before we {} the {} for all {}.".format(
        verb, chance.choice(_NOUNS), other.lower(), *chance.sample(_NOUNS, 2)
    )
