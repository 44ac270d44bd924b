import os

from bearings.state import briefed
from bearings.state.folders import state_home

TOLD = briefed.Briefed("csv", "checkpoint", "/srv/csv.md", "CSV export", "d1", None, [], ["Keep the order"], ["Cents"])


def test_any_session_id_names_a_file_inside_the_state_folder():
    briefed.remember("../../\0/id", TOLD)
    assert briefed.recall("../../\0/id") == TOLD
    assert briefed.recall("another") is None
    assert len(list(state_home().glob("briefed/*.json"))) == 1


def test_a_launch_ticket_goes_to_the_first_session_that_shows_it():
    briefed.remember("ticket", TOLD)
    assert (briefed.redeem("ticket", "first"), briefed.redeem("ticket", "second")) == (True, False)
    assert (briefed.recall("first"), briefed.recall("second")) == (TOLD, None)


def test_only_the_latest_sessions_are_kept():
    briefed.remember("oldest", TOLD)
    os.utime(next(state_home().glob("briefed/*")), (0, 0))
    for number in range(199):
        (state_home() / "briefed" / f"{number}.json").write_text("{}")
    briefed.remember("newest", TOLD)
    assert (briefed.recall("oldest"), briefed.recall("newest")) == (None, TOLD)
