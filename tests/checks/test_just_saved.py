"""Whatever came before it, a checkpoint that was just saved is current.

The clock is the real one, so that git, the files and the checkpoint fall in the same second, as they can in life.
"""

import hashlib
import subprocess
from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from bearings.checks.drift import drift
from bearings.repo.checkout import Checkout
from bearings.repo.project import locate
from tests.support import building
from tests.support.drift import PASSED, code, warnings

FILES = ["a.py", "src/b.py", "src/c d.py", "src/deep/e.py", "docs/f.md"]
BRANCHES = ["main", "csv", "fix/totals"]

file, branch = st.sampled_from(FILES), st.sampled_from(BRANCHES)
steps = st.one_of(
    st.tuples(st.just("write"), file),
    st.tuples(st.just("write and commit"), file),
    st.tuples(st.just("delete"), file),
    st.tuples(st.just("mv"), file, file),
    st.tuples(st.just("switch"), branch),
    st.tuples(st.just("switch"), st.just("--force-create"), branch),
    st.tuples(st.just("merge"), st.sampled_from(["--no-ff", "--ff", "--squash"]), branch),
    st.tuples(st.just("rebase"), branch),
    st.sampled_from(
        [
            ("commit", "--all", "-m", "Work"),
            ("commit", "--amend", "-m", "Amended"),
            ("reset", "--hard", "HEAD~"),
            ("stash", "--include-untracked"),
            ("switch", "--detach"),
        ]
    ),
)
SPELLINGS = {
    "second": lambda now: (now.replace(microsecond=0), True),
    "minute": lambda now: (now.replace(second=0, microsecond=0), True),
    "day": lambda now: (now.replace(hour=0, minute=0, second=0, microsecond=0), False),
    "wrong zone": lambda now: (now + timedelta(hours=9), True),
}


def git(root, *args):
    return subprocess.run(["git", *args], cwd=root, capture_output=True, text=True)


def take(root, number, verb, *args):
    """Steps that git refuses are part of life too. One that stops halfway is abandoned."""
    if verb.startswith("write"):
        (root / args[0]).parent.mkdir(parents=True, exist_ok=True)
        (root / args[0]).write_text(code(args[0], number))
        if verb != "write":
            git(root, "add", "--all")
            git(root, "commit", "-m", f"Step {number}")
    elif verb == "delete":
        (root / args[0]).unlink(missing_ok=True)
    elif git(root, verb, *args).returncode and verb in ("merge", "rebase"):
        git(root, verb, "--abort")


@settings(max_examples=40)
@given(
    history=st.lists(steps, min_size=3, max_size=12),
    spelling=st.sampled_from(list(SPELLINGS)),
    records=st.sets(st.sampled_from(["branch", "commit", "uncommitted", "hashes"])),
    commits=st.sampled_from(["nothing", "itself", "everything"]),
)
def test_a_checkpoint_just_saved_is_current(tmp_path_factory, history, spelling, records, commits):
    root = tmp_path_factory.mktemp("history").resolve()
    git(root, "init", "--initial-branch=main", "--template=")
    opening = [*(("write", name) for name in FILES[:3]), ("write and commit", FILES[3]), ("switch", "-c", "csv")]
    for number, step in enumerate([*opening, ("write and commit", FILES[1]), *history]):
        take(root, number, *step)

    project = locate(root)
    dirty = git(root, "status", "--porcelain", "-z", "--no-renames", "-uall").stdout.split("\0")[:-1]
    dirty = [line[3:] for line in dirty]
    recorded = {
        "branch": project.branch,
        "commit": git(root, "rev-parse", "--short", "HEAD").stdout.strip(),
        "uncommitted": dirty,
        "hashes": {
            name: hashlib.sha256((root / name).read_bytes()).hexdigest() if (root / name).exists() else ""
            for name in dirty
        },
    }
    path = root / "HANDOFF.md"
    path.write_text("# Export\n")
    saved_at, precise = SPELLINGS[spelling](datetime.now(UTC))
    if commits != "nothing":
        git(root, "add", "HANDOFF.md" if commits == "itself" else ".")
        git(root, "commit", "-m", "Pause", *(["HANDOFF.md"] if commits == "itself" else []))
    checkpoint = building.checkpoint(
        path=str(path),
        root=str(root),
        at=saved_at,
        precise=precise,
        files=FILES,
        remaining=[f"Finish `{name}`" for name in FILES],
        validation=PASSED,
        **{field: recorded[field] for field in records},
    )

    found = drift(checkpoint, Checkout(locate(root)), datetime.now(UTC))
    assert (found.verdict, warnings(found), found.commit_count) == ("current", [], 0)
