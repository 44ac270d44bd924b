"""Checks and their results. A command with an expected outcome is not a check that passed."""

import re

from bearings.model.checkpoint import Check, CheckResult
from bearings.parsing.blocks import Block, parse_blocks, split_label
from bearings.parsing.items import state_column
from bearings.parsing.marks import first_clause, split_state
from bearings.parsing.paths import command_in, is_command
from bearings.parsing.words import value_of

_LONGEST = 600
_RESULTS: dict[str | None, CheckResult] = {
    "pass": "pass",
    "done": "pass",
    "fail": "fail",
    "not_run": "not_run",
    "open": "not_run",
    "blocked": "blocked",
}
_CODE = re.compile(r"`[^`]*+`")
_NO_FAULTS = re.compile(
    r"\b(?:0|no|zero|without)(?: new| \w+)?? (?:fail\w*|errors?|warnings?|issues|regressions)"
    r"|\b(?:fail\w*|errors?)[:=] ?0\b|\b0 ?个?(?:失败|失敗|错误|실패)|(?:失败|失敗|실패):? ?0"
)
_MENDED = re.compile(r"\b(?:fixed|previously|was|were|formerly)(?: \w+){0,2} fail\w*")
_EXPECTED = re.compile(
    r"\b(?:should|expect(?:s|ing)?\b|expected(?! fail)(?<!as expected)|must|will|needs? to|make sure|ensure|until|once|if)\b"
    r"|^\W*(?:re-?run|run|verify|check that|confirm|then)\b(?!:)|应该|應該|预期|預期|期望|应当|はず|期待|예상|기대|해야"
)
_NOT_RUN = re.compile(
    r"\b(?:not|never|n't)[ _](?:yet |been |re-?)*(?:run|ran|tested|verified|executed|checked|validated)\b|\buntested\b"
    r"|\bunverified\b|未(?:运行|執行|执行|测试|測試|验证|驗證|実行|実施|検証|確認)|미실행|미검증"
)
_FAILED = re.compile(
    r"\bfail(?:s|ed|ing|ures?)?\b(?!-)|\b[1-9]\d* (?:\w+ )?errors?\b|\bbroken\b|\bis red\b|\b(?:not|n't) pass|[❌✗✘🔴]"
    r"|失败|失敗|未通过|未通過|不通过|실패|fehlgeschlagen|falla|falha|échou|упал"
)
_PASSED = re.compile(
    r"\bpass(?:es|ed|ing)?\b|\b(?:green|clean|ok|succe\w+|verified|confirmed)\b|[✅✓✔🟢]"
    r"|通过|通過|全绿|全綠|成功|合格|パス|통과|성공|bestanden|grün|pasan|passando|passent|verdes?\b|проход|пройден"
)
_HAPPENED = re.compile(r"\b(?:passed|failed|succeeded|verified|confirmed)\b|[✅✓✔❌✗]")
_SHARE = re.compile(r"\b(\d{1,6}) ?(?:/|of) ?(\d{1,6})(?: \w+){0,2} pass")
_REPORT = re.compile(
    r"\b(?:tests?|specs?|suites?|build|lint|typecheck|tsc|mypy|ruff|clippy|pytest|ci|checks|e2e)\b[^.;]{0,40}?"
    r"\b(?:pass(?:es|ed|ing)?|green|clean|fail(?:s|ed|ing)?|succeed(?:s|ed))\b|\b\d++ (?:pass|fail)(?:ed|ing)\b"
    r"|(?:测试|測試|テスト|테스트)[^。]{0,20}?(?:通过|通過|パス|成功|통과)"
)
_SENTENCE_END = re.compile(r"(?<=[.!;])\s++|(?<=[。；])")
_HINTS = ("pass", "green", "clean", "fail", "succeed", "通过", "通過", "パス", "成功", "통과")


def result_of(text: str) -> CheckResult:
    """The result that a value or a sentence reports."""
    if result := _RESULTS.get(value_of(text)):
        return result
    words = _CODE.sub(" ", text[:_LONGEST]).casefold()
    words, faultless = _NO_FAULTS.subn(" ", _MENDED.sub(" ", words))
    passed = _PASSED.search(words)
    if _EXPECTED.search(_SENTENCE_END.split(words, 1)[0]) and not _HAPPENED.search(words):
        return "not_run"
    if _FAILED.search(words):
        return "fail"
    if (not_run := _NOT_RUN.search(words)) and not (passed and passed.start() < not_run.start()):
        return "not_run"
    if (share := _SHARE.search(words)) and int(share[1]) < int(share[2]):
        return "unknown"
    return "pass" if passed or faultless else _RESULTS.get(value_of(first_clause(text)), "unknown")


def checks_in(block: Block, meaning: str = "validation") -> list[Check]:
    """The checks in a block of results (`validation`), of instructions (`verify`) or of what is `unverified`."""
    if block.kind == "code":
        checks = _code_checks(block.text)
    else:
        checks = [_row_check(block) if block.kind == "row" else _line_check(block)]
    for check in checks:
        said = f"{block.text[:_LONGEST]} {check.detail or ''}".casefold()
        happened = block.kind != "code" and (_HAPPENED.search(said) or split_state(block.text)[0] == "done")
        if meaning == "unverified" or (meaning == "verify" and not happened):
            check.result = "not_run"
    return checks


def reported_checks(text: str) -> list[Check]:
    """The checks that running text reports in passing: "The writer is done. All 42 tests pass."."""
    lowered = text.casefold()
    if not any(hint in lowered for hint in _HINTS):
        return []
    sentences = (sentence for sentence in _SENTENCE_END.split(text) if _REPORT.search(sentence[:_LONGEST].casefold()))
    checks = (Check(check=said.strip(), result=result_of(said), command=command_in(said)) for said in sentences)
    # "Wrote 3 failing tests" is progress, and a false alarm costs more than a line left in the summary.
    return [check for check in checks if check.result == "pass" or (check.result == "fail" and _is_news(check.check))]


def _is_news(sentence: str) -> bool:
    return not re.search(r"(?i)\b(?:fix\w*|add\w*|wrote|written|red|tdd|when|because|resolved|was|were)\b", sentence)


def _line_check(block: Block) -> Check:
    state, text = split_state(block.text)
    label = split_label(text)
    name, detail = label if label and label.value else (text, "")
    below = [sub.text for sub in parse_blocks(block.below)]
    result = result_of(detail or text)
    if result == "unknown":
        result = result_of(" ".join([block.text, *below]))
    if block.text.startswith("[") and state:
        result = "fail" if state == "done" and result == "fail" else _RESULTS.get(state, "unknown")
    elif block.text.startswith(("❌", "✗", "✘")) and result != "not_run":
        result = "fail"
    elif result == "unknown" and state:
        result = _RESULTS.get(state, "unknown")
    command = command_in(text) or next((said for said in (detail, text) if is_command(said) and result != "pass"), None)
    return Check(check=name, result=result, detail="; ".join(filter(None, [detail, *below])) or None, command=command)


def _row_check(row: Block) -> Check:
    cells = {title: cell for title, cell in row.cells.items() if cell.strip("-–— ")}
    name = cells.pop(next((title for title, cell in cells.items() if not cell.isdigit()), ""), "")
    column = state_column(cells)
    command = next((cell for title, cell in cells.items() if value_of(title) == "command_column"), "")
    if column:
        result = result_of(cells[column])
        if value_of(cells[column]) and cells[column].replace("_", "").isalpha():
            del cells[column]
    else:
        counted = (f"{cell} {title}" if cell.isdigit() else f"{title} {cell}" for title, cell in cells.items())
        result = result_of(", ".join(counted))
    detail = "; ".join(f"{cell} {title}" if cell.isdigit() else cell for title, cell in cells.items())
    command = command_in(f"{command} {row.text}") or (command if is_command(command) else "")
    return Check(check=name, result=result, detail=detail or None, command=command or None)


def _code_checks(code: str) -> list[Check]:
    """A command's comment says what to expect; only a line of output says what happened."""
    lines = [line.strip() for line in code.split("\n") if line.strip()]
    checks: list[Check] = []
    comments: list[str] = []
    for line in lines:
        command, _, comment = line.removeprefix("$ ").partition(" #")
        if line.startswith("#"):
            comments.append(line.lstrip("# "))
        elif is_command(command) or comment:
            detail = "; ".join(filter(None, [*comments, comment.strip()]))
            checks.append(Check(check=command.strip(), detail=detail or None, command=command.strip()))
            comments = []
        else:
            checks.append(Check(check=line, result=result_of(line)))
    if comments and checks:
        checks[-1].detail = "; ".join(filter(None, [checks[-1].detail, *comments]))
    return checks
