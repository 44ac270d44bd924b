import time

import pytest

from bearings.formats.dates import parse_time, time_in_name, time_mentioned


@pytest.mark.parametrize(
    "text",
    [
        *("2026-06-09T16:20:00+02:00", "2026-06-09T16:20:00+0200", "2026-06-09T14:20:00.000Z", "2026-06-09 14:20"),
        *("2026-06-09 16:20 CEST", "2026/6/9 22:20 (UTC+8)", "2026-06-09 23:20 KST", "20260609T142000Z"),
        *("June 9, 2026 16:20 CEST", "Jun 9th, 2026 at 2:20 PM", "9 June 2026, 14:20", "9. Juni 2026 14:20"),
        *("Tue, 09 Jun 2026 10:20:00 -0400", "Tue Jun  9 14:20:00 UTC 2026", "9 de junio de 2026 14:20"),
        *(
            "2026年6月9日 14時20分",
            "2026년 6월 9일 오후 2:20",
            "**`2026-06-09`** (14:20)",
            "1781014800",
            "1781014800000",
        ),
    ],
)
def test_any_usual_spelling_gives_the_same_moment(text):
    at, precise, note = parse_time(text)
    assert (at.timestamp(), precise, note) == (1781014800, True, None)


@pytest.mark.parametrize("text", ["2026-06-19", "19/06/2026", "6/19/2026", "19.06.26", "19 июня 2026", "19-Jun-2026"])
def test_a_day_alone_is_not_passed_off_as_a_time(text):
    at, precise, note = parse_time(text)
    assert (at.isoformat(), precise, note) == ("2026-06-19T00:00:00+00:00", False, None)


@pytest.mark.parametrize(("text", "read", "other"), [("06/09/2026", 6, "2026-09-06"), ("06.09.2026", 9, "2026-06-09")])
def test_an_ambiguous_date_is_named_with_its_other_reading(text, read, other):
    moment = parse_time(text)
    assert moment.at.month == read
    assert f"may be {other}" in moment.note


def test_an_ambiguous_zone_is_named():
    assert "CST is ambiguous" in parse_time("2026-06-09 16:20 CST").note


def test_a_time_with_no_zone_is_local(monkeypatch):
    monkeypatch.setenv("TZ", "JST-9")
    time.tzset()
    assert parse_time("2026-06-09 16:20").at.isoformat() == "2026-06-09T16:20:00+09:00"


@pytest.mark.parametrize("text", [None, "soon", "YYYY-MM-DD", "2026-13-40", "v1.2.30", "0001-01-01", "a20260609f"])
def test_what_is_no_date_gives_none(text):
    assert parse_time(text) is None


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("20260609-162005-12-rows", "2026-06-09T16:20:05+00:00"),
        ("2026-06-09_16-20-05_ENG-12_csv", "2026-06-09T16:20:05+00:00"),
        ("2026-06-09_16-20_csv", "2026-06-09T16:20:00+00:00"),
        ("auto-handoff-2026-06-09T16-20-05", "2026-06-09T16:20:05+00:00"),
        ("2026-06-09-3ed43391", "2026-06-09T00:00:00+00:00"),
    ],
)
def test_a_name_gives_its_time(name, expected):
    assert time_in_name(name).at.isoformat() == expected


def test_in_running_text_only_a_date_of_writing_counts():
    assert time_mentioned("The licence ends 2027-01-31. Last updated on 9 June 2026.").at.month == 6
    assert time_mentioned("The licence ends 2027-01-31.") is None
