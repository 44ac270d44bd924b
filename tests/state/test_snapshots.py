import os
import stat

import pytest

from bearings.state import snapshots
from bearings.state.folders import StateError, state_home


def put(session_id, at=1.0, worktree="/a"):
    fields = {
        "session_id": session_id,
        "title": "Tax",
        "at": at,
        "trigger": "SessionEnd",
        "git": {"worktree": worktree},
    }
    path = snapshots.put("key", session_id, fields)
    os.utime(path, (at, at))
    return path


def test_a_session_has_one_snapshot_its_last():
    assert not snapshots.has("key", "s-1")
    assert put("s-1", 1.0) == put("s-1", 2.0)
    assert snapshots.has("key", "s-1")
    assert [snapshots.load(path)["at"] for path in snapshots.folder("key").iterdir()] == [2.0]


def test_only_the_latest_are_kept():
    for number in range(snapshots.KEPT + 3):
        put(f"s-{number}", number)
    assert {path.stem for path in snapshots.folder("key").iterdir()} == {f"s-{n + 3}" for n in range(snapshots.KEPT)}


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_they_are_for_their_owner_alone():
    path = put("s-1")
    assert [stat.S_IMODE(part.stat().st_mode) for part in (path, path.parent, state_home())] == [0o600, 0o700, 0o700]


@pytest.mark.parametrize("session_id", ["../../out", "/etc/x", "a\0b", "x" * 300, "", "\ud800"])
def test_any_session_id_stays_inside_the_folder(session_id):
    assert put(session_id).parent == snapshots.folder("key")
    assert snapshots.newest("key").session_id == session_id


def test_the_newest_is_the_last_readable_one_of_the_worktree():
    assert snapshots.newest("key") is None
    put("first", 1.0), put("elsewhere", 2.0, "/b")
    put("damaged", 3.0).write_text('{"schema": 1}')
    assert [snapshots.newest("key", worktree).session_id for worktree in (None, "/a")] == ["elsewhere", "first"]


def test_one_from_a_later_release_asks_for_an_upgrade():
    path = put("s-1")
    path.write_text('{"schema": 2}')
    with pytest.raises(StateError, match="Upgrade"):
        snapshots.load(path)


def test_a_failure_to_write_is_an_error_that_names_the_file():
    snapshots.folder("key").parent.mkdir(parents=True)
    snapshots.folder("key").write_text("in the way")
    with pytest.raises(StateError, match=r"s-1\.json: cannot save"):
        put("s-1")
