import json
import os
import re
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.model.errors import Unreadable
from bearings.sources.session import stream
from bearings.sources.session.stream import Records

NOISE = re.compile(r'\{"type": "noise"')


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "t.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
        found = Records(str(tmp_path / "t.jsonl"), NOISE)
        return list(found), found.damaged

    return read


def test_a_damaged_line_costs_only_itself_and_a_half_written_last_one_is_ordinary(read):
    assert read('{"a": 1}\n\nnot json\n[1]\n{"a": 2}\n{"a": "unfin') == ([{"a": 1}, {"a": 2}], 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_crlf_change_nothing(read, encoding):
    assert read('{"a": "é"}\r\n{"a": 2}\r\n'.encode(encoding)) == ([{"a": "é"}, {"a": 2}], 0)


def test_half_a_surrogate_pair_and_a_stray_byte_do_not_lose_the_record(read):
    assert read(b'{"a": "\\ud83d"}\n{"a": "\xff"}\n') == ([{"a": "\ud83d"}, {"a": "\ufffd"}], 0)


def test_nesting_without_end_is_a_damaged_line(read):
    assert read('{"a":' * 50_000 + '\n{"a": 1}\n') == ([{"a": 1}], 1)


def test_an_enormous_string_keeps_both_ends_and_the_record_around_it(read):
    line = json.dumps({"before": 1, "output": "start" + '\\"é\n' * 400_000 + "end", "after": 2})
    (record, following), damaged = read(f'{line}\n{{"a": 1}}\n')
    assert (record["before"], record["after"], following, damaged) == (1, 2, {"a": 1}, 0)
    assert record["output"].startswith('start\\"é\n') and record["output"].endswith('\\"é\nend')


def test_an_enormous_list_keeps_what_comes_before_it(read):
    line = json.dumps({"message": {"id": "7"}, "patch": ["+ a line"] * 200_000})
    (record, following), _ = read(f'{line}\n{{"a": 1}}\n')
    assert (record["message"], following) == ({"id": "7"}, {"a": 1})


def test_an_unwanted_line_is_passed_over_whatever_its_length(read):
    assert read(json.dumps({"type": "noise", "a": "x" * 2_000_000}) + '\n{"a": 1}\n') == ([{"a": 1}], 0)


def test_memory_does_not_grow_with_a_line(tmp_path):
    (tmp_path / "t.jsonl").write_text('{"a": "' + "x" * 40_000_000 + '"}\n')
    tracemalloc.start()
    try:
        assert len(list(Records(str(tmp_path / "t.jsonl"), NOISE))) == 1
        assert tracemalloc.get_traced_memory()[1] < 8_000_000
    finally:
        tracemalloc.stop()


@given(st.lists(st.text('\\"u0é\n😀', max_size=60), max_size=5), st.integers(2, 30))
def test_a_line_reads_the_same_wherever_it_is_cut_into_pieces(read, texts, piece):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stream, "_PIECE", piece)
        assert read(json.dumps({"a": texts}) + "\n") == ([{"a": texts}], 0)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_and_never_waited_for(tmp_path):
    os.mkfifo(tmp_path / "t.jsonl")
    with pytest.raises(Unreadable, match="not a regular file"):
        list(Records(str(tmp_path / "t.jsonl"), NOISE))
