"""Filling a checkpoint's single fields. What is offered first wins, so front matter outranks the body."""

import re
from collections.abc import Callable

from bearings.model.checkpoint import Checkpoint, Section
from bearings.parsing.blocks import parse_blocks
from bearings.parsing.dates import Moment, parse_time
from bearings.parsing.marks import is_placeholder, says_none
from bearings.parsing.paths import agent_command_in, command_in, is_command
from bearings.parsing.scalars import branch_in, branch_mentioned, commit_in, folder_in, plain
from bearings.parsing.titles import title_in
from bearings.parsing.tree import Tree, as_list, as_text
from bearings.parsing.words import name_of, named, split_title, value_of

_LONGEST_SUMMARY = 1500
_LONGEST_STATUS = 100
_SIGNS = re.compile(r"^\W+")


def _words(value: str) -> str | None:
    return None if value_of(value) == "none" else value


def _status(value: str) -> str | None:
    return _words(_SIGNS.sub("", plain(value))) if len(value) <= _LONGEST_STATUS and "\n" not in value else None


def _command(value: str) -> str | None:
    quoted = re.match(r"`([^`]+)`", value)
    return None if says_none(value) else quoted[1] if quoted else command_in(value) or value


_READERS: dict[str, Callable[[str], str | None]] = {
    "title": _words,
    "objective": _words,
    "status": _status,
    "branch": branch_in,
    "commit": commit_in,
    "author": _words,
    "session_id": lambda value: _words(plain(value)),
    "project": lambda value: _words(plain(value)),
    "worktree": folder_in,
    "working_dir": folder_in,
    "next_action": _words,
    "next_command": _command,
    "next_command_reason": _words,
    "next_command_preconditions": _words,
}


def set_time(checkpoint: Checkpoint, moment: Moment) -> None:
    checkpoint.saved_at, checkpoint.saved_at_precise = moment.at, moment.precise
    if moment.note:
        checkpoint.problems.append(moment.note)


class Fields:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self._times: dict[str, Moment] = {}
        self._summaries: list[str] = []
        self._opening = ""
        self._resume = ""

    def offer(self, meaning: str | None, value: str) -> bool:
        """Whether the checkpoint now holds `value`, so that it need not be kept elsewhere."""
        if not value or is_placeholder(value):
            return bool(value)
        if meaning in ("saved_at", "started"):
            return self._offer_time(meaning, value)
        if meaning == "summary":
            return self._offer_summary(value)
        if meaning == "project" and folder_in(value):
            meaning = "working_dir"
        if meaning not in _READERS or not (read := _READERS[meaning](value)):
            return False
        if not getattr(self.checkpoint, meaning):
            setattr(self.checkpoint, meaning, read)
        # `main (2 ahead)` says more than the field can hold.
        return plain(value).endswith(plain(getattr(self.checkpoint, meaning))) and len(plain(value)) <= len(read) + 3

    def offer_key(self, meaning: str | None, key: str, value: Tree) -> bool:
        if meaning == "commit":
            return self.offer(meaning, as_text(as_list(value)[:1]) or "") and len(as_list(value)) == 1
        text = "\n".join(filter(None, map(as_text, as_list(value))))
        if (name_of(key) == "task" and len(text.split()) < 2) or meaning == "document":
            return False
        if meaning == "resume":
            return self.offer_text(meaning, text)
        if meaning == "status" and not _status(text):
            meaning = "summary"
        taken = self.offer(meaning, text)
        if meaning == "saved_at" and text and not taken and name_of(key) in ("timestamp", "date", "last updated"):
            self.checkpoint.problems.append(f"`{key}` is not a date: {text[:60]}. Write it as 2026-06-09T16:20:00Z.")
        return taken

    def offer_label(self, meaning: str | None, name: str, value: str, within: str | None) -> bool:
        if meaning in ("next_command_reason", "next_command_preconditions") and within != "next_command":
            return False
        if meaning == "summary" or (meaning == "status" and not _status(value)):
            return within in ("document", "details", "objective") and self._offer_summary(f"{name}: {value}")
        if meaning == "saved_at" and within is None and "update" not in name_of(name):
            return False
        if meaning == "objective" and name_of(name) in ("task", "tasks") and value[:1].isdigit():
            return False
        return self.offer(meaning, value)

    def offer_heading(self, heading: str) -> None:
        name, value = split_title(heading)
        if named(name) == "objective":
            self.offer("objective", value)
        self.checkpoint.title = self.checkpoint.title or title_in(heading)
        if moment := parse_time(heading):
            self._times.setdefault("heading", moment)

    def offer_text(self, meaning: str | None, text: str) -> bool:
        """As `offer`, for all the text under a heading."""
        if not text:
            return True
        if meaning in ("summary", "status"):
            is_word = meaning == "status" and len(text.split()) <= 3
            return (is_word and self.offer("status", text)) or self._offer_summary(text)
        if meaning in ("resume", "next_command"):
            return self._offer_resume(text, is_command_section=meaning == "next_command")
        if meaning == "objective" and self.checkpoint.objective not in (None, text):
            return self._offer_summary(text)
        if meaning == "objective" and len(blocks := parse_blocks(text.split("\n"))) > 1:
            self.offer(
                meaning, next((block.text for block in blocks if block.kind != "code" and not block.caption), "")
            )
            return self._offer_summary(text)
        if meaning in ("branch", "commit", "saved_at", "worktree", "working_dir"):
            blocks = parse_blocks(text.split("\n"))
            return bool(blocks) and self.offer(meaning, blocks[0].text.strip()) and len(blocks) == 1
        return meaning in ("objective", "next_action") and self.offer(meaning, text)

    def opening(self, text: str) -> None:
        """The text above the first section: the summary, if there is no other."""
        self._opening = f"{self._opening}\n\n{text}".strip()

    def close(self) -> None:
        checkpoint = self.checkpoint
        if self._opening and self._summaries:
            checkpoint.sections.insert(0, Section(title="Introduction", text=self._opening))
        checkpoint.summary = "\n\n".join(self._summaries) or self._opening or None
        if self._resume and checkpoint.next_action:
            checkpoint.sections.append(Section(title="How to resume", text=self._resume))
        checkpoint.next_action = checkpoint.next_action or self._resume or None
        checkpoint.next_command = checkpoint.next_command or agent_command_in(checkpoint.next_action or "")
        checkpoint.branch = checkpoint.branch or branch_mentioned(f"{self._opening}\n{checkpoint.summary}")
        times = (self._times.get(kind) for kind in ("saved_at", "started", "heading"))
        if moment := next(filter(None, times), None) or parse_time(self._opening.partition("\n")[0][:60]):
            set_time(checkpoint, moment)

    def _offer_time(self, meaning: str, value: str) -> bool:
        moment, known = parse_time(value), self._times.get(meaning)
        if known and not known.precise and not moment:
            # `Date:` and `Time:` on lines of their own.
            moment = parse_time(f"{known.at.date()} {value}")
        if moment and (not known or (moment.precise and not known.precise and moment.at.date() == known.at.date())):
            self._times[meaning] = moment
        return bool(moment) and len(value) <= 40

    def _offer_summary(self, text: str) -> bool:
        if self._summaries and sum(map(len, self._summaries)) + len(text) > _LONGEST_SUMMARY:
            return False
        if value_of(text) != "none":
            self._summaries.append(text)
        return True

    def _offer_resume(self, text: str, *, is_command_section: bool) -> bool:
        blocks = parse_blocks(text.split("\n"))
        lines = [line for block in blocks for line in block.text.split("\n") if line and not line.startswith("#")]
        bare = [line.strip("`") for line in lines if is_command(line.strip("`")) and "`" not in line.strip("`")]
        command = agent_command_in(text) or (is_command_section and (command_in(text) or next(iter(bare), None)))
        if command:
            self.checkpoint.next_command = self.checkpoint.next_command or command
        if (bare == [self.checkpoint.next_command] and len(lines) == 1) or says_none(text):
            return True
        if self._resume or len(bare) == len(lines):
            return False
        self._resume = text
        return True
