import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.formats.tail import count_lines, tail_records
from bearings.model.errors import Unreadable


def lines(numbers, padding=0):
    return "".join(json.dumps({"n": n, "text": "é" * padding}, ensure_ascii=False) + "\n" for n in numbers)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.ndjson"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_last_records_come_oldest_first_however_the_log_was_saved(log, encoding, newline):
    log.write_text(lines(range(300), padding=700), encoding, newline=newline)

    last, everything = tail_records(log, 200), tail_records(log, 300)

    assert [record["n"] for record in last.records] == list(range(100, 300))
    assert (last.damaged, last.whole) == (0, False)
    assert everything.records[0] == {"n": 0, "text": "é" * 700}
    assert everything.whole
    assert count_lines(log) == 300


def test_a_torn_line_costs_only_itself(log):
    log.write_text(lines([1]) + "[2]\n\n" + lines([3]) + '{"n": 4, "te')

    tail = tail_records(log, 10)

    assert ([record["n"] for record in tail.records], tail.damaged) == ([1, 3], 2)


def test_an_enormous_line_hides_no_record_before_it(log):
    log.write_text(lines([1]) + lines([2], padding=3 << 20) + lines([3]), "utf-8")

    tail = tail_records(log, 10)

    assert ([record["n"] for record in tail.records], tail.damaged) == ([1, 3], 1)


def test_the_start_of_a_huge_log_is_never_read(log):
    with log.open("wb") as file:
        file.seek(1 << 36)
        file.write(("\n" + lines(range(5))).encode())

    assert [record["n"] for record in tail_records(log, 2).records] == [3, 4]


def test_a_pipe_or_a_missing_file_is_refused(log):
    with pytest.raises(Unreadable, match="No such file"):
        tail_records(log, 1)
    os.mkfifo(log)
    with pytest.raises(Unreadable, match="not a regular file"):
        tail_records(log, 1)


@given(st.binary())
def test_no_bytes_hide_the_record_after_them(tmp_path, junk):
    log = tmp_path / "log.ndjson"
    log.write_bytes(b"{}\n" + junk + b'\n{"n": 1}\n')

    assert tail_records(log, 1).records == [{"n": 1}]
