"""The single values of a note: its title, goal, time, branch and the like. The first to be stated holds."""

import re
from collections.abc import Callable, Iterable, Iterator

from bearings.formats.blocks import Block, Label, split_label
from bearings.formats.dates import Moment, parse_time, time_labelled, time_mentioned
from bearings.formats.names import name_of
from bearings.model.checkpoint import AgentSession, Content, Location, Overview, Saved
from bearings.reader.branches import branch_in, branch_mentioned, branch_worked_on
from bearings.reader.marks import is_placeholder, says_none, split_state
from bearings.reader.meaning import OPEN_WORK, Meaning
from bearings.reader.paths import command_in, is_path
from bearings.reader.scalars import commit_in, folder_in, plain
from bearings.reader.sentences import shows
from bearings.reader.titles import title_in
from bearings.reader.topics import Form, Topic
from bearings.reader.words import is_brief, named, split_title, value_of

_LONGEST_NAME = 60
_LONGEST_OBJECTIVE = 400
_LONGEST_ROW_OF_LABELS = 400
_OPENING = 1000
_LABEL_BORDER = re.compile(r" [|·•] (?=\W{0,4}\w[\w ]{0,20}+\W{0,2}[:：])| (?=\*\*\w[\w ]{0,20}+(?::\*\*|\*\*:))")
_AT_COMMIT = re.compile(r" @ `?([0-9a-f]{7,40})\b")
_SIGNS = re.compile(r"^\W+")
_TIMES = (Meaning.SAVED_AT, Meaning.STARTED)
_TRUE_ANYWHERE = (Meaning.BRANCH, Meaning.NEXT_COMMAND, Meaning.WORKTREE, Meaning.WORKING_DIR)
_OF_THE_COMMAND = (Meaning.NEXT_COMMAND_REASON, Meaning.NEXT_COMMAND_PRECONDITIONS)


def _words(value: str) -> str | None:
    return None if value_of(value) == "none" else value


def _name(value: str) -> str | None:
    return None if "://" in value or len(value) > _LONGEST_NAME else _words(plain(value))


def _objective(value: str) -> str | None:
    """It is a line or two, less any lead-in to a list. A longer account stays in the text as well."""
    if len(value) > _LONGEST_OBJECTIVE or value.endswith(":"):
        value = value[:_LONGEST_OBJECTIVE].rsplit(". ", 1)[0]
    says_nothing = value_of(value) in ("none", "done") or shows("lead_in", value)
    return None if says_nothing else split_state(value)[1].rstrip(":： ")


def _command(value: str) -> str | None:
    return None if says_none(value) else value.split("`")[1] if value.startswith("`") else command_in(value) or value


_READERS: dict[Meaning | None, Callable[[str], str | None]] = {
    Meaning.TITLE: _words,
    Meaning.OBJECTIVE: _objective,
    Meaning.STATUS: lambda value: _name(_SIGNS.sub("", plain(value[: 2 * _LONGEST_NAME]))),
    Meaning.BRANCH: branch_in,
    Meaning.COMMIT: commit_in,
    Meaning.AUTHOR: _name,
    Meaning.SESSION_ID: _name,
    Meaning.PROJECT: _name,
    Meaning.WORKTREE: folder_in,
    Meaning.WORKING_DIR: folder_in,
    Meaning.NEXT_COMMAND: _command,
    Meaning.NEXT_COMMAND_REASON: _words,
    Meaning.NEXT_COMMAND_PRECONDITIONS: _words,
}
SINGLE_VALUES = frozenset({*_READERS, *_TIMES, Meaning.LOCATION})
# Elsewhere, `Status:` or `Date:` is that of some item.
_ABOUT_THE_SESSION = SINGLE_VALUES | {Meaning.DOCUMENT, Meaning.DETAILS, Meaning.SUMMARY, Meaning.RESUME}


class Head:
    """Takes a note's statements in order. What it has once settled, no later one changes."""

    def __init__(self) -> None:
        self.values: dict[Meaning | None, str] = {}
        self.problems: list[str] = []
        self._times: dict[Meaning | None, Moment] = {}
        self._taken: set[int] = set()

    @property
    def is_settled(self) -> bool:
        """Whether it has all that a row in the list needs."""
        saved = self._times.get(Meaning.SAVED_AT)
        has_subject = Meaning.TITLE in self.values or Meaning.OBJECTIVE in self.values
        return has_subject and bool(saved and saved.precise) and self.values.keys() >= {Meaning.BRANCH, Meaning.STATUS}

    @property
    def moment(self) -> Moment | None:
        kinds = (Meaning.SAVED_AT, Meaning.TITLE, Meaning.STARTED, None)
        return next((self._times[kind] for kind in kinds if kind in self._times), None)

    def content(self) -> Content:
        values, moment = self.values.get, self.moment
        places = (Meaning.PROJECT, Meaning.BRANCH, Meaning.WORKTREE, Meaning.WORKING_DIR, Meaning.COMMIT)
        project, branch, worktree, working_dir, commit = map(values, places)
        return Content(
            title=values(Meaning.TITLE, ""),
            saved=Saved(moment and moment.at, precise=not moment or moment.precise, author=values(Meaning.AUTHOR)),
            location=Location(project, branch, worktree, working_dir, commit),
            overview=Overview(
                values(Meaning.STATUS),
                values(Meaning.OBJECTIVE),
                next_command=values(Meaning.NEXT_COMMAND),
                next_command_reason=values(Meaning.NEXT_COMMAND_REASON),
                next_command_preconditions=values(Meaning.NEXT_COMMAND_PRECONDITIONS),
            ),
            session=AgentSession(values(Meaning.SESSION_ID)),
            problems=(*self.problems, *([moment.note] if moment and moment.note else [])),
        )

    def holds(self, block: Block) -> bool:
        """Whether the block says nothing more than the values do."""
        return id(block) in self._taken

    def read_titles(self, headings: Iterable[str]) -> None:
        for heading in headings:
            name, value = split_title(heading)
            if named(name) == Meaning.OBJECTIVE:
                self.offer(Meaning.OBJECTIVE, value)
            self.offer(Meaning.TITLE, title_in(heading))
            self._offer_time(Meaning.TITLE, heading)

    def read(self, topic: Topic, within: Meaning | None = None) -> None:
        meaning = topic.heading.meaning or (within if topic.form == Form.CAPTION else None)
        if topic.earlier or (meaning == Meaning.REFERENCE and topic.form == Form.KEY):
            return
        if meaning in SINGLE_VALUES and (topic.form != Form.CAPTION or within in _ABOUT_THE_SESSION):
            self._read_value(topic)
        for block in topic.blocks:
            if statements := list(_statements(block, meaning)):
                taken = [self.offer(*statement) for statement in statements]
                if all(taken) and not block.below and block.kind != "row":
                    self._taken.add(id(block))
        for sub in topic.topics:
            # Under a list, `### Goal` is that of one item.
            if (
                meaning in _ABOUT_THE_SESSION
                or sub.heading.meaning not in (Meaning.OBJECTIVE, Meaning.STATUS)
                or (meaning is None and sub.form == Form.HEADING and sub.heading.certain)
            ):
                self.read(sub, meaning)

    def _read_value(self, topic: Topic) -> None:
        """`## Status: blocked`, `branch: main`, or a heading with its value on the next line."""
        meaning, value, certain, _ = topic.heading
        if value:
            self.offer(meaning, value)
            return
        openings = [*topic.blocks[:1], *(sub.lead for sub in topic.topics[:1] if sub.form == Form.CAPTION)]
        block = min(openings, key=lambda block: block.line, default=None)
        if not block or block.kind == "row" or (block.kind == "code" and meaning != Meaning.NEXT_COMMAND):
            return
        if topic.form != Form.KEY:
            label = block.label
            is_prose = meaning == Meaning.STATUS and (len(block.text.split()) > 3 or len(topic.blocks) > 1)
            is_vague = not certain and meaning != Meaning.OBJECTIVE
            if is_prose or is_vague or (label and (named(label.name) or meaning != Meaning.OBJECTIVE)):
                return
            if meaning == Meaning.NEXT_COMMAND and not (block.kind == "code" or block.text[0] in "`/"):
                return
        if (
            self.offer(meaning, block.text.strip().partition("\n")[0])
            and not block.below
            and not block.caption
            and "\n" not in block.text
        ):
            self._taken.add(id(block))
        elif topic.form == Form.KEY and name_of(topic.title) in ("timestamp", "date") and not parse_time(block.text):
            key, said = topic.title.lower(), block.text[:60]
            self.problems.append(f"`{key}` is not a date: {said}. Write it as 2026-06-09T16:20:00Z.")

    def read_mentions(self, root: Topic) -> None:
        """The last resorts: a session's heading, `main @ 1a2b3c4`, a branch in a sentence, a date in passing."""
        topics = list(_current(root))
        lines = [line for topic in topics for block in (topic.lead, *topic.blocks) for line in block.lines]
        text = "\n".join(lines)
        if at := _AT_COMMIT.search(text, 0, _OPENING):
            self.offer(Meaning.COMMIT, at[1])
        if not self.values.keys() & {Meaning.TITLE, Meaning.OBJECTIVE}:
            notes = [topic for topic in topics if topic.level and topic.heading.meaning == Meaning.DOCUMENT]
            labels = (block.label for topic in notes for block in topic.blocks)
            said = (label.value for label in labels if label and named(label.name) == Meaning.DOCUMENT)
            sessions = (*(words for words in said if not is_brief(words, 2)), *(topic.title for topic in notes))
            self.offer(Meaning.TITLE, next(filter(None, map(title_in, sessions)), ""))
        if Meaning.BRANCH not in self.values and (name := branch_mentioned(text[:_OPENING]) or branch_worked_on(text)):
            self.values[Meaning.BRANCH] = name
        if not self.moment:
            opening = [b.text for topic in topics if topic.heading.meaning == Meaning.DOCUMENT for b in topic.blocks]
            # A date in a file's name is that file's, and one above open work is a deadline.
            first_words = re.sub(r"\S+\.(?:md|ya?ml)\b", "", "".join(opening[:1])[:200])[:60]
            dated = (t.lead.text for t in topics if t.level and t.heading.meaning not in OPEN_WORK and "20" in t.title)
            newest = max(filter(None, map(parse_time, dated)), key=lambda moment: moment.at, default=None)
            if moment := parse_time(first_words) or time_mentioned("\n".join(opening)) or newest or time_labelled(text):
                self._times[None] = moment

    def offer(self, meaning: Meaning | None, value: str) -> bool:
        """Whether all of `value` is now held. `main (2 ahead)` says more than a branch can hold."""
        if not value or is_placeholder(value):
            return bool(value)
        if meaning in _TIMES:
            return self._offer_time(meaning, value)
        if meaning in (Meaning.PROJECT, Meaning.LOCATION) and (folder := folder_in(value)):
            meaning = meaning if is_path(folder.rstrip("/")) else Meaning.WORKING_DIR
        if meaning not in _READERS:
            return False
        if not (read := _READERS[meaning](value)):
            return value_of(value) == "none"
        held = self.values.setdefault(meaning, read)
        return held == value or _SIGNS.sub("", plain(value)).casefold() == _SIGNS.sub("", plain(held)).casefold()

    def _offer_time(self, kind: Meaning | None, value: str) -> bool:
        moment, known = parse_time(value), self._times.get(kind)
        if known and not known.precise and not moment:
            # `Date:` and `Time:` on lines of their own.
            moment = parse_time(f"{known.at.date()} {value}")
            moment = moment if moment and moment.precise else None
        if moment and (not known or (moment.precise and not known.precise and moment.at.date() == known.at.date())):
            self._times[kind] = moment
        return bool(moment) and len(value) <= 40


def _current(topic: Topic) -> Iterator[Topic]:
    if not topic.earlier:
        yield topic
        for sub in topic.topics:
            yield from _current(sub)


def _statements(block: Block, within: Meaning | None) -> Iterator[tuple[Meaning | None, str]]:
    for name, value in labels_in(block):
        meaning = named(name)
        is_footer = meaning == Meaning.SAVED_AT and any(word in name.lower() for word in ("updat", "generat", "saved"))
        is_count = meaning == Meaning.OBJECTIVE and (value[:1].isdigit() or any(map(str.isdigit, name)))
        is_stray = meaning in _OF_THE_COMMAND and within != Meaning.NEXT_COMMAND
        counts = within in _ABOUT_THE_SESSION or meaning in _TRUE_ANYWHERE or is_footer
        yield meaning if counts and not is_count and not is_stray else None, value


def labels_in(block: Block) -> list[Label]:
    """One line may hold several: `**Date:** 9 June | **Branch:** main`."""
    if block.kind in ("row", "code") or len(block.text) > _LONGEST_ROW_OF_LABELS:
        return [label] if (label := block.label) else []
    if ":" not in block.text and "：" not in block.text:
        return []
    return [label for piece in _LABEL_BORDER.split(block.text) if (label := split_label(piece))]
