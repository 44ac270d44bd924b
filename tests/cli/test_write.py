"""`save` and `setup`, above all when they are killed or the disk fills."""

import json
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from tests.support.drift import AFTER, SAVED, seed

SETTINGS = ".claude/settings.local.json"
THEIRS = json.dumps({"env": {"NOTE": "x" * 3000}})


def no_room_past(size):
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


def killed_at_write(number):
    """Dies with the file's bytes written, before they are moved into place."""
    return (
        "import itertools, os; writes = itertools.count(1)\n"
        f"os.fsync = lambda _: next(writes) == {number} and os.kill(os.getpid(), 9)"
    )


def run_with(fault, repo, *arguments):
    script = f"{fault}\nfrom bearings.__main__ import main\nmain()"
    command = [sys.executable, "-B", "-c", script, *arguments]
    return subprocess.run(command, cwd=repo.root, capture_output=True, text=True)


def test_a_pass_from_before_the_code_changed_is_not_carried_forward_as_one(repo, bearings):
    bearings("save", "First", "--stdin", input='{"validation": [{"check": "Tests", "result": "pass"}]}')
    repo.commit("Add the writer", {"writer.py": "QUOTE = True\n"})
    second = bearings("save", "Second", "--from", "First", "--json").json["path"]
    (check,) = bearings("show", second, "--json").json["checkpoint"]["validation"]
    assert (check["result"], check["detail"]) == ("not_run", "passed before the code changed")


@pytest.mark.parametrize("edited", [False, True], ids=["as saved", "edited by hand"])
def test_carried_items_keep_their_baseline_and_group_and_the_original_is_superseded(repo, bearings, edited):
    seed(repo, "src/writer.py")
    tasks = "### Writer\n- Create `src/dialect.py`\n- Mend `src/writer.py`\n### Docs\n- Tell support\n- Write the guide"
    repo.write("HANDOFF.md", f"# Export\n## Next steps\n{tasks}\n", at=SAVED)
    repo.commit("Add dialects", {"src/dialect.py": "".join(f"OPTION_{n} = {n}\n" for n in range(20))}, at=AFTER)
    repo.git("rm", "--quiet", "src/writer.py")
    repo.git("commit", "--message", "Tidy", at=AFTER)
    path = Path(bearings("save", "Second", "--from", "1", "--remaining", "Test `src/dialect.py`").stdout.strip())
    if edited:
        path.write_text(path.read_text().replace("# Second", "# Second try"))
    shown = bearings("show", path, "--json").json
    assert (shown["verdict"], shown["dropped"]) == ("stale", [])
    assert {section["title"] for section in shown["checkpoint"]["sections"]} <= {"Git Snapshot"}
    assert "Git Snapshot" not in bearings("show", path).stdout + bearings("show", path, "--brief").stdout
    assert [(item["group"], item["since"]) for item in shown["items"]] == [
        *(("Writer", "likely_done"), ("Writer", "touched"), ("Docs", "no_sign"), ("Docs", "no_sign"), (None, "no_sign"))
    ]
    assert [entry["history"] for entry in bearings("list", "--json").json["checkpoints"]] == [None, "superseded"]


def test_a_save_that_is_killed_leaves_nothing_to_list(repo, bearings):
    assert run_with(killed_at_write(1), repo, "save", "Tax lines").returncode == -signal.SIGKILL
    listing = bearings("list", "--json").json
    assert (listing["checkpoints"], listing["problems"]) == ([], [])


def test_a_save_on_a_full_disk_says_so_and_leaves_no_file(repo):
    done = run_with(no_room_past(200), repo, "save", "Tax lines")
    assert (done.returncode, done.stdout, "could not be saved" in done.stderr) == (1, "", True)
    assert list((repo.root / ".claude/checkpoints").iterdir()) == []


def test_setup_killed_at_any_write_leaves_whole_settings_and_can_be_run_again_and_undone(repo, bearings):
    settings = repo.write(SETTINGS, THEIRS)
    for number in count(1):
        status = run_with(killed_at_write(number), repo, "setup").returncode
        assert json.loads(settings.read_text())["env"] == json.loads(THEIRS)["env"]
        assert bearings("setup").exit_code == 0 and "bearings hook" in settings.read_text()
        assert bearings("setup", "--remove").exit_code == 0 and settings.read_text() == THEIRS
        if status != -signal.SIGKILL:
            break
    assert status == 0 and number > 2


@pytest.mark.parametrize("room", [200, len(THEIRS) + 200], ids=["for nothing", "for the old text alone"])
def test_setup_on_a_full_disk_says_so_and_leaves_the_settings_as_they_were(repo, room):
    settings = repo.write(SETTINGS, THEIRS)
    done = run_with(no_room_past(room), repo, "setup")
    assert (done.returncode, "space" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert (list(settings.parent.iterdir()), settings.read_text()) == ([settings], THEIRS)


def test_a_removal_that_is_killed_leaves_the_settings_as_they_were(repo, bearings):
    settings = repo.write(SETTINGS, THEIRS)
    bearings("setup")
    before = settings.read_text()
    assert run_with(killed_at_write(1), repo, "setup", "--remove").returncode == -signal.SIGKILL
    assert settings.read_text() == before
