import json
import stat
import subprocess
import sys
import time

import pytest

from bearings.state import pending
from bearings.state.folders import StateError, state_home
from bearings.state.pending import Waiting

KEY = "invoicer-0123"
AT = 1_781_000_000.0


def choice(worktree="/srv/invoicer", **changes):
    made = Waiting("csv", "checkpoint", "/srv/csv.md", "key", "CSV export", "d1", "Quote fields", worktree, AT)
    return made._replace(**changes)


def taken(worktree="/srv/invoicer", now=AT + 1):
    with pending.take(KEY, worktree, now) as found:
        return found


def test_a_choice_is_taken_once():
    pending.put(KEY, choice())
    assert pending.waiting(KEY, AT) == [choice()]
    assert (taken(), taken()) == (choice(), None)
    assert list(pending.folder(KEY).iterdir()) == []


def test_asking_with_nothing_waiting_writes_nothing():
    assert (taken(), pending.waiting(KEY, AT), pending.cancel(KEY)) == (None, [], [])
    assert not state_home().exists()


def test_each_worktree_has_its_own_choice_and_a_later_one_replaces_it():
    pending.put(KEY, choice())
    pending.put(KEY, choice("/srv/pdf", at=AT + 1))
    pending.put(KEY, choice(direction="Write the docs"))
    assert [found.worktree for found in pending.waiting(KEY, AT + 2)] == ["/srv/pdf", "/srv/invoicer"]
    assert taken().direction == "Write the docs"
    assert taken("/srv/elsewhere") is None
    assert taken("/srv/pdf") is not None


def test_a_choice_lapses_after_a_day():
    pending.put(KEY, choice())
    assert pending.waiting(KEY, AT + 86_399) == [choice()]
    assert pending.waiting(KEY, AT + 86_400) == []
    assert taken(now=AT + 86_400) is None


def test_cancelling_one_entry_leaves_the_others():
    pending.put(KEY, choice())
    pending.put(KEY, choice("/srv/pdf", checkpoint_id="pdf"))
    pending.put(KEY, choice("/srv/api", path="/srv/api.md"))
    assert pending.cancel(KEY, "/srv/csv.md", "csv") == [choice()]
    assert [found.worktree for found in pending.cancel(KEY, "/srv/api.md")] == ["/srv/api"]
    assert [found.worktree for found in pending.cancel(KEY)] == ["/srv/pdf"]


def test_a_choice_under_delivery_is_no_one_elses():
    pending.put(KEY, choice())
    with pending.take(KEY, "/srv/invoicer", AT):
        assert taken() is None


def test_a_failed_delivery_leaves_the_choice_waiting():
    pending.put(KEY, choice())
    with pytest.raises(BrokenPipeError), pending.take(KEY, "/srv/invoicer", AT):
        raise BrokenPipeError
    assert taken() == choice()


def test_a_failed_delivery_does_not_bring_back_a_choice_that_was_replaced_meanwhile():
    pending.put(KEY, choice())
    with pytest.raises(BrokenPipeError), pending.take(KEY, "/srv/invoicer", AT):
        pending.put(KEY, choice(direction="Write the docs"))
        raise BrokenPipeError
    assert [found.direction for found in pending.waiting(KEY, AT)] == ["Write the docs"]


def test_a_hook_killed_in_mid_delivery_leaves_the_choice_waiting():
    pending.put(KEY, choice())
    dies = f"""
import os
from bearings.state import pending
with pending.take({KEY!r}, "/srv/invoicer", {AT}) as found:
    os._exit(9 if found else 0)
"""
    assert subprocess.run([sys.executable, "-c", dies]).returncode == 9
    assert taken() == choice()


def test_of_many_processes_at_once_one_takes_each_choice():
    worktrees = [f"/srv/tree-{number}" for number in range(25)]
    for worktree in worktrees:
        pending.put(KEY, choice(worktree, at=time.time()))
    races = f"""
import sys, time
from bearings.state import pending
print(flush=True), sys.stdin.read()
for worktree in {worktrees}:
    with pending.take({KEY!r}, worktree, time.time()) as found:
        if found:
            print(found.worktree)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    racers = [subprocess.Popen([sys.executable, "-c", races], **pipes) for _ in range(6)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.close()
    assert sorted(line for racer in racers for line in racer.stdout.read().split()) == sorted(worktrees)
    assert [racer.wait() for racer in racers] == [0] * 6


@pytest.mark.parametrize("damage", [b"", b'{"schema": 1, "at": ', b"[]", b'{"at": "noon"}', b"\xff\xfe\x00"])
def test_a_damaged_choice_is_no_choice(damage):
    pending.put(KEY, choice())
    next(pending.folder(KEY).iterdir()).write_bytes(damage)
    assert (pending.waiting(KEY, AT), taken()) == ([], None)


def test_a_choice_is_private_and_fields_of_a_later_release_do_no_harm():
    pending.put(KEY, choice())
    file = next(pending.folder(KEY).iterdir())
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.write_text(json.dumps({**json.loads(file.read_text()), "schema": 2, "colour": "blue"}))
    assert taken() == choice()


def test_a_choice_that_cannot_be_stored_is_an_error_with_a_way_out():
    state_home().parent.mkdir(parents=True)
    state_home().write_text("in the way")
    with pytest.raises(StateError, match=r"waiting.*could not be written.*XDG_STATE_HOME"):
        pending.put(KEY, choice())
