"""The branch that a value or a sentence names: `dev (2 files dirty)`, "pushed to `fix/tax`"."""

import re

from bearings.reader.marks import is_placeholder
from bearings.reader.scalars import CODE_SPAN, LONGEST_VALUE, commit_in, plain
from bearings.reader.words import value_of

_BRANCH = re.compile(r"[^\s~^:?*\[\\(（，。、,;|%]++(?!%)")
# The long patterns are needed only where no label gives the branch, so they are not compiled on import.
_ON_BRANCH = (
    r"(?im)(?:\b(?:on|current)(?: the)? |[,·|.;] |\(|^\W{0,4})(?:branche?|rama):?\s\**`([^`\s]++)`"
    r"|\bon (?:the )?`([^`\s]++)` branch"
    r"|\bon (?:the )?branch ((?:main|master)\b|[a-z]++/[\w/.-]++)"
    r"|(?:^|\. )branch ([a-z]++/[\w/.-]++) is |\b(?:active|working) branch: `?([\w/.-]++)"
    r"|\buncommitted on `(main|master)`"
    r"|(?<![\w/-])`?(main|master|[a-z]++/[a-z0-9_/.-]++)`? ?(?:分支|ブランチ|브랜치)"
)
_PREFIXES = "feat|feature|fix|bugfix|hotfix|chore|refactor|research|spike|wip|claude|codex|gsd"
# These say where the work is, however far down they stand.
_WORK_IS_ON = (
    r"(?i)\b(?:committed|pushed)\b[^.`]{0,20} (?:to|on) branch `([^`\s]++)`"
    r"|^\W*+git(?: status| state)?\W++(?:on )?(main|master|develop|[a-z]++/[\w/.-]++)`? branch\b"
    r"|\b(?:working|work is|currently|we are|we're|still) on (?:the )?branch `([^`\s]++)`"
    r"|(?:\b(?:(?<!was )on|pushed to|committed to|branch|branche|rama|ветк[аеу])|分支|ブランチ|브랜치)"
    r"\W{1,4}(?:origin/)?"
    rf"((?:{_PREFIXES})/[\w/-]++(?:\.\d[\w-]*+)*)(?!\.\w|/)"
    r"|\b(?:(?<!not )(?<!yet )(?:committed|pushed)(?: directly)?|commits? `?[0-9a-f]{7,12}`?)"
    r" (?:on|to) `?(?:origin/)?(main|master|develop)\b"
    r"|^[^\w`]*+`(main|master)` (?:is )?(?:clean|at |[@=])"
)
# These only mention one, which is enough if the file mentions no other.
_MENTION = (
    rf"(?i)\b(?:branche?|rama)(?::| is)? \**(?:`([^`\s]++)`|(main|master)\b)|`((?:{_PREFIXES})/[\w/-]++)`"
    r"|(?<!not )(?<!runs )(?<!push )(?<!based )\bon \**`(main|master|dev|develop)`|`?(main|master)`? ==? `?origin/"
    r"|(?:in sync|synced|up.to.date) with `?origin/(main|master)\b"
)
_ELSEWHERE = re.compile(r"(?i)\b(?:merg|delet|creat|base|default|target|never|not\b|n't|abandon|old\b|stale)")
_MAY_NAME_ONE = re.compile(rf"ranch|main|master|`dev|develop\b|(?:{_PREFIXES})/")
_QUOTED_BRANCH = re.compile(r"branch `([^`\s]++)`")
_BRANCH_WORDS = ("ranch", "RANCH", "ama `", "uncommitted on", "分支", "ブランチ", "브랜치")
_NEXT_WORD = re.compile(r" [^\W\d]")
_USUAL_BRANCH = re.compile(r"main|master|trunk|dev(?:elop(?:ment)?)?|staging|.*[-/_].*|[a-z]+\d.*")
_NO_BRANCH = frozenset({"unknown", "detached", "head", "not", "tbd", "the", "see", "all", "clean"})


def branch_in(value: str) -> str | None:
    value = value[:LONGEST_VALUE].strip()
    words = plain(value).strip("\"' ").removeprefix("on ").removeprefix("refs/heads/")
    if words.startswith(("http://", "https://")):
        words = words.partition("/tree/")[2]
    name = match[0].rstrip(".") if (match := _BRANCH.match(words)) else ""
    # The first word of a sentence is no branch, but one that the sentence quotes may be.
    if _NEXT_WORD.match(words, len(name)) and not _USUAL_BRANCH.fullmatch(name) and f"`{name}`" not in value:
        quoted = (span for span in CODE_SPAN.findall(value) if _BRANCH.fullmatch(span) and not commit_in(span))
        return next(filter(_USUAL_BRANCH.fullmatch, quoted), None)
    is_name = any(map(str.isalnum, name)) and name.casefold() not in _NO_BRANCH and value_of(name) != "none"
    return name if is_name and not is_placeholder(name) and "<" not in name else None


def branch_mentioned(text: str) -> str | None:
    """The branch in "on branch `dev`"."""
    match = re.search(_ON_BRANCH, text) if any(word in text for word in _BRANCH_WORDS) else None
    return branch_in(next(filter(None, match.groups()))) if match else None


def branch_worked_on(text: str) -> str | None:
    """The branch in "pushed to `fix/tax`", unless the text says so of several."""
    lines = [line[:LONGEST_VALUE] for line in text.split("\n") if _MAY_NAME_ONE.search(line)]
    names = _branches(_WORK_IS_ON, lines)
    if not names and len(mentioned := _branches(_MENTION, lines)) == 1:
        names = mentioned & _branches(_MENTION, [line for line in lines if not _ELSEWHERE.search(line)])
    return names.pop() if len(names) == 1 and names.issuperset(_QUOTED_BRANCH.findall(text)) else None


def _branches(pattern: str, lines: list[str]) -> set[str | None]:
    return {branch_in(next(filter(None, found))) for line in lines for found in re.findall(pattern, line)}
