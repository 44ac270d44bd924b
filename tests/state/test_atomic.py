import os
import stat
import subprocess
import sys

import pytest

from bearings.state import atomic
from tests.support.repo import write

NO_ROOM = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))"
KILLED = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)"


def attempt(fault, function, path):
    script = f"{fault}\nimport sys, pathlib\nfrom bearings.state import atomic\n"
    script += f"atomic.{function}(pathlib.Path(sys.argv[1]), b'new' * 1000)"
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True).returncode


@pytest.mark.parametrize("fault", [NO_ROOM, KILLED], ids=["no room", "killed"])
def test_a_fault_in_mid_write_leaves_the_old_content_or_no_file(tmp_path, fault):
    old = write(tmp_path / "CLAUDE.md", "old")
    assert attempt(fault, "replace", old) != 0
    assert attempt(fault, "create", tmp_path / "new.md") != 0
    assert [(path, path.read_text()) for path in tmp_path.glob("*.md")] == [(old, "old")]


def test_replacing_keeps_permissions_and_writes_through_a_link(tmp_path):
    real = write(tmp_path / "AGENTS.md", "old")
    real.chmod(0o640)
    (tmp_path / "CLAUDE.md").symlink_to(real)
    atomic.replace(tmp_path / "CLAUDE.md", b"new")
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == ("new", 0o640)


def test_creating_never_overwrites_and_leaves_no_draft(tmp_path):
    old = write(tmp_path / "a.md", "old")
    with pytest.raises(FileExistsError):
        atomic.create(old, b"new")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(old, "old")]


def test_the_draft_of_a_killed_writer_is_cleared_by_the_next_and_a_live_writers_is_left(tmp_path):
    attempt(KILLED, "create", tmp_path / "a.md")
    assert len(list(tmp_path.iterdir())) == 1
    live = write(tmp_path / f".bearings-{os.getpid()}-0a.tmp", "half")
    atomic.create(tmp_path / "b.md", b"new")
    assert set(tmp_path.iterdir()) == {live, tmp_path / "b.md"}
