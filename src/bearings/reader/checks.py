"""Lines, table rows and shell transcripts as checks."""

import re

from bearings.formats.blocks import Block, parse_blocks, split_label
from bearings.formats.outline import Part
from bearings.model.legacy import Check, CheckResult
from bearings.reader.items import state_column
from bearings.reader.marks import split_state, starts_with_mark
from bearings.reader.paths import command_in, is_command
from bearings.reader.results import LONGEST_REPORT, RESULTS, SENTENCE_END, has_happened, result_of
from bearings.reader.vocabulary.sentences import TEST_COMMAND
from bearings.reader.words import column_of, value_of

_LONGEST_PASSAGE = 10_000
_SET_UP = re.compile(r"(?:cd|source|export) [^&;|]*+")
_PROGRAM = re.compile(r"[a-z.][\w./-]*+(?: [\w:./=-]++){0,3} --?[a-z]|\./\w")
_RECORDED_COMMAND = re.compile(r'command": ?"([^"\\]++)"')
_RECORDED_STATUS = re.compile(r'exit_code": ?(-?\d++)')
_HINT = re.compile("pass|verified|green|clean|fail|succeed|exit|合格|全通|通过|通過|全绿|パス|成功|통과")
_REPORTS = (
    # The build is green.
    r"\b(?:tests?|specs?|suites?|build|lint|typecheck|tsc|mypy|ruff|clippy|pytest|ci|checks|e2e|verification"
    r"|compiles|checker|verifier|uat|smoke|gates?|run check|vitest|jest|eslint|type-check|validation)"
    r"\b[^.;]{0,40}?\b(?:pass(?:es|ed|ing)?|green|clean|fail(?:s|ed|ing)?|succeed(?:s|ed))\b",
    r"\ball (?:[\w-]++ ){0,2}(?:hooks|gates|jobs) (?:pass|are green)",
    r"\w[`*)]*+: \**pass(?:ed)?\**(?:[.,]|$| \()",
    r"\b\d++ (?:must-haves|truths|requirements|criteria) verified\b",
    # 3 failed, but not 3 failed payments.
    r"\b\d++ (?:pass|fail)(?:ed|ing)\b(?! (?!(?:\w+ )?(?:test|spec|check|case)|(?:and|in|of|out|across)\b)[a-z])",
    r"\b\d++ (?:[\w-]++ )?test failures?\b",
    r"\b\d++/\d++ (?:[\w-]++ ){0,2}pass(?:ed|ing)?\b|(?:验证|驗證|验收)通[过過]",
    r"\b(?:tests?|build|lint|typecheck|tsc)\b[^.;]{0,30}?\bexit(?:s|ed)? 0\b",
    # `make check` passes, or passes 41 of 41.
    r"`\S++ [^`]++` (?:passe[sd]|succeed(?:s|ed)|(?:is )?(?:green|clean))\b|\bpasse[sd] \d++(?: of |/)\d",
    r"(?:测试|測試|テスト|테스트|\d/\d)[^。]{0,20}?(?:全通|通过|通過|全绿|パス|成功|合格|통과)",
)
_REPORT = re.compile("|".join(_REPORTS))
# "Wrote 3 failing tests" is progress, and a false alarm costs more than a line left in the summary.
_NO_ALARM = re.compile(r"(?i)\b(?:fix\w*|add\w*|wrote|written|red|tdd|when|because|resolved|was|were|so|on|with)\b")


def checks_in(block: Block, meaning: str = "validation") -> list[Check]:
    """The checks in a block of results (`validation`), of instructions (`verify`) or of what is `unverified`."""
    is_code = block.kind == "code" or (block.kind == "paragraph" and is_command(block.text) and " #" in block.text)
    checks = _code_checks(block.text) if is_code else [_row_check(block) if block.kind == "row" else _line_check(block)]
    is_ticked = not is_code and starts_with_mark(block.text) and split_state(block.text)[0] == "done"
    for check in checks:
        happened = not is_code and has_happened(f"{block.text} {check.detail}")
        if not is_ticked and (meaning == "unverified" or (meaning == "verify" and not happened)):
            check.result = "not_run"
    return checks


def has_results(meaning: str, part: Part) -> bool:
    """A heading that only mentions tests may be about anything."""
    checks = (check for sub in part.walk() for block in sub.blocks for check in checks_in(block, meaning))
    return any(check.result != "unknown" or check.command for check in checks)


def reported_checks(text: str) -> list[Check]:
    """The checks that running text reports in passing: "The writer is done. All 42 tests pass."."""
    text = text[:_LONGEST_PASSAGE]
    if not _HINT.search(text.lower()):
        return []
    sentences = (sentence.strip().removeprefix("- ") for sentence in SENTENCE_END.split(text))
    reports = (said for said in sentences if _REPORT.search(said[:LONGEST_REPORT].lower()) and " # " not in said)
    checks = (Check(check=said, result=result_of(said), command=command_in(said)) for said in reports)
    return [c for c in checks if c.result == "pass" or (c.result == "fail" and not _NO_ALARM.search(c.check))]


def hinted_check(sentence: str) -> Check:
    """A sentence that seems to be about a check. It is too weak a ground for an alarm."""
    result = result_of(sentence)
    return Check(check=sentence, result="unknown" if result == "fail" else result, command=command_in(sentence))


def commands_for_tests(text: str) -> list[Check]:
    """The commands in backticks or on lines of their own that run tests. Naming one is not running it."""
    lines = (line.strip().removeprefix("$ ").partition(" #")[0].strip() for line in text.split("\n") if "test" in line)
    pieces = (piece for line in lines for piece in line[:LONGEST_REPORT].split("`")[1::2] or [line])
    commands = dict.fromkeys(piece for piece in pieces if is_command(piece) and re.search(TEST_COMMAND, piece))
    return [Check(check=command, result="not_run", command=command) for command in commands]


def _line_check(block: Block) -> Check:
    state, text = split_state(block.text)
    label = split_label(text)
    name, said = label if label and label.value else (text, "")
    below = [sub.text for sub in parse_blocks(block.below)]
    result = result_of(block.text if value_of(said) is None else said)
    if result == "unknown" and below:
        result = result_of(" ".join([block.text, *below]))
    if state and (block.text.startswith("[") or result == "unknown") and (state, result) != ("done", "fail"):
        result = RESULTS.get(state, "unknown")
    bare = next((words for words in (said, text) if is_command(words) and not has_happened(words)), None)
    if bare and (result == "unknown" or " #" in bare):
        return Check(check=bare, result="not_run", command=bare)
    return Check(
        check=name, result=result, detail="; ".join(filter(None, [said, *below])) or None, command=command_in(text)
    )


def _row_check(row: Block) -> Check:
    cells = {title: cell for title, cell in row.cells.items() if cell.strip("-–— ")}
    name = cells.pop(next((title for title, cell in cells.items() if not cell.isdigit()), ""), "")
    command = next((cell for title, cell in cells.items() if column_of(title) == "command"), "")
    if column := state_column(cells):
        result = result_of(cells[column] if command_in(cells[column]) else cells[column].replace("`", ""))
        if value_of(cells[column]) and cells[column].replace("_", "").replace(" ", "").isalpha():
            del cells[column]
    else:
        result = result_of(", ".join(_titled(title, cell) for title, cell in cells.items()))
    command = command_in(f"{command} {row.text}") or (command if is_command(command) else "")
    others = ((title, cell) for title, cell in cells.items() if cell.strip("`") != command)
    detail = "; ".join(_titled(title, cell) if cell.isdigit() else cell for title, cell in others)
    return Check(check=name, result=result, detail=detail or None, command=command or None)


def _titled(title: str, cell: str) -> str:
    """A column's title is part of what its cell says: `0 Failed`, `Expected all pass`."""
    return f"{cell} {title}" if cell.isdigit() else f"{title} {cell}"


def _recorded_run(code: str) -> Check | None:
    """`{"last_test_command": "go test ./...", "last_test_exit_code": 0}`."""
    if not code.lstrip().startswith("{") or not (command := _RECORDED_COMMAND.search(code)):
        return None
    status = _RECORDED_STATUS.search(code)
    result: CheckResult = "unknown" if not status else "pass" if status[1] == "0" else "fail"
    return Check(check=command[1], result=result, command=command[1])


def _code_checks(code: str) -> list[Check]:
    """A command's comment says what to expect; only a line of output says what happened."""
    if recorded := _recorded_run(code):
        return [recorded]
    checks: list[Check] = []
    comments: list[str] = []
    for line in filter(None, map(str.strip, code.split("\n"))):
        command, _, comment = (part.strip() for part in line.removeprefix("$ ").partition(" #"))
        if line.startswith("#"):
            comments.append(line.lstrip("# "))
        elif _SET_UP.fullmatch(command):
            continue
        elif is_command(command) or comment or (comments and _PROGRAM.match(command)):
            detail = "; ".join(filter(None, [*comments, comment]))
            checks.append(Check(check=command, result="not_run", detail=detail or None, command=command))
            comments = []
        elif (result := result_of(line)) in ("pass", "fail"):
            if checks and checks[-1].command and checks[-1].result != "fail":
                checks[-1].result, checks[-1].detail = result, line
            else:
                checks.append(Check(check=line, result=result))
    if comments and checks:
        checks[-1].detail = "; ".join(filter(None, [checks[-1].detail, *comments]))
    return checks
