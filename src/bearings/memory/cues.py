"""The wording that tells what sort of thing a memory says."""

import re

from bearings.formats.patterns import lazy_regex

_ISO_DATE = r"\d{4}-\d\d-\d\d"
_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = r"jan|feb|mar(?:ch)?\b|apr|may|ju[nl]|aug|sep|oct|nov|dec"
_MISHAP = (
    r"happened|bit|bitten|burned|burnt|broke|broken|failed|crashed|hit|lost|cost|caused|forgot|missed|mistake"
    r"|corrected|told|asked|reminded|flagged|said|seen"
)
_SEVERAL = r"[2-9]|\d\d|two|three|four|five|several|many|multiple"


def _cues(words: str, unspaced: str) -> re.Pattern[str]:
    """`words` must stand alone. `unspaced` is for signs, and for scripts that have no word boundaries."""
    return lazy_regex(rf"\b(?:{words})\b|{unspaced}", re.IGNORECASE)


STRONG = _cues(
    r"never|always|must(?: not)?|do not|don['’]t|forbidden|mandatory|non-negotiable|(?-i:CRITICAL|IMPORTANT)"
    r"|nunca|siempre|sempre|jamais|toujours|niemals|immer",
    "必須|必须|禁止|絕對|绝对|絶対|永遠|永远|必ず|반드시|절대|금지",
)
INSTRUCTS = _cues(
    r"should|shall|avoid|prefers?|wants?|use|instead|only|needs? to|ha(?:s|ve) to|may not|cannot",
    STRONG.pattern,
)
NARRATES = lazy_regex(
    rf"\W*(?:(?:the|an?|this|that|there|it|we|i|on|during|last|after|found)\s|{_ISO_DATE})",
    re.IGNORECASE,
)
"""How a story or a description opens, and an order does not."""
RECOUNTS = lazy_regex(
    rf"\W*(?:(?:on )?{_ISO_DATE}\b[^.:\n]{{0,60}}?\b(?:\w{{3,}}ed|was|were|had|ran|broke)"
    r"|(?:i|we|(?:the )?user) (?:was|were|got|had))\b",
    re.IGNORECASE,
)
"""How the account of one incident opens, however short it is."""

ARCHITECTURE = _cues(
    r"architectur\w+|invariants?|constraints?|layers?|boundar(?:y|ies)|source of truth|go(?:es)? through"
    r"|(?:not|never) (?:import|depend)s?",
    "架構|架构|アーキテクチャ|아키텍처",
)
CONSTRAINS = _cues(
    r"no|not|all|every|invariants?|constraints?|source of truth|go(?:es)? through|stays?|belongs?",
    INSTRUCTS.pattern,
)
"""Without this, a memory that speaks of the architecture only describes it."""

RECURRED = _cues(
    rf"(?:{_MISHAP})\b[^.\n]{{0,40}}\b(?:again|twice|(?:{_SEVERAL}) (?:times|sessions))|repeatedly|recurred"
    r"|(?:recurring|repeated) (?:mistake|bug|issue|problem|error|failure|lesson|correction)s?"
    r"|(?:second|third|\d(?:nd|rd|th)) time|keeps? (?:happening|coming)",
    "再次|多次|反覆|反复|何度|繰り返|반복",
)

PERSONAL = _cues(
    r"(?:i|he|she|they|user) (?:(?:really|strongly|always|personally) )?(?:prefer|like|dislike|hate|love)s?"
    r"|prefers|preferences?|personal(?:ly)?|call me|emojis?|terse"
    r"|(?:my|his|her|this|two|user['’]s) (?:editor|machine|laptop|mac|macbook|pc|computer)s?"
    r"|(?:reply|respond|answer|speak)(?: to me)? in|wants me to|in chat|working style",
    r"/(?:home|Users)/\w|\b[A-Z]:\\Users\\|偏好|喜歡|喜欢|好み|선호",
)
PASSING = _cues(
    r"temporar(?:y|ily)(?! (?:file|folder|dir|table))|for now|one-(?:off|time)",
    "暫時|暂时|臨時|临时|一時的|임시",
)
DATED = _cues(
    r"currently|current (?:state|status|work|focus|task|sprint|phase)|right now|at the moment|today|tomorrow|wip|todo"
    r"|(?:this|next) (?:week|month|sprint|session)|in progress|deadline|freeze|frozen|completed|next steps?"
    rf"|(?:until|by|as of) (?:{_ISO_DATE}|{_WEEKDAY}|{_MONTH})\w*"
    r"|until .{0,60}(?:lands|ships|merges|is (?:merged|fixed|released|done))|fixed|hotfix|workaround|typo"
    r"|[pm]r #?\d+ (?:must|is|needs|has|should)",
    "✅|目前|進行中|进行中",
)
"""Passing state or a one-off fix, in what a memory claims. The story behind a lasting rule may have these words."""
