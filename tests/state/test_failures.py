from bearings.state import failures


def test_the_last_failures_come_back_with_their_times(now):
    assert failures.recent() == []
    for number in range(12):
        failures.note(f"failure {number}")
    assert len(failures.recent()) == 10
    assert failures.recent()[-1].startswith("2026-06-09T16:00")
    assert failures.recent()[-1].endswith("failure 11")


def test_the_file_stays_small_and_private():
    for number in range(600):
        failures.note(f"{number} {'x' * 5000}")
    assert failures.failures_path().stat().st_size < 140_000
    assert failures.failures_path().stat().st_mode & 0o777 == 0o600
    assert "  599 x" in failures.recent()[-1]


def test_a_torn_line_costs_only_itself():
    failures.note("first")
    with failures.failures_path().open("ab") as file:
        file.write(b'{"at": "2026\n[1]\n\xff\n')
    failures.note("second")
    assert [line.split()[-1] for line in failures.recent()] == ["first", "second"]
