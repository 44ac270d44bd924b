"""What a commit says that it did, and what kind of files bear that out."""

import re
from enum import Enum, auto
from functools import cached_property

from bearings.checks.evidence import vocabulary
from bearings.checks.evidence.task import meaning
from bearings.checks.evidence.words import ids_in, stages_in, words_of
from bearings.checks.kinds import is_code, is_manifest, is_planning, is_test
from bearings.formats.patterns import lazy_regex
from bearings.repo.edits import Logged

_PREFIX = lazy_regex(
    r"(?i)^\W*(feat|fix|docs?|tests?|chore|refactor|perf|style|build|ci|wip)(?:\(([^)]*)\))?!?:\s*",
)
_GSD_PLAN = lazy_regex(r"(\d\d(?:\.\d+)?)-\d\d")
_CLOSES = lazy_regex(r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|implements):? ((?:[\w#-]+\d(?:,? and |, ?)?)+)", re.I)
_MERGES = lazy_regex(r"^Merge (?:pull request |PR )?(#\d+)|\((#\d+)\)$")
_FAILING_TEST = lazy_regex(r"(?i)(?:add|write)s? (?:a )?failing (?:\w+ )?tests?\b")
_REPAIR = lazy_regex(r"\W*(?:fix|hotfix|bug|refactor|style|improve|tweak|clean|move)", re.IGNORECASE)
_SQUASHED = lazy_regex(r"^\* (.+)$", re.MULTILINE)
_STATEMENT_BREAK = lazy_regex(r"\n\s*(?:[-*•]|\d+[.)]) |\n\s*\n|\.\s+(?=[A-Z])")
_WHAT_IS_LEFT = lazy_regex(
    r"(?im)^\W*(?:next|left to|remaining|to.?do|known|still|pending|future|follow.?up|deferred|not|out of)\b"
)
_MARKUP = lazy_regex(r"`|\*\*|^#+ |:$")
_TRAILER = lazy_regex(r"(?im)^(?:[\w-]+-(?:by|id|session):|\W*generated (?:with|by)\b).*")
_NOT_YET = lazy_regex(
    r"(?i)\b(?:not|never|yet|already|still|later|next|will|pending|a?waiting|need(?:s|ed)?|future|planned|docs?|document\w*"
    r"|should|doesn't|can (?:test|verify))\b|\[ \]|[剩待未]"
)
_REFERS = lazy_regex(
    r"(?i)\b(?:refs?|see|part of|after|from|by|for|on|follow-?up to)\b:? (?:PR )?#\d+"
    r"|\b(?:before|not|unblocks?|blocks|blocked by) \S+"
)
_PROMPT = lazy_regex(r"(?:^|/)(?:agents|skills|commands|prompts)/")
_MOST_SQUASHED = 20
_MOST_STATEMENTS = 40
_MOST_FILES = 100
_SWEEPING = 30


class Kind(Enum):
    CODE = auto()
    TESTS = auto()
    DOCUMENTS = auto()
    PACKAGING = auto()
    PLANS = auto()
    """Plans and handoffs. They repeat a task's words without doing it."""
    NOTHING = auto()
    """A merge, or work that calls itself unfinished."""


class Work:
    """A commit, read only as far as some task needs: there may be hundreds."""

    def __init__(self, commit: Logged, *, is_squashed: bool = False) -> None:
        self.is_squashed = is_squashed
        """It is one of several in a commit, so there is no telling which of the new files are its own."""
        self.sha, self.at, self.edits, self.body = commit.sha, commit.at, commit.edits, commit.body[:4000]
        self.whole_subject = commit.subject[:300]
        prefix = _PREFIX.match(self.whole_subject)
        self.label, self.scope = (prefix[1].lower(), prefix[2] or "") if prefix else ("", "")
        self.subject = self.whole_subject[prefix.end() if prefix else 0 :]
        """Without a prefix such as `feat(export):`."""

    @cached_property
    def paths(self) -> frozenset[str]:
        return frozenset(edit.path for edit in self.edits)

    @cached_property
    def added(self) -> list[str]:
        return [edit.path for edit in self.edits[:_MOST_FILES] if edit.kind == "added" and not self.is_squashed]

    @cached_property
    def kind(self) -> Kind:
        said = re.findall(r"\w+", self.subject.lower())
        if not self.paths or self.label == "wip" or _is_unfinished(self.subject.partition(", ")[0]):
            return Kind.NOTHING
        work = [path for path in self.paths if not is_planning(path)]
        if not work or (said and said[0] in vocabulary.PLANNING and not stages_in(self.subject[:12])):
            return Kind.PLANS
        code = [path for path in work if is_code(path, tracked=True)]
        if self.label.startswith("doc") or not code:
            # Some products are written in Markdown: skills, prompts, a book.
            is_product = self.label in ("feat", "fix", "refactor") and not any(path.startswith("doc") for path in work)
            if is_product or (not self.label and any(map(_PROMPT.search, work))):
                return Kind.CODE
            return Kind.DOCUMENTS if vocabulary.PLANNING.isdisjoint(said) else Kind.PLANS
        if all(map(is_manifest, code)):
            return Kind.PACKAGING
        return Kind.TESTS if all(map(is_test, code)) or _FAILING_TEST.match(self.subject) else Kind.CODE

    @property
    def is_real(self) -> bool:
        return self.kind not in (Kind.PLANS, Kind.NOTHING)

    @property
    def is_repair(self) -> bool:
        """It mends or reshapes what was there."""
        return bool(_REPAIR.match(self.whole_subject))

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its subject."""
        clauses = (clause.partition(" without ")[0] for clause in self.subject.split(", "))
        return meaning(", ".join(clause for clause in clauses if not _is_unfinished(clause)))

    @cached_property
    def heading_words(self) -> frozenset[str]:
        """With those of its prefix."""
        topic = self.label if self.label.startswith(("doc", "test", "perf")) else ""
        return self.words | meaning(f"{self.scope} {topic}")

    @cached_property
    def statements(self) -> dict[str, frozenset[str]]:
        """The bullets and sentences of its body that report something done, each with its words."""
        done = _WHAT_IS_LEFT.split(_TRAILER.sub("", self.body), maxsplit=1)[0]
        lines = (
            " ".join(_MARKUP.sub("", line).split()) for line in _STATEMENT_BREAK.split(f"\n{done}")[:_MOST_STATEMENTS]
        )
        return {line: meaning(line) for line in lines if line and not (_NOT_YET.search(line) or _is_unfinished(line))}

    @cached_property
    def added_files(self) -> dict[str, frozenset[str]]:
        """Each with the words of its name and folder."""
        return {path: words_of(" ".join(path.split("/")[-2:])) for path in filter(self._is_work, self.added)}

    @cached_property
    def path_words(self) -> frozenset[str]:
        """None for a sweeping commit, whose paths have the words of any task."""
        changed = filter(self._is_work, self.paths if len(self.paths) < _SWEEPING else ())
        return words_of(" ".join(changed).replace("/", " "))

    @cached_property
    def _ids(self) -> frozenset[str]:
        return frozenset(ids_in(_REFERS.sub("", f"{self.scope.upper()} {self.subject}")))

    @cached_property
    def stages(self) -> frozenset[tuple[str, str]]:
        plan = _GSD_PLAN.fullmatch(self.scope)
        return stages_in(f"{self.whole_subject} phase {plan[1]}" if plan else self.whole_subject)

    @cached_property
    def pull_request(self) -> str | None:
        """The one that it merges."""
        found = _MERGES.search(self.whole_subject)
        return (found[1] or found[2]) if found else None

    @cached_property
    def _text(self) -> str:
        return " ".join([self.whole_subject, self.body, *self.added]).lower()

    def may_have(self, stems: frozenset[str], fewest: int) -> bool:
        """A quick test that spares dividing most commits into words."""
        return sum(map(self._text.__contains__, stems)) >= fewest

    def names(self, id: str) -> bool:
        return self._may_name(id) and id in self._ids

    def closes(self, id: str) -> bool:
        """It says that it closes that issue, or it merges that pull request."""
        if not self._may_name(id):
            return False
        return id == self.pull_request or (self.is_real and id in ids_in(" ".join(_CLOSES.findall(self.body))))

    def _may_name(self, id: str) -> bool:
        return id.lstrip("#").lower() in self._text

    def changes(self, file: str) -> bool:
        """A shortened path will do."""
        return any(f"/{path}".endswith(f"/{file}") for path in self.paths)

    def _is_work(self, path: str) -> bool:
        """The report that comes with a change repeats its words, and those of what is to follow."""
        is_report = path.endswith(".md") and self.kind == Kind.CODE and not _PROMPT.search(path)
        return not (is_report or is_planning(path))


def _is_unfinished(text: str) -> bool:
    return not vocabulary.UNFINISHED.isdisjoint(re.findall(r"\w+", text.lower()))


def read_works(commit: Logged) -> list[Work]:
    """A squash lists the subjects of the commits that it stands for, and each counts as one."""
    whole = Work(commit)
    squashed = _SQUASHED.findall(commit.body[:20_000])[:_MOST_SQUASHED] if commit.body and whole.pull_request else []
    return [whole, *(Work(commit._replace(subject=subject, body=""), is_squashed=True) for subject in squashed)]
