"""Directions: the places where work can pick up, and what is too vague to be one."""

import re
import unicodedata
from typing import NamedTuple

from bearings.formats.patterns import lazy_regex
from bearings.model.assessment import AssessedItem, Assessment
from bearings.model.errors import NeedsDecision
from bearings.model.item import Section

# Text that is made of nothing but these says "go on" and not with what.
_FILLER_WORDS = """
    a again ahead all along alright already an and anything anyway as at away back before begin can carry checkpoint
    come context continue continuing cool could do doing done everything fine finish for from get getting go going good
    great handoff hello here hey hi i it its job just k keep kk last leave left let lets lgtm ll looks me move moving my
    need needs next now of off ok okay on onward onwards our over pick picking please pls plz previous proceed ready
    remaining remains rest restart restore resume resuming right roll run s same session should so sounds start started
    starting step stopped stuff sure task tasks thank thanks that the then there thing things this to up us usual was we
    were what whatever where will with work working would y yeah yep yes yet you your
    weiter weitermachen mach machen fortfahren fortsetzen los gehts bitte ja
    continua continúa continuar continuemos sigue seguir adelante vamos dale por favor sí sim
    continuer continuez continuons reprends reprendre allez allons vas oui
    продолжай продолжить продолжаем продолжи давай дальше поехали работу пожалуйста да
"""
_FILLER_PHRASES = """
    直接 開始 开始 繼續 继续 接著 接着 恢復 恢复 工作 任務 任务 上次 之前 下一步 下去 進行 进行 執行 执行 一下 我們 我们
    好的 可以 謝謝 谢谢 請 请 吧 啊 了 做 的 好 就 並 并 走 來 来
    お願いします お願い ください 続けて 続ける 続き つづけて 続行 再開 始めて 進めて 作業 前回 そのまま ましょう します
    して から どうぞ はい を の
    계속 진행 재개 시작 이어서 작업 해주세요 해줘 하세요 하자 합시다 주세요 해요 해 줘 을 네
"""
_WORDS = frozenset(_FILLER_WORDS.split())
_PHRASES = lazy_regex("|".join(sorted(_FILLER_PHRASES.split(), key=len, reverse=True)))


class Start(NamedTuple):
    label: str
    text: str
    """The direction, as the log and the brief will have it."""
    item: int | None = None
    """Its number in Remaining Work, from 1."""
    probably_done: bool = False


def starts(assessment: Assessment) -> list[Start]:
    """Every direction that the entry itself offers, the likeliest first and what is probably done last."""
    offered = []
    if assessment.is_blocked:
        blockers = assessment.live(Section.BLOCKERS)
        offered += [Start("Blocker", f"Clear the blocker: {each.item.written}") for each in blockers]
    is_next = [each for each in assessment.left if each.item.text == assessment.next_action]
    if assessment.next_action and not is_next:
        offered.append(Start("Next action", assessment.next_action))
    offered += [_task(each) for each in sorted(assessment.left, key=lambda each: each not in is_next)]
    if command := assessment.next_command:
        is_over = bool(assessment.probably_done) and not assessment.left
        offered.append(Start("Next command", command, probably_done=is_over))
    return offered + [_task(each) for each in assessment.probably_done]


def _task(task: AssessedItem) -> Start:
    label = f"Item {task.number}" if task.number else "Item"
    return Start(label, task.item.written, task.number, task.is_probably_done)


def require_specific(text: str) -> str:
    """`text`, trimmed, if it says what to work on."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    if all(word in _WORDS for word in re.findall(r"[^\W_]+", _PHRASES.sub(" ", plain))):
        said = f"“{text.strip()}” does not say" if text.strip() else "Say"
        raise NeedsDecision(f"{said} where to pick up. Name a task, a file or an item, as in “start with item 2”.")
    return text.strip()
