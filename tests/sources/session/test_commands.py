import pytest

from bearings.sources.session.commands import check_in, outcome


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("pytest", "pytest"),
        ("cd api && .venv/bin/python -m pytest -q 2>&1 | tail -5", ".venv/bin/python -m pytest -q"),
        ("CI=1 timeout 60 uv run --with httpx pytest", "CI=1 timeout 60 uv run --with httpx pytest"),
        ("pytest -k 'a or (b)'", "pytest -k 'a or (b)'"),
        ("ruff check . && mypy src", "ruff check . && mypy src"),
        ("ruff format --check .", "ruff format --check ."),
        ("npm test", "npm test"),
        ("pnpm --filter web run test:unit", "pnpm --filter web run test:unit"),
        ("npx tsc --noEmit", "npx tsc --noEmit"),
        ("(cd core; cargo clippy)", "cargo clippy"),
        ("go test ./... > out.log", "go test ./..."),
        ("make -j4 lint", "make -j4 lint"),
        ("./gradlew :app:test", "./gradlew :app:test"),
        ("bundle exec rspec \\\n  spec/models", "bundle exec rspec spec/models"),
        ("cat > t.py <<'EOF'\nmypy = 1\nEOF\npytest t.py", "pytest t.py"),
    ],
)
def test_tests_and_linters_are_known_however_they_are_started(command, name):
    assert check_in(command).name == name


@pytest.mark.parametrize(
    "command",
    [
        "pip install pytest",
        "npm install jest",
        "grep -rn pytest .",
        "cat pytest.ini",
        "ls tests",
        "test -f x",
        "git commit -m 'fix; pytest passes'",
        'echo "done && make test"',
        "cat <<EOF\npytest\nEOF",
        "pytest --version",
        "ruff format .",
        "make build",
        "",
    ],
)
def test_a_mention_is_not_a_run(command):
    assert check_in(command) is None


@pytest.mark.parametrize(
    ("command", "status", "output", "expected"),
    [
        ("pytest", 0, "...\n\x1b[32m=== 3 passed in 1s ===\x1b[0m\n", ("pass", "3 passed in 1s")),
        ("pytest && echo fine", 1, "1 failed, 2 passed\n", ("fail", "1 failed, 2 passed")),
        ("eslint .", 2, "", ("fail", "exit status 2")),
        ("pytest | tail -1", 0, "1 failed, 2 passed", ("fail", "1 failed, 2 passed")),
        ("pytest; echo done", 0, "4 passed, 0 failed\ndone", ("pass", "4 passed, 0 failed")),
        ("pytest | grep FAILED", 1, "", ("unknown", "a pipe or a later command hid its exit status")),
        ("make test || true", 0, "", ("unknown", "a pipe or a later command hid its exit status")),
        ("go vet | cat", 0, "ERROR in a.go\nsee test_error_page\nbye", ("fail", "ERROR in a.go")),
        ("mypy | cat", 0, "Success: no issues found\nbye", ("pass", "Success: no issues found")),
        ("tox | cat", 0, "OK\nlooked at tokens", ("pass", "OK")),
        ("pytest", None, "3 passed", ("unknown", "it was not seen to finish")),
    ],
)
def test_an_exit_status_counts_only_when_it_is_the_checks_own(command, status, output, expected):
    assert outcome(check_in(command), status, output) == expected


@pytest.mark.parametrize("unit", ["'", '"\\', "<<a ", "npm -a ", "a=b ", "a/", "make -C ", "( "])
def test_a_long_odd_command_is_passed_over(unit):
    assert check_in(unit * 100_000) is None
