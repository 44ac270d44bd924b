"""The result that some words report. An expected outcome is not a check that passed."""

import re
from functools import lru_cache

from bearings.formats.patterns import lazy_regex
from bearings.model.item import Result
from bearings.reader.marks import first_clause
from bearings.reader.words import value_of

LONGEST_REPORT = 600
SENTENCE_END = lazy_regex(r"(?<=[.!;])\s++|(?<=[。；])|\n")
RESULTS: dict[str | None, Result] = {
    "pass": Result.PASS,
    "done": Result.PASS,
    "fail": Result.FAIL,
    "not_run": Result.NOT_RUN,
    "open": Result.NOT_RUN,
    "blocked": Result.BLOCKED,
}

_CODE = lazy_regex(r"`[^`]*+`")
_QUOTED_COUNT = lazy_regex(r"`(\d++ (?:pass|fail)[^`]*+|(?:\w++: )?PASS(?:ED)?)`")
_NO_FAULTS = lazy_regex(
    r"\b(?:0|no|zero|without)(?: [a-z]++)?? (?:fail\w*|errors?|warnings?|issues|regressions)"
    r"|\bexit(?:s|ed)?(?: code| status)? 0\b"
    r"|\b(?:fail\w*+|errors?)[:=] ?0\b|\b0 ?个?(?:失败|失敗|错误|실패)|(?:失败|失敗|실패):? ?0"
)
_MENDED = lazy_regex(
    r"\b(?:fixed|previously|was|were|formerly|expected)(?: \w++){0,2} fail\w*|rather than [\w ]{0,20}pass\w*"
)
_HISTORY = lazy_regex(r"\W*+(?:before|previously|baseline|initial)\b")
_EXPECTED = lazy_regex(
    r"\b(?:should|expect(?:s|ing)?|(?<!as )(?<!\d )expected|must|will|needs? to|make sure|ensure|until|once|if"
    r"|wait for|(?<!\()target|criteria(?! met))\b"
    r"|\b(?:when|unless|only after)\b.{0,30} (?:pass(?:es)?|(?:is|are) green)\b"
    r"|^\W*+(?:re-?run|run|verify|check that|confirm|then)\b(?!:)"
    r"|应该|應該|预期|預期|期望|应当|はず|期待|예상|기대|해야"
)
_NOT_RUN = lazy_regex(
    r"(?:\b(?:can)?not|\bnever|n't)[ _](?:yet |been |be |\w+ly |re-?){0,3}"
    r"(?:\w+-)?(?:run|ran|tested|verified|executed|checked|validated|confirmed|created)\b"
    r"|(?:\bnot|n't) yet pass|\bun(?:tested|verified|confirmed)\b|\b(?:should|will|must) (?:now |all )?pass\b"
    r"|未(?:运行|執行|执行|测试|測試|验证|驗證|実行|実施|検証|確認)|미실행|미검증"
)
_COUNTED_FAULTS = lazy_regex(r"\b[1-9]\d*+ (?:[a-z-]++ ){0,2}fail(?:s|ed|ing|ures?)?\b(?!-)|\b(?:1 error|\d+ errors)\b")
_FAILED = lazy_regex(
    r"\bfail(?:s|ed|ing|ures?)?\b(?!-)|\b\d++ [a-z]++ errors\b|\bbroken\b|\bis red\b|(?:\bnot|n't) pass|[❌✗✘🔴]"
    r"|失败|失敗|未通过|未通過|不通过|실패|fehlgeschlagen|\bfalla|\bfalha|échou|упал"
)
_PASSED = lazy_regex(
    r"\bpass(?:es|ed|ing)?\b|\b(?:green|clean(?:ly)?|ok|succe\w++|verified|confirmed|criteria met)\b|[✅✓✔🟢]"
    r"|全通|已[验驗][证證]"
    r"|通过|通過|全绿|全綠|成功|合格|パス|통과|성공|bestanden|grün|pasan|passando|passent|réussi|verte?s?\b|verdes?\b"
    r"|apro[vb]ado|passou|passa(?:m|ram)|pasaron|erfolgreich|проход|пройден|прош[её]?л|зел[её]н|geçti|ناجح"
)
_HAPPENED = lazy_regex(r"(?<!not )(?<!yet )\b(?:passed|failed|succeeded|verified|confirmed)\b|[✅✓✔❌✗]")
_SHARE = lazy_regex(r"\b(\d{1,6}) ?(?:/|of) ?(\d{1,6})(?: [a-z]++){0,2}? pass")
_FULL_SCORE = lazy_regex(r"(?<![\w/.])([1-9]\d{0,5})/\1(?![\w/])")
_DIGIT = lazy_regex(r"\d")


@lru_cache(maxsize=64)  # The first items of a list are asked again for each of the rest.
def result_of(text: str) -> Result:
    text = text[:LONGEST_REPORT]
    if not _DIGIT.search(text) and (result := RESULTS.get(value_of(text))):
        return result
    words, faultless = _NO_FAULTS.subn(" ", _MENDED.sub(" ", _without_code(text)))
    if _EXPECTED.search(SENTENCE_END.split(words, 1)[0]) and not _HAPPENED.search(words):
        return Result.NOT_RUN
    if _HISTORY.match(words):
        return Result.UNKNOWN
    share = _SHARE.search(words)
    if _COUNTED_FAULTS.search(words) or (share and int(share[1]) < int(share[2]) and "skip" not in words):
        return Result.FAIL
    # "All pass, including the failure cases" is a pass: what is said first counts.
    said: dict[Result, re.Match[str] | None] = {
        Result.NOT_RUN: _NOT_RUN.search(words),
        Result.FAIL: _FAILED.search(words),
        Result.PASS: _PASSED.search(words),
    }
    if starts := {result: match.start() for result, match in said.items() if match}:
        return min(starts, key=starts.__getitem__)
    return (
        Result.PASS
        if faultless or _FULL_SCORE.search(words)
        else RESULTS.get(value_of(first_clause(text)), Result.UNKNOWN)
    )


def says_not_run(text: str) -> bool:
    """Whether it says so outright, rather than by a "should" or a "once"."""
    return bool(_NOT_RUN.search(_without_code(text[:LONGEST_REPORT])))


def has_happened(text: str) -> bool:
    """Whether the words tell of a run in the past, which a mere "all pass" beside a command does not."""
    return bool(_HAPPENED.search(_without_code(text[:LONGEST_REPORT])))


def _without_code(text: str) -> str:
    """In lower case. A tool's own count of what passed is no code."""
    return (_CODE.sub(" ", _QUOTED_COUNT.sub(r"\1", text)) if "`" in text else text).casefold()
