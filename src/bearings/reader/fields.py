"""Filling a checkpoint's single fields. What is offered first wins, so front matter outranks the body."""

import re
from collections.abc import Callable

from bearings.formats.blocks import parse_blocks, split_label
from bearings.formats.dates import Moment, parse_time, time_labelled, time_mentioned
from bearings.formats.tree import Tree, as_list, as_text
from bearings.model.legacy import Checkpoint, Section, Task
from bearings.reader.branches import branch_in, branch_mentioned
from bearings.reader.items import item_of
from bearings.reader.marks import is_placeholder, says_none
from bearings.reader.paths import agent_command_in, command_in, is_command, is_path
from bearings.reader.scalars import commit_in, folder_in, plain
from bearings.reader.titles import title_in
from bearings.reader.words import name_of, named, split_title, value_of

_LONGEST_OBJECTIVE = 400
_LONGEST_SUMMARY = 1500
_LONGEST_STATUS = 100
_LONGEST_SECTION = 20_000
_SIGNS = re.compile(r"^\W+")
_FILE_NAME = re.compile(r"\S+\.(?:md|ya?ml)\b")
_FOOTER = re.compile("update|generated|saved|checkpoint|handoff")
_YEAR = re.compile(r"20\d\d")
_ONE_VALUE = frozenset({"branch", "commit", "saved_at", "started", "worktree", "working_dir", "project", "author"})
# Elsewhere, `Status:` or `Date:` is that of some item.
_ABOUT_THE_SESSION = _ONE_VALUE | {"document", "details", "objective", "summary", "status", "next_command", "resume"}
_TRUE_ANYWHERE = frozenset({"branch", "next_action", "next_command", "worktree", "working_dir"})


def _words(value: str) -> str | None:
    return None if value_of(value) == "none" else value


def _name(value: str) -> str | None:
    return None if "://" in value or len(value) > _LONGEST_STATUS else _words(plain(value))


def _status(value: str) -> str | None:
    return None if "\n" in value else _name(_SIGNS.sub("", plain(value[: 2 * _LONGEST_STATUS])))


def _command(value: str) -> str | None:
    quoted = re.match(r"`([^`]+)`", value)
    return None if says_none(value) else quoted[1] if quoted else command_in(value) or value


_READERS: dict[str | None, Callable[[str], str | None]] = {
    "title": _words,
    "objective": _words,
    "status": _status,
    "branch": branch_in,
    "commit": commit_in,
    "author": _name,
    "session_id": _name,
    "project": _name,
    "worktree": folder_in,
    "working_dir": folder_in,
    "next_action": lambda value: None if says_none(value) and len(value) < _LONGEST_STATUS else value,
    "next_command": _command,
    "next_command_reason": _words,
    "next_command_preconditions": _words,
}


def _steps_in(instructions: str) -> list[Task]:
    """Where a file lists no remaining work, the numbered steps for resuming are that work."""
    blocks = parse_blocks(instructions.split("\n"))
    steps = (item_of(block) for block in blocks if block.kind == "item" and block.lines[0].lstrip()[:1].isdigit())
    return [Task(text=step.text) for step in steps if step.state != "done"]


def _first_words(text: str) -> str:
    """Where a bare date says when the text was written. One in a file's name is that file's."""
    return _FILE_NAME.sub("", text[:200]).partition("\n")[0][:60]


def _is_bookkeeping(text: str) -> bool:
    """`Branch: main (2 files dirty)` sums nothing up."""
    labels = (split_label(line.removeprefix("- ")) for line in text.split("\n") if line)
    return all(label and named(label.name) in _ONE_VALUE for label in labels)


def set_time(checkpoint: Checkpoint, moment: Moment) -> None:
    checkpoint.saved_at, checkpoint.saved_at_precise = moment.at, moment.precise
    if moment.note:
        checkpoint.problems.append(moment.note)


def fall_back_on_labelled_time(checkpoint: Checkpoint, text: str) -> None:
    if not checkpoint.saved_at and (moment := time_labelled(text)):
        set_time(checkpoint, moment)


class Fields:
    """Each `offer` answers whether the checkpoint now holds all that was offered. If not, the caller keeps it."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self._times: dict[str, Moment] = {}
        self._heading_times: list[Moment] = []
        self._summaries: list[str] = []
        self._summary_size = 0
        self._openings: list[str] = []
        self._resume = ""
        self._title = ""

    def keep(self, title: str, text: str) -> None:
        """Make an extra section of text that has no other place."""
        sections, title, text = self.checkpoint.sections, plain(title).rstrip(":："), text.strip("\n")
        if not text.strip() or value_of(text) == "none":
            return
        if sections and sections[-1].title == title and len(sections[-1].text) < _LONGEST_SECTION:
            sections[-1].text += f"\n{text}"
        else:
            sections.append(Section(title=title, text=text))

    def add_opening(self, text: str) -> None:
        """The text above the first section: the summary, if there is no other."""
        self._openings += filter(None, [text.strip()])

    def offer(self, meaning: str | None, value: str) -> bool:
        if not value or is_placeholder(value):
            return bool(value)
        if meaning in ("saved_at", "started"):
            return self._offer_time(meaning, value)
        if meaning == "summary":
            return self._offer_summary(value)
        if meaning in ("project", "location") and (folder := folder_in(value)) and not is_path(folder.rstrip("/")):
            meaning = "working_dir"
        if not meaning or meaning not in _READERS:
            return False
        if not (read := _READERS[meaning](value)):
            return value_of(value) == "none"
        held = getattr(self.checkpoint, meaning) or read
        setattr(self.checkpoint, meaning, held)
        # `main (2 ahead)` says more than the field can hold.
        return _SIGNS.sub("", plain(value)).casefold() == _SIGNS.sub("", plain(held)).casefold()

    def offer_key(self, meaning: str | None, key: str, value: Tree) -> bool:
        texts = [text for text in map(as_text, as_list(value)) if text]
        text = "\n".join(texts)
        if meaning == "commit":
            return self.offer(meaning, "".join(texts[:1])) and len(texts) == 1
        if name_of(key) in ("task", "tasks", "context") and (" " not in text or text[0].isdigit()) and text.isascii():
            return False  # `task: 2` and `context: phase` are bookkeeping.
        if meaning == "resume":
            return self.offer_text(meaning, text)
        taken = self.offer("summary" if meaning == "status" and not _status(text) else meaning, text)
        if text and not taken and name_of(key) in ("timestamp", "date") and not parse_time(text):
            self.checkpoint.problems.append(f"`{key}` is not a date: {text[:60]}. Write it as 2026-06-09T16:20:00Z.")
        return taken

    def offer_label(self, meaning: str | None, name: str, value: str, within: str | None) -> bool:
        if meaning == "resume" and within != "next_action" and " " in name_of(name):  # `Resume with: /build`
            meaning = "next_action"
        is_footer = meaning == "saved_at" and bool(_FOOTER.search(name_of(name)))
        if within not in _ABOUT_THE_SESSION and meaning not in _TRUE_ANYWHERE and not is_footer:
            return False
        if meaning in ("next_command_reason", "next_command_preconditions") and within != "next_command":
            return False
        if meaning == "summary" or (meaning == "status" and not _status(value)):
            said = value if name_of(name) == "summary" else f"{name}: {value}"
            return within in ("document", "details", "objective") and bool(value) and self._offer_summary(said)
        if meaning == "objective" and value[:1].isdigit() and name_of(name) in ("task", "tasks"):
            return False
        return self.offer(meaning, value)

    def offer_title(self, heading: str) -> None:
        name, value = split_title(heading)
        if named(name) == "objective":
            self.offer("objective", value)
        self.checkpoint.title = self.checkpoint.title or title_in(heading)
        self._offer_time("title", heading)
        self._title = heading

    def offer_dated_heading(self, heading: str) -> None:
        if _YEAR.search(heading) and (moment := parse_time(heading)):
            self._heading_times.append(moment)

    def offer_text(self, meaning: str | None, text: str) -> bool:
        """As `offer`, for all the text under a heading."""
        if not text:
            return meaning is not None
        if meaning in ("summary", "status"):
            is_word = meaning == "status" and len(text) <= 30 and len(text.split()) <= 3 and "，" not in text
            return (is_word and self.offer("status", text)) or self._offer_summary(text)
        if meaning in ("resume", "next_command"):
            return self._offer_resume(text, names_command=meaning == "next_command")
        if meaning == "objective":
            return self._offer_objective(text)
        if meaning == "document":
            self._offer_time("title", _first_words(text))
        if meaning in _ONE_VALUE:
            blocks = parse_blocks(text.split("\n"))
            is_value = bool(blocks) and blocks[0].kind != "row" and not blocks[0].label
            return is_value and self.offer(meaning, blocks[0].text) and len(blocks) == 1
        label = split_label(text)
        bare = label.value if label and named(label.name) == meaning else text
        return meaning == "next_action" and self.offer(meaning, bare)

    def close(self) -> None:
        checkpoint, opening = self.checkpoint, "\n\n".join(self._openings)
        checkpoint.summary = "\n\n".join(self._summaries) or None
        if opening and (checkpoint.summary or _is_bookkeeping(opening)):
            checkpoint.sections.insert(0, Section(title="Introduction", text=opening))
        elif opening:
            checkpoint.summary = opening
        if checkpoint.next_action:
            self.keep("How to resume", self._resume)
            if "remaining" in checkpoint.unrecorded:
                checkpoint.remaining = _steps_in(self._resume)
        elif not (checkpoint.remaining or checkpoint.completed or checkpoint.sections or self._summaries):
            checkpoint.remaining = _steps_in(opening)  # The whole file is one numbered list.
        checkpoint.next_action = checkpoint.next_action or self._resume or None
        checkpoint.next_command = checkpoint.next_command or agent_command_in(checkpoint.next_action or "")
        checkpoint.branch = checkpoint.branch or branch_mentioned(f"{self._title}\n{opening}\n{checkpoint.summary}")
        moment = (
            next((self._times[kind] for kind in ("saved_at", "title", "started") if kind in self._times), None)
            or parse_time(_first_words(opening))
            or time_mentioned(opening)
            or max(self._heading_times, key=lambda moment: moment.at, default=None)
        )
        if moment:
            set_time(checkpoint, moment)

    def _offer_time(self, kind: str, value: str) -> bool:
        moment, known = parse_time(value), self._times.get(kind)
        if known and not known.precise and not moment:
            # `Date:` and `Time:` on lines of their own.
            moment = parse_time(f"{known.at.date()} {value}")
            moment = moment if moment and moment.precise else None
        if moment and (not known or (moment.precise and not known.precise and moment.at.date() == known.at.date())):
            self._times[kind] = moment
        return bool(moment) and len(value) <= 40

    def _offer_summary(self, text: str) -> bool:
        if self._summaries and self._summary_size + len(text) > _LONGEST_SUMMARY:
            return False
        if value_of(text) != "none":
            self._summaries.append(text)
            self._summary_size += len(text)
        return True

    def _offer_objective(self, text: str) -> bool:
        """The objective is a line or two. A longer account of it is a summary."""
        blocks = parse_blocks(text.split("\n"))
        lines = [block.text for block in blocks if block.kind != "code"]
        is_lead_in = len(lines) > 1 and lines[0].rstrip("*").endswith((":", "："))
        first = " ".join(lines[: 2 if is_lead_in else 1])
        fits = len(first) <= _LONGEST_OBJECTIVE
        taken = self.offer("objective", first if fits else first[:_LONGEST_OBJECTIVE].rsplit(". ", 1)[0])
        is_whole = taken and fits and len(blocks) == 1 and not blocks[0].below
        return is_whole or self._offer_summary(text)

    def _offer_resume(self, text: str, *, names_command: bool) -> bool:
        lines = [line for block in parse_blocks(text.split("\n")) for line in block.text.split("\n") if line.strip()]
        commands = [bare for line in lines if is_command(bare := line.strip("` ")) and "`" not in bare]
        command = agent_command_in(text)
        if not command and (names_command or len(commands) == len(lines) == 1):
            command = command_in(text) or next(iter(commands), None)
        self.checkpoint.next_command = self.checkpoint.next_command or command
        if (commands == [self.checkpoint.next_command] and len(lines) == 1) or value_of(text) == "none":
            return True
        if self._resume or len(commands) == len(lines):
            return False
        self._resume = text
        return True
