"""Whether a commit describes a task: how many of the task's words it has, and what speaks against it.

The weights were fitted to labelled histories, and rounded. docs/performance.md says how often they are right.
"""

import math
import re
import string
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bearings.checks.evidence import vocabulary
from bearings.checks.evidence.commits import Kind, Work
from bearings.checks.evidence.facts import Facts
from bearings.checks.evidence.task import Task, read_task
from bearings.checks.evidence.vocabulary import NOT_BY_CODE, Action
from bearings.checks.evidence.words import GENERIC, ids_in, share, stages_differ, stages_in, stems, words_of
from bearings.formats.patterns import lazy_regex

_VAGUE, _BEGINNINGS = stems(vocabulary.VAGUE_VERBS), stems(vocabulary.BEGINNINGS)
_ABOUT_REMOVING = stems(vocabulary.VERBS[Action.REMOVE] | vocabulary.LEFTOVERS)
_TAKES_AWAY = lazy_regex(r"(?i)\b(?:(?:remov|delet|retir|deprecat|disabl)(?:e[ds]?|ing)|drop(?:s|ped)?|revert\w*) ")
_PLANS = stems(vocabulary.ABOUT_PLANS)
_VERSION = lazy_regex(r"\b[vV](\d+\.\d+(?:\.[1-9]\d*)?)")
_ROUTE = lazy_regex(r"\b(?:GET|POST|PUT|PATCH|DELETE) `?[\w/:{}<>-]*/([\w-]+)")
_LISTED = lazy_regex(r"\(([\w.]+(?:(?:/|, )[\w.]+)+)\)")


@dataclass(frozen=True, eq=False)
class Match:
    """Where a commit has a task's words."""

    task: Task
    work: Work
    in_subject: frozenset[str]
    statement: str
    """The sentence or bullet of its body that has most of them."""
    in_statement: frozenset[str]
    file: str
    """The same among the files that it adds."""
    in_file: frozenset[str]

    @property
    def words(self) -> frozenset[str]:
        return self.in_subject | self.in_statement | self.in_file

    @cached_property
    def anywhere(self) -> frozenset[str]:
        """With all the words of the commit's paths and statements."""
        return self.words.union(self.work.path_words, *self.work.statements.values())

    @cached_property
    def reason(self) -> str:
        added = f"adds {self.file}"
        places = {self.work.subject: self.in_subject, self.statement: self.in_statement, added: self.in_file}
        return _closest(places, self.task)[0]

    @property
    def share_of_subject(self) -> float:
        """How much of the commit's subject the task accounts for."""
        subject = self.work.heading_words
        return len(subject & self.task.all_words) / (len(subject) + 0.5)

    @property
    def has_verb(self) -> bool:
        """A commit that ships something says so in its subject."""
        statement = "" if self.task.action == Action.SHIP else self.statement
        return self.task.verb in words_of(f"{self.work.subject} {statement}")

    @property
    def is_thin(self) -> bool:
        return len(self.words) < 3


def compare(task: Task, work: Work, facts: Facts) -> Match:
    files = {path: words for path, words in work.added_files.items() if path in facts.named_like_items}
    return Match(task, work, task.words & work.heading_words, *_closest(work.statements, task), *_closest(files, task))


def needed(between: int) -> float:
    """The score that makes a sign, so many commits after the save. A match far from it is likelier to be chance."""
    return 0.8 + 0.1 * math.log(1 + between) + 0.03 * math.sqrt(between)


def score(match: Match, facts: Facts) -> float:
    task, work = match.task, match.work
    says_more_than_the_file = bool((match.in_subject | match.in_statement) - task.file_words)
    return (
        _coverage(match, facts)
        + 0.5 * match.share_of_subject
        + 0.3 * share(task.lead_words, match.words)
        + 0.25 * (task.lead_words <= match.anywhere)
        + 0.15 * (task.action is not None)  # An item without a verb may only describe something.
        + 0.25 * (says_more_than_the_file and any(map(work.changes, task.other_files)))
        + 0.35 * (work.kind == Kind.PLANS)  # A task about plans is short, and its words are common.
        - 0.2 * (work in facts.saving)  # It is about the same work in any case.
        - 0.1 * (len(match.words) < 2)
    )


def is_misleading(match: Match, facts: Facts) -> bool:
    """Whether the commit has the task's words, and yet did something else."""
    return (
        stages_differ(match.task.stages, match.work.stages)
        or stages_differ(match.task.stages, stages_in(match.reason))
        or _has_other_ids(match)
        or _names_another(_VERSION, match.task.lead, match.reason)
        or _names_another(_ROUTE, match.task.headline, f"{match.work.subject} {match.statement}")
        or not all(match.work.changes(facts.paths.get(file, file)) for file in match.task.lead_files)
        or (match.work in facts.saving and match.words <= facts.own_words)
        or _does_otherwise(match)
        or _is_only_part(match)
        or _is_a_neighbours(match, facts)
        or _only_names_the_file(match)
        or (not match.in_file and _shares_only_the_topic(match, facts))
    )


def _coverage(match: Match, facts: Facts) -> float:
    """A long task is often committed under a short subject, so it needs a smaller share of its words."""
    weights = {word: _weight(word, match.task, facts) for word in match.task.words}
    clear = match.in_subject | match.in_file
    less_so = (match.in_statement | match.work.path_words) & match.task.words - clear
    found = sum(map(weights.__getitem__, clear)) + 0.7 * sum(map(weights.__getitem__, less_so))
    return found / math.pow(sum(weights.values()), 0.8)


def _weight(word: str, task: Task, facts: Facts) -> float:
    """A word counts for less outside the first clause, if any work may have it, and if many commits do."""
    is_slight = word in GENERIC or word >= "\u3040"  # A Chinese word gives several pairs of characters.
    weight = (1 if word in task.lead_words else 0.5) * (0.5 if is_slight else 1)
    return weight / math.pow(1 + facts.word_counts[word], 0.25)


def _does_otherwise(match: Match) -> bool:
    """It builds what was to be checked or removed, removes or only begins what was to be built, or mends it."""
    task, work = match.task, match.work
    # Writing a plan is the work that some tasks ask for, but it checks nothing.
    is_the_work = work.kind == Kind.PLANS and (task.action != Action.CHECK or not _PLANS.isdisjoint(match.words))
    lacks_verb = not (match.has_verb or is_the_work)
    kept, *removed = _TAKES_AWAY.split(match.reason, maxsplit=1)
    removes = bool(removed) and task.words.isdisjoint(words_of(kept))
    return (
        (lacks_verb and task.action in (*NOT_BY_CODE, Action.REMOVE))
        or (lacks_verb and task.verb in _VAGUE and match.is_thin and not match.in_file)
        or (removes and _ABOUT_REMOVING.isdisjoint(task.all_words))
        or (work.subject.lower().startswith(("do not ", "don't ")) and task.action in (Action.ADD, None))
        or not _BEGINNINGS.isdisjoint(words_of(match.reason) - words_of(task.text))
        or (work.is_repair and task.action != Action.CHANGE and match.is_thin and match.share_of_subject <= 0.5)
    )


def _has_other_ids(match: Match) -> bool:
    """`SYNC-01` is not `SYNC-04`, whatever words stand around them."""
    ids, others = match.task.ids, ids_in(match.reason)
    series = [{id.rstrip(string.digits) for id in each} - {"#"} for each in (ids, others)]
    return set(ids).isdisjoint(others) and not series[0].isdisjoint(series[1])


def _names_another(kind: re.Pattern[str], asked: str, said: str) -> bool:
    """Release 1.2 is not release 1.4, and `POST /refunds` is not `POST /orders`."""
    ours, theirs = set(kind.findall(asked)), set(kind.findall(said))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _is_only_part(match: Match) -> bool:
    """`Add the Python client` does half of `API clients (Python/Go)`."""
    task = match.task
    listed = _LISTED.search(task.headline) if len(match.words) < 4 else None
    named = [words_of(each) <= match.words for each in re.split("/|, ", listed[1])] if listed else []
    return 0 < sum(named) <= len(named) / 2 or sum(map(match.anywhere.isdisjoint, task.clauses)) > len(task.clauses) / 4


def _is_a_neighbours(match: Match, facts: Facts) -> bool:
    """`Stream big exports` does not do `Gzip big exports` when the note lists both."""
    subject, lacks_a_word = match.work.heading_words, not match.task.lead_words <= match.words | match.task.file_words
    return lacks_a_word and any(match.words < words & subject for words in facts.listed_words)


def _shares_only_the_topic(match: Match, facts: Facts) -> bool:
    """Its words only name a thing, would suit any work, or were in a subject before the task was written."""
    task, words = match.task, match.words
    asks_more_of_a_name = len(task.name_words) > 1 and len(task.lead_words - task.name_words) > 1
    earlier = (other for other in facts.earlier if other is not match.work and other.is_real)
    return (
        (words <= task.name_words and asks_more_of_a_name)
        or (words <= GENERIC and (match.share_of_subject < 0.5 or not task.lead_words <= GENERIC))
        or (match.is_thin and any(words <= other.words for other in earlier))
        or (match.work.kind != Kind.PLANS and _mentions_it_in_passing(match))
    )


def _only_names_the_file(match: Match) -> bool:
    """But `create the roadmap` does what `Create ROADMAP.md` asks, though each milestone has had one."""
    creates = match.work.kind == Kind.PLANS and read_task(match.work.subject).action == Action.ADD
    return match.words <= match.task.file_words and not (creates and match.task.action != Action.CHANGE)


def _mentions_it_in_passing(match: Match) -> bool:
    """It is mainly about something else, and has a word or two of the task."""
    task = match.task
    if not match.is_thin or match.share_of_subject >= 0.5:
        return False
    return (
        share(task.lead_words, match.anywhere) <= 0.5
        or (len(match.words) < 2 and not match.has_verb)
        # `Read the ledger` does not build the ledger.
        or (not match.in_subject and read_task(match.statement).action in set(NOT_BY_CODE) - {task.action})
    )


def _closest(texts: Mapping[str, frozenset[str]], task: Task) -> tuple[str, frozenset[str]]:
    def closeness(each: tuple[str, frozenset[str]]) -> tuple[int, int]:
        return len(each[1] & task.lead_words), len(each[1] - GENERIC)

    return max(((text, words & task.words) for text, words in texts.items()), key=closeness, default=("", frozenset()))
