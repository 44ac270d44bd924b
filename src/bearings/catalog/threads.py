"""Which notes are the same work. Each note continues at most one earlier note, and those so joined are a thread.

A note is weighed only against the last few that share a sign with it, so the time grows with the count.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

from bearings.catalog import cache
from bearings.catalog.row import Row
from bearings.catalog.signs import document_name, unpack
from bearings.formats.patterns import lazy_regex
from bearings.repo.gitdir import first_line
from bearings.repo.project import Project

_WORTH_CACHING = 250
_ENOUGH = 3
_CERTAIN = 100
_NEAR = 3
"""So many notes apart at most, and `_NEAR_SECONDS`."""
_NEAR_SECONDS = 14 * 86400
_PLAN = lazy_regex(r"(?<![a-z])plans?(?![a-z])")
_SPEC = lazy_regex(r"(?<![a-z])(?:spec|design|prd|proposal|rfc)(?![a-z])|^20\d\d-?\d\d")
_IN_ANY_PROJECT = frozenset(
    {"readme", "changelog", "contributing", "roadmap", "architecture", "agents", "gemini", "skill", "todo", "index"}
    | {"requirements", "design", "spec", "prd", "implementation_plan", "implementation-plan", "activecontext"}
    | {"ci", "config", "docker-compose", "pnpm-lock"}
)


def links_of(rows: Sequence[Row], project: Project) -> dict[str, str]:
    """By key, the key of the note that each of `rows` continues. They must be newest first."""
    by_source: dict[str, list[Row]] = defaultdict(list)
    for row in reversed(rows):
        by_source[row.source].append(row)
    links = dict(_carried(rows))
    for each in by_source.values():
        if not each[0].is_plan:  # Two plans are two pieces of work, even under one ticket.
            links = _within_source(each, project) | links
    return links


def _within_source(rows: list[Row], project: Project) -> dict[str, str]:
    trunks = _default_branches(project)

    def link() -> dict[str, str]:
        return dict(_Source(rows, trunks).links())

    if len(rows) < _WORTH_CACHING:
        return link()
    inputs = cache.digest((sorted(trunks), [row.signs_digest for row in rows], [row.saved for row in rows]))
    return cache.kept(project.key, "threads", f"{rows[0].source} {project.root}", inputs, link)


def _default_branches(project: Project) -> frozenset[str]:
    """The branches that everybody's work lands on, so that sharing one says nothing."""
    head = first_line(project.common_dir / "refs/remotes/origin/HEAD") if project.common_dir else ""
    return frozenset({"main", "master", "trunk", "develop", "dev", head.removeprefix("ref: refs/remotes/origin/")})


def _carried(rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """The only link between sources: a checkpoint that was saved from another."""
    waiting: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if waiting and (later := waiting.pop(row.path, None)):
            yield from ((each.key, row.key) for each in later)
        if row.carried_from:
            waiting[row.carried_from].append(row)


class _Source:
    """One source's rows, oldest first."""

    def __init__(self, rows: list[Row], trunks: frozenset[str]) -> None:
        self._rows, self._trunks = rows, trunks
        self._uses = _repeated_signs(rows)
        self._branches = Counter(row.branch for row in rows)
        self._most_uses = min(max(4, len(rows) // 6), 20)
        self._places = list(accumulate(not row.hint for row in rows))
        self._notes = {name for row in rows if (name := document_name(row.path)) in self._uses}
        self._is_one_chain = 2 * sum(bool(unpack(row.signs).chained) for row in rows) > max(len(rows), 4)
        """Most notes name the one before them, so their template does."""
        self._continued: set[int] = set()
        self._tickets: dict[int, set[str]] = {}
        """Those of each note's thread so far, so that a note without one does not join two tickets."""

    def links(self) -> Iterator[tuple[str, str]]:
        having: dict[str, tuple[int, ...]] = {}
        telling = {sign for sign in self._uses if self._is_rare(sign) or _is_lasting(sign)}
        for later, row in enumerate(self._rows):
            signs = unpack(row.signs)
            keys = {*signs.work.split(), *signs.names.split(), *signs.tickets.split()}
            if not row.hint:
                keys |= telling & _all_signs(row)
                keys.add(document_name(row.path))
            keys = {key for key in keys if self._uses[key] > 1}
            if signs.tickets:
                self._tickets[later] = set(signs.tickets.split())
            candidates = {earlier for key in keys for earlier in having.get(key, ())}
            weight, earlier = max(((self._weight(each, later), each) for each in candidates), default=(0, 0))
            if weight >= _ENOUGH:
                self._continued.add(earlier)
                if earlier in self._tickets:
                    self._tickets.setdefault(later, self._tickets[earlier])
                yield row.key, self._rows[earlier].key
            for key in keys:
                having[key] = (*having.get(key, ())[1 - _NEAR :], later)

    def _weight(self, earlier: int, later: int) -> int:
        first, second = unpack(self._rows[earlier].signs), unpack(self._rows[later].signs)
        if _shared(first.work, second.work) or _shared(first.tickets, second.tickets):
            return _CERTAIN
        if _are_other_tickets(self._tickets.get(earlier, set()), set(second.tickets.split())):
            return 0
        if _shared(first.names, second.names):
            return _CERTAIN
        if self._rows[earlier].hint or self._rows[later].hint or (first.work and second.work):
            return 0  # The last: their tool tells pieces of work apart, as GSD does phases.
        # A second note that goes on from the same one is often a side line, and must not hide the first.
        return sum(self._points(earlier, later).values()) - (earlier in self._continued)

    def _points(self, earlier: int, later: int) -> dict[str, int]:
        """What each sign is worth. No weak one is `_ENOUGH` alone."""
        old, new = self._rows[earlier], self._rows[later]
        first, second = unpack(old.signs), unpack(new.signs)
        near = self._places[later] - self._places[earlier] <= _NEAR and new.saved - old.saved <= _NEAR_SECONDS
        documents = _shared(first.mentions, second.mentions) - _IN_ANY_PROJECT - self._notes
        topic, title = set(second.topic.split()), self._rare(first.topic, second.topic)
        announced = self._rare(first.ahead, second.topic) - title if near else set()
        boxes = _shared(f"{first.open_boxes} {first.ticked_boxes}", f"{second.open_boxes} {second.ticked_boxes}")
        same_step = _shared(first.steps, second.steps)
        same_branch = new.branch == old.branch and new.branch not in (None, *self._trunks)
        within = near and len(title) > 1 and (title == topic or title == set(first.topic.split()))
        return {
            "cites": 3 * (_names(second.mentions, old) or _names(first.mentions, new)),
            "chained": (1 if self._is_one_chain else 2) * _names(second.chained, old),
            "plan": (2 + near) * any(map(self._is_plan_of_one_work, documents)),
            "documents": min(sum(map(self._is_rare, documents)) // 2, 2),
            "goal": 2 * bool(self._rare(first.goal, second.goal)),
            "title": 3 if within or (near and len(title) > 3) else min(len(title), 2),
            "next words": 3 if len(announced) > 1 and 2 * len(announced) >= len(topic) else min(len(announced), 3),
            "next step": 3 * bool(near and _shared(first.ahead, second.steps) - same_step),
            "step": (1 + near + (near and not (first.topic and second.topic))) * bool(same_step),
            "checklist": 3 * bool(len(boxes) > 1 and self._rare(first.open_boxes, second.ticked_boxes)),
            "branch": (1 + near) * (same_branch and self._branches[new.branch] <= self._most_uses),
        }

    def _is_plan_of_one_work(self, name: str) -> bool:
        """A long piece of work names its plan often. One that most notes name is the whole project's."""
        if _PLAN.search(name):
            return self._uses[name] <= max(8, len(self._rows) // 2)
        return bool(_SPEC.search(name)) and self._is_rare(name)

    def _rare(self, one: str, other: str) -> set[str]:
        return set(filter(self._is_rare, _shared(one, other)))

    def _is_rare(self, sign: str) -> bool:
        return self._uses[sign] <= self._most_uses


def _repeated_signs(rows: list[Row]) -> Counter[str]:
    """How many rows have each sign. Most are in one row only, and are sifted out first to spare the memory."""
    seen = bytearray(100 * len(rows))
    likely = set()
    for sign in chain.from_iterable(map(_all_signs, rows)):
        if seen[slot := hash(sign) % len(seen)]:
            likely.add(sign)
        seen[slot] = True
    return Counter(chain.from_iterable(likely & _all_signs(row) for row in rows))


def _all_signs(row: Row) -> set[str]:
    return {document_name(row.path), *row.signs.split()}


def _is_lasting(sign: str) -> bool:
    """A plan or a step, which a long piece of work may name in any number of notes."""
    return "plan" in sign or ":" in sign


def _shared(one: str, other: str) -> set[str]:
    return set(one.split()).intersection(other.split())


def _names(documents: str, row: Row) -> bool:
    return document_name(row.path) in documents.split()


def _are_other_tickets(ones: set[str], others: set[str]) -> bool:
    """Of one tracker: a ticket and a pull request may well be the same work."""
    trackers = [{ticket.partition(":")[0] for ticket in tickets} for tickets in (ones, others)]
    return ones.isdisjoint(others) and not trackers[0].isdisjoint(trackers[1])
