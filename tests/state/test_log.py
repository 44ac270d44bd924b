import json
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from bearings.state import log
from bearings.state.folders import StateError
from tests.support.repo import write

KEY = "invoicer-0123"
WRITER = """
import sys
from bearings.state import log
for number in range(int(sys.argv[2])):
    log.append("invoicer-0123", {"id": f"{sys.argv[1]}-{number}", "direction": "x" * 20_000})
    print(f"{sys.argv[1]}-{number}", flush=True)
"""


def writer(name, records, prelude=""):
    command = [sys.executable, "-c", prelude + WRITER, str(name), str(records)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def logged_ids():
    return [record["id"] for record in log.read(KEY).records]


def test_records_read_back_in_order_whatever_they_hold():
    texts = ["line\nbreak\u2028", "請求書 \x1b[2J", "\udcff"]
    for text in texts:
        log.append(KEY, {"direction": text})
    assert log.read(KEY) == ([{"schema": 1, "direction": text} for text in texts], [])


def test_only_its_owner_can_read_it():
    log.append(KEY, {})
    assert stat.S_IMODE(log.log_path(KEY).stat().st_mode) == 0o600
    assert stat.S_IMODE(log.log_path(KEY).parent.stat().st_mode) == 0o700


def test_reading_makes_nothing(home):
    assert log.read(KEY) == ([], [])
    assert not (home / ".local").exists()


def test_a_torn_last_line_costs_only_itself():
    write(log.log_path(KEY), b'{"id": "a"}\n{"id": "b", "dire')
    log.append(KEY, {"id": "c"})
    assert (logged_ids(), log.read(KEY).damaged) == (["a", "c"], [2])


def test_records_of_a_newer_schema_are_kept():
    newer = {"schema": 7, "resolution": "snoozed", "until": [1, 2]}
    write(log.log_path(KEY), json.dumps(newer) + "\n")
    log.append(KEY, {"id": "a"})
    assert log.read(KEY).records[0] == newer


def test_twelve_writers_at_once_lose_nothing():
    writers = [writer(name, 15) for name in range(12)]
    acknowledged = [name for process in writers for name in process.communicate()[0].split()]
    assert len(acknowledged) == 180
    assert (sorted(logged_ids()), log.read(KEY).damaged) == (sorted(acknowledged), [])


def test_a_writer_killed_in_mid_stream_loses_no_acknowledged_record():
    acknowledged = []
    for name in range(4):
        process = writer(name, 100_000)
        acknowledged += [process.stdout.readline().strip() for _ in range(name + 2)]
        process.send_signal(signal.SIGKILL)
        process.communicate()
    log.append(KEY, {"id": "after"})
    assert {*acknowledged, "after"} <= set(logged_ids())


def test_running_out_of_room_is_an_error_and_leaves_no_half_record():
    process = writer("a", 10, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))")
    acknowledged, complaint = process.communicate()
    assert "Nothing was recorded" in complaint
    assert (logged_ids(), log.read(KEY).damaged) == (acknowledged.split(), []) == (["a-0", "a-1"], [])


def test_a_log_that_cannot_be_written_names_itself_and_the_way_out(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(write(tmp_path / "a-file", "")))
    with pytest.raises(StateError, match=r"restore\.jsonl.*XDG_STATE_HOME"):
        log.append(KEY, {})


def test_the_log_of_the_first_release_opens_whole():
    stored = (Path(__file__).parent.parent / "fixtures/release-0.1/restore.jsonl").read_bytes()
    write(log.log_path(KEY), stored)
    records, damaged = log.read(KEY)
    assert (records, damaged) == ([json.loads(line) for line in stored.splitlines()], [])
    assert [record["resolution"] for record in records] == [
        *("viewed", "continued", "cancelled", "continued", "delivered", "ignored", "unignored", "ignored")
    ]
