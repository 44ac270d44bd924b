import errno
import os
import pickle
import signal
import subprocess
import sys

import pytest

from bearings.model.errors import BearingsError
from bearings.resume.project_memory import project_memory
from bearings.resume.promote import apply, offers, prepare
from tests.support.memory import memory_folder, remember
from tests.support.repo import write

RULE = "Never log a card number."
BEFORE = "# Invoicer\n\n## Conventions\n- Lines are short\n"
AFTER = f"{BEFORE}- {RULE}\n"


@pytest.fixture
def folder(repo):
    remember(memory_folder(repo), "cards", f"{RULE}\n**Why:** logs are shared.")
    return memory_folder(repo)


@pytest.fixture
def instructions(repo, folder):
    return repo.write("CLAUDE.md", BEFORE)


def prepared(repo):
    [offer] = offers(repo.project)
    return prepare(repo.project, offer)


def files(repo, folder):
    return {path: path.read_bytes() for top in (repo.root, folder) for path in top.iterdir() if path.is_file()}


def test_preparing_shows_the_diff_of_both_files_and_writes_nothing(repo, folder, instructions):
    before = files(repo, folder)

    changes = [line for line in prepared(repo).diff.splitlines() if line[0] in "+-"]

    assert changes == [
        *(f"--- {instructions}", f"+++ {instructions}", f"+- {RULE}"),
        *(f"--- {folder}/MEMORY.md", f"+++ {folder}/MEMORY.md", "-- [cards](cards.md) — A note"),
        "+- [cards](cards.md) — moved to CLAUDE.md, under “Conventions”",
    ]
    assert files(repo, folder) == before


def test_a_promoted_rule_is_in_claude_md_still_quoted_and_not_offered_again(repo, folder, instructions):
    apply(prepared(repo))

    assert instructions.read_text() == AFTER
    assert "moved to CLAUDE.md" in (folder / "MEMORY.md").read_text()
    assert "logs are shared" in (folder / "cards.md").read_text()
    assert (project_memory(repo.project).rules, offers(repo.project)) == ([RULE], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_claude_md_keeps_its_encoding_line_ends_and_permissions(repo, instructions, encoding):
    instructions.write_bytes(f"Café\n{BEFORE}".rstrip().replace("\n", "\r\n").encode(encoding))
    instructions.chmod(0o640)

    apply(prepared(repo))

    assert instructions.read_bytes() == f"Café\n{AFTER}".replace("\n", "\r\n").encode(encoding)
    assert instructions.stat().st_mode & 0o777 == 0o640


def test_a_missing_claude_md_is_created(repo, folder):
    apply(prepared(repo))

    assert (repo.root / "CLAUDE.md").read_text() == f"## Rules\n\n- {RULE}\n"


def test_the_file_in_dot_claude_is_used_and_a_link_stays_a_link(repo, folder):
    target = repo.write("AGENTS.md", BEFORE)
    (repo.root / ".claude").mkdir()
    (repo.root / ".claude/CLAUDE.md").symlink_to("../AGENTS.md")

    apply(prepared(repo))

    assert (target.read_text(), (repo.root / ".claude/CLAUDE.md").is_symlink()) == (AFTER, True)
    assert not (repo.root / "CLAUDE.md").exists()


def test_a_tracked_link_out_of_the_project_is_refused(repo, folder, tmp_path):
    (repo.root / "CLAUDE.md").symlink_to(write(tmp_path / "elsewhere.md", BEFORE))
    repo.commit("Link")

    with pytest.raises(BearingsError, match="leading out of the project"):
        offers(repo.project)


def test_a_memory_with_a_secret_is_not_offered(repo):
    remember(memory_folder(repo), "deploy", f"Always deploy with ghp_{'a1B2' * 9}.")

    assert offers(repo.project) == []


@pytest.mark.parametrize("name", ["CLAUDE.md", "MEMORY.md", "cards.md"])
@pytest.mark.parametrize("change", [lambda path: path.write_text("Mine\n"), os.remove])
def test_a_file_that_changed_after_the_diff_is_refused(repo, folder, instructions, name, change):
    promotion = prepared(repo)
    change(instructions if name == "CLAUDE.md" else folder / name)
    before = files(repo, folder)

    with pytest.raises(BearingsError, match=f"{name} has changed meanwhile"):
        apply(promotion)

    assert files(repo, folder) == before


def test_a_claude_md_that_appeared_after_the_diff_is_not_overwritten(repo, folder):
    promotion = prepared(repo)
    instructions = repo.write("CLAUDE.md", "Mine\n")

    with pytest.raises(BearingsError, match="changed meanwhile"):
        apply(promotion)

    assert instructions.read_text() == "Mine\n"


def test_a_memory_that_changed_after_the_offer_is_refused(repo, folder):
    [offer] = offers(repo.project)
    remember(folder, "cards", "Always log the last four digits.", indexed=False)

    with pytest.raises(BearingsError, match="changed meanwhile"):
        prepare(repo.project, offer)


@pytest.mark.parametrize("failing", [0, 1])
@pytest.mark.parametrize("exists", [True, False])
def test_a_full_disk_at_either_write_leaves_both_files_as_they_were(repo, folder, monkeypatch, failing, exists):
    if exists:
        repo.write("CLAUDE.md", BEFORE)
    promotion, before, writes = prepared(repo), files(repo, folder), iter(range(9))

    def fsync(_):
        if next(writes) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)

    with pytest.raises(BearingsError, match=r"No space left on device\. Nothing was changed"):
        apply(promotion)

    assert files(repo, folder) == before


KILLED_IN_MID_WRITE = """
import pickle, resource, signal, sys
from bearings.resume.promote import apply
promotion, limit = pickle.load(sys.stdin.buffer), int(sys.argv[1])
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
apply(promotion)
"""


@pytest.mark.parametrize(("limit", "left"), [(20, BEFORE), (200, AFTER)])
def test_a_kill_in_either_write_leaves_whole_files_and_the_rule_in_one(repo, folder, instructions, limit, left):
    """The kernel ends the process at the first byte past `limit`: in CLAUDE.md, or in the longer index."""
    remember(folder, "stack", "Python.", "project", description="long " * 100)
    index = (folder / "MEMORY.md").read_bytes()

    done = subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, str(limit)], input=pickle.dumps(prepared(repo)))

    assert done.returncode == -signal.SIGXFSZ
    assert (instructions.read_text(), (folder / "MEMORY.md").read_bytes()) == (left, index)
