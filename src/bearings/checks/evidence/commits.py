"""What a commit says that it did, and what kind of files bear that out."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from bearings.checks.evidence import vocabulary
from bearings.checks.evidence.task import meaning
from bearings.checks.evidence.words import ids_in, stages_in
from bearings.checks.kinds import is_code, is_manifest, is_planning, is_test
from bearings.formats.patterns import lazy_regex
from bearings.repo.edits import Logged

_PREFIX = lazy_regex(r"^\W*(\w+)(?:\(([^)]*)\))?!?:\s*")
_TYPES = ("feat", "fix", "docs", "doc", "test", "tests", "chore", "refactor", "perf", "style", "build", "ci", "wip")
_CLOSES = lazy_regex(r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|implements):? ((?:[\w#-]+\d(?:,? and |, ?)?)+)", re.I)
_MERGES = lazy_regex(r"^Merge pull request (#\d+)|\((#\d+)\)$")
_CLAUSE = lazy_regex(r" [-–—+&] |[,;] | and | with ")
_REPAIR = lazy_regex(r"\W*(?:fix|hotfix|bug|refactor|style|improve|tweak|clean|move)", re.IGNORECASE)
_SQUASHED = lazy_regex(r"^\* (.+)$", re.MULTILINE)
_MOST_SQUASHED = 20
_DETAIL = lazy_regex(r"^ ?(?:[-*•]|\d+\.) (.{8,200})", re.MULTILINE)
_WHAT_IS_LEFT = lazy_regex(
    r"(?im)^\W*(?:next|remaining|to.?do|known|still|pending|future|follow.?up|deferred|not|out of)\b"
)
_NOT_YET = lazy_regex(
    r"(?i)\b(?:not|yet|already|still|later|next|will|pending|needs?|future|plan(?:s|ned)?|docs?|document\w*)\b|[剩待未]"
)
_REFERS = lazy_regex(r"\b(?:refs?|see|part of|after|from|by|for|on|follow-?up to)\b:? (?:PR )?#\d+", re.IGNORECASE)


class Kind(Enum):
    CODE = auto()
    TESTS = auto()
    DOCUMENTS = auto()
    PACKAGING = auto()
    NOTES = auto()
    """Plans, handoffs, merges and work that calls itself unfinished. They repeat a task's words without doing it."""


@dataclass(frozen=True)
class Work:
    sha: str
    at: int
    subject: str
    """Without a prefix such as `feat(export):`."""
    kind: Kind
    is_repair: bool
    """It mends or reshapes what was there."""
    paths: frozenset[str]
    words: frozenset[str]
    scope_words: frozenset[str]
    ids: frozenset[str]
    stages: frozenset[tuple[str, str]]
    closes: frozenset[str]
    """The issues that it says it closes, and the pull request that it merges."""
    body: str

    @cached_property
    def details(self) -> list["Work"]:
        """The changes that its body lists, up to any list of what is left."""
        listed = _DETAIL.findall(_WHAT_IS_LEFT.split(self.body, maxsplit=1)[0])[:_MOST_SQUASHED]
        return [
            replace(self, subject=line, words=meaning(line), stages=self.stages | stages_in(line), body="")
            for line in listed
            if vocabulary.UNFINISHED.isdisjoint(re.findall(r"\w+", line.lower())) and not _NOT_YET.search(line)
        ]

    @property
    def clauses(self) -> list[frozenset[str]]:
        """The words of each thing that its subject lists."""
        return list(map(meaning, _CLAUSE.split(self.subject)))


def read_works(commit: Logged) -> list[Work]:
    """A squash lists the subjects of the commits that it stands for, and each counts as one."""
    squashed = _SQUASHED.findall(commit.body[:20_000])[:_MOST_SQUASHED] if _MERGES.search(commit.subject) else []
    return [read_work(commit), *(read_work(commit._replace(subject=subject, body="")) for subject in squashed)]


def pull_request_of(commit: Logged) -> str | None:
    """The one that it merges."""
    found = _MERGES.search(commit.subject)
    return (found[1] or found[2]) if found else None


def read_work(commit: Logged) -> Work:
    whole = commit.subject[:300]
    prefix = _PREFIX.match(whole)
    label, scope, subject = "", "", whole
    if prefix and prefix[1].lower() in _TYPES:
        label, scope, subject = prefix[1].lower(), prefix[2] or "", whole[prefix.end() :]
    paths = frozenset(edit.path for edit in commit.edits)
    kind = _kind(label, subject, paths)
    closed = ids_in(" ".join(_CLOSES.findall(commit.body[:4000]))) if kind != Kind.NOTES else []
    return Work(
        sha=commit.sha,
        at=commit.at,
        subject=subject,
        kind=kind,
        is_repair=bool(_REPAIR.match(whole)),
        paths=paths,
        words=meaning(subject),
        scope_words=meaning(f"{scope} {label if label.startswith(('doc', 'test', 'perf')) else ''}"),
        ids=frozenset(ids_in(_REFERS.sub("", f"{scope.upper()} {subject}"))),
        stages=stages_in(whole),
        closes=frozenset([*closed, *(one or other for one, other in _MERGES.findall(whole))]),
        body=commit.body[:4000],
    )


def _kind(label: str, subject: str, paths: frozenset[str]) -> Kind:
    said = re.findall(r"\w+", subject.lower())
    work = [path for path in paths if not is_planning(path)]
    if not work or label == "wip" or not vocabulary.UNFINISHED.isdisjoint(said):
        return Kind.NOTES
    if said and said[0] in vocabulary.PLANNING and not stages_in(subject[:12]):
        return Kind.NOTES
    code = [path for path in work if is_code(path, tracked=True)]
    if label.startswith("doc") or not code:
        # Some products are written in Markdown: skills, prompts, a book.
        is_product = label in ("feat", "fix", "refactor") and not any(path.startswith("doc") for path in work)
        if is_product:
            return Kind.CODE
        return Kind.DOCUMENTS if vocabulary.PLANNING.isdisjoint(said) else Kind.NOTES
    if all(map(is_manifest, code)):
        return Kind.PACKAGING
    return Kind.TESTS if label.startswith("test") or all(map(is_test, code)) else Kind.CODE
