"""Which shell commands are tests or linters, and what a run of one showed."""

import re
from functools import lru_cache
from typing import NamedTuple

from bearings.model.item import Result

_TOOLS = (
    r"py\.?test|unittest|tox|nox|mypy|pyright|pylint|flake8|ruff(?! format)|ty check|lint-imports|pre-commit run",
    r"jest|vitest|mocha|ava|playwright test|cypress run|eslint|stylelint|oxlint|(?:vue-)?tsc|biome (?:check|lint|ci)",
    r"(?:ruff format|black|isort|prettier|cargo fmt)(?=.* --check)|node(?=.* --test)",
    r"cargo (?:\+\S+ )?(?:test|nextest|clippy|check)|go (?:test|vet)|golangci-lint|staticcheck|gotestsum",
    r"rspec|rubocop|phpunit|pest|phpstan|ctest|bats|shellcheck|swiftlint|ktlint|(?:flutter|dart) analyze",
    r"(?:dotnet|swift|mix|deno|zig build|bazel|sbt|stack|cabal|flutter|dart|rails|artisan|manage\.py) (?:test|lint)",
    r"(?:npm|pnpm|yarn|bun|make|just|task|rake|composer|hatch|turbo|nx|mvnw?|gradlew?)"
    r"(?: run| clean| -\S+| (?:-C|-w|-F|--filter|--prefix|--workspace|workspace) \S+){0,6}"
    r" (?:\S*:)?(?:tests?|lint|check|verify|type-?check|e2e|spec)(?:[:_-]\S+)?",
    r"(?:run[_-])?(?:tests?|lint|check)\.(?:sh|py)",
)
_WRAPPERS = (
    r"\w+=\S*|time|env|nice|timeout \S+|xvfb-run|npx|bunx|uvx|(?:ba|z)?sh|php|bundle exec|(?:pnpm|yarn|npm)(?: exec)?|"
    r"(?:uv|poetry|pipenv|pdm|hatch|pipx|pixi|coverage) run|(?:\S*/)?python[\d.]*|--(?:with|extra|group) \S+|-[\w-]+"
)
_CHECK = re.compile(rf"(?:(?:{_WRAPPERS}) ){{0,8}}(?:\S*/)?(?:{'|'.join(_TOOLS)})(?!\S)")
_NOT_A_RUN = re.compile(r" (?:--(?:version|help|collect-only|co|list|init|dry-run)|-h)(?!\S)")
_HERE_DOCUMENT = re.compile(r"<<-?\s*['\"]?(\w+)['\"]?([^\n]*)\n(?s:.*?)(?:^\s*\1$|\Z)", re.MULTILINE)
_STEP = re.compile(r"""((?>(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|[<>]&|&>|[^;&|\n()])+))([;&|\n()\s]*)""", re.DOTALL)
_REDIRECTION = re.compile(r" (?:\d?>>?|&>) ?\S+")
_LONGEST_COMMAND = 4000


class _Sign(NamedTuple):
    """Of a result, in a line of output."""

    words: tuple[str, ...]
    """Every match holds one of these. A long session has megabytes of output, too much to try the pattern on."""
    pattern: re.Pattern[str]


_FAILED = _Sign(
    ("fail", "error"),
    re.compile(r"\b[1-9]\d* (?:failed|failing|failures?|errors?)\b|^(?:FAILED|FAIL|ERROR)\b|: FAILED|\berror[:\[]"),
)
_PASSED = _Sign(
    ("pass", "ok", "no issues"),
    re.compile(r"\b[1-9]\d* pass(?:ed|ing)\b|All checks passed|no issues found|result: ok|^(?:OK|ok|PASS)\b"),
)
_ANYTHING = _Sign(("",), re.compile("."))
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_READ_OF_OUTPUT = 4000
_LINES_READ = 80


class CheckCommand(NamedTuple):
    name: str
    """The checks alone, so that a run through `tail` and a plain one are the same check."""
    decides_status: bool
    """False when a pipe or a later command gives the exit status."""


def check_in(command: str) -> CheckCommand | None:
    return _check_in(command[:_LONGEST_COMMAND].strip())


@lru_cache(maxsize=256)
def _check_in(command: str) -> CheckCommand | None:
    names, decides_status = [], True
    for step, joint in _STEP.findall(_HERE_DOCUMENT.sub(r"\2", command).replace("\\\n", " ")):
        words = _REDIRECTION.sub("", " ".join(step.split()))
        if _CHECK.match(words) and not _NOT_A_RUN.search(words):
            names.append(words)
        if names and joint.replace(")", "").strip(" ") not in ("", "&&") and "&&" not in joint:
            decides_status = False
    return CheckCommand(" && ".join(names), decides_status) if names else None


def outcome(check: CheckCommand, status: int | None, output: str) -> tuple[Result, str]:
    """The result, and the line of output that best shows it. `status` is None if the command did not end."""
    if status is None:
        return Result.UNKNOWN, "it was not seen to finish"
    lines = _COLOURS.sub("", output[-_READ_OF_OUTPUT:]).rstrip().rsplit("\n", _LINES_READ)[-_LINES_READ:]
    if check.decides_status and status:
        return Result.FAIL, _last(_FAILED, lines) or _last(_ANYTHING, lines) or f"exit status {status}"
    if check.decides_status:
        return Result.PASS, _last(_PASSED, lines) or _last(_ANYTHING, lines)
    if failed := _last(_FAILED, lines):
        return Result.FAIL, failed
    if passed := _last(_PASSED, lines):
        return Result.PASS, passed
    return Result.UNKNOWN, "a pipe or a later command hid its exit status"


def _last(sign: _Sign, lines: list[str]) -> str:
    """A progress bar overwrites its line, so what stands after a carriage return is what showed."""
    everything = "\n".join(lines).lower()
    words = [word for word in sign.words if word in everything]
    for line in reversed(lines if words else []):
        if any(map(line.lower().__contains__, words)):
            shown = line.rstrip("\r").rpartition("\r")[2].strip("=-_ \t")
            if sign.pattern.search(shown):
                return shown
    return ""
