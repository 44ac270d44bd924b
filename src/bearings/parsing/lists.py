"""Putting an item in the list where it belongs, which its own words may say better than its heading."""

import re

from bearings.model.checkpoint import Checkpoint, Section, Task
from bearings.model.display import headline
from bearings.parsing.blocks import Block, parse_blocks
from bearings.parsing.items import Item, for_person, item_of, with_sub_items
from bearings.parsing.marks import State, first_clause, is_placeholder, says_none, split_state
from bearings.parsing.paths import listed_paths
from bearings.parsing.results import checks_in, reported_checks

WORK = frozenset({"remaining", "in_progress", "needs_person", "completed", "progress"})
CHECKS = frozenset({"validation", "verify", "unverified"})
FILES = frozenset({"files", "uncommitted", "reading", "declared"})
WARNINGS = frozenset({"blockers", "issues", "risks"})
LISTS = WORK | CHECKS | FILES | WARNINGS | {"decisions"}

_FIELDS = {
    **dict.fromkeys(WORK - {"completed"}, "remaining"),
    **dict.fromkeys(CHECKS, "validation"),
    **dict.fromkeys(FILES, "files"),
    "issues": "risks",
}
_UNMARKED: dict[str, State] = {"completed": "done", "progress": "done", "in_progress": "in_progress"}
_BOILERPLATE = re.compile(
    r"(?i)\W*(?:decisions are logged in|recent decisions affecting|full (?:decision )?log in|do not proceed until all"
    r"|these are not suggestions|(?:last )?updated:|patterns discovered through)"
)
_BLOCKING = re.compile(r"(?i)severity: \W*blocking|blocking: true|^\W*(?:blocker|constraint)\W*:")
_NOT_BLOCKING = re.compile(r"(?i)\bnon-?blocking|\bnot (?:a )?block(?:er|ing)|severity: \W*advisory|blocking: false")
_RESERVATION = re.compile(
    r"(?i)\b(?:but|however|though|although|except|note|only|caveat|watch|must|needs?)\b|但|ただし|다만"
)
_PERSON = re.compile(
    r"(?i)human[ _-](?:action|verif|review)|\b(?:await(?:s|ing)|waiting (?:on|for)|needs?|requires?)"
    r" (?:the |a )?(?:user|human)\b|^\W*(?:the )?user (?:must|needs to|to)\b"
)


class Lists:
    """Fills the lists of a checkpoint."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self._issues: list[str] = []
        self._ticked = False
        self._nothing_blocks = False

    def open(self, meaning: str) -> None:
        """Note that the file has this list, though it may turn out empty."""
        if meaning not in ("progress", "issues", "needs_person", "in_progress"):
            self.checkpoint.says_none.add(_FIELDS.get(meaning, meaning))

    def add_block(self, meaning: str, block: Block, group: str = "") -> None:
        """`group` is the sub-heading that it stood under."""
        item = item_of(block)
        if not self._is_item(meaning, item.text):
            return
        if meaning in CHECKS:
            checks = checks_in(block, meaning)
            for check in checks:
                check.check = _in_group(check.check, group)
            self.checkpoint.validation += checks
        elif meaning in FILES:
            self._add_files(meaning, block)
        else:
            self.add(meaning, item._replace(text=_in_group(item.text, group)))

    def add(self, meaning: str, item: Item) -> None:
        if meaning in WORK:
            self._add_work(meaning, item)
        elif meaning in WARNINGS:
            self._add_warning(meaning, item)
        else:
            self.checkpoint.decisions.append(item.text)

    def add_path(self, meaning: str, path: str) -> None:
        self.checkpoint.files.append(path)
        if meaning != "files":
            getattr(self.checkpoint, meaning).append(path)

    def close(self) -> None:
        checkpoint = self.checkpoint
        # Known issues stand in the way only where the file does not say what does.
        (checkpoint.risks if "blockers" in checkpoint.says_none else checkpoint.blockers).extend(self._issues)
        checkpoint.all_done = self._ticked and not checkpoint.remaining
        checkpoint.remaining = list({task.text: task for task in checkpoint.remaining}.values())
        checkpoint.validation = list({(c.check, c.detail, c.result): c for c in checkpoint.validation}.values())
        for name in ("completed", "decisions", "blockers", "risks", *FILES):
            setattr(checkpoint, name, list(dict.fromkeys(getattr(checkpoint, name))))

    def _is_item(self, meaning: str, text: str) -> bool:
        line = headline(text)
        if is_placeholder(line) or _BOILERPLATE.match(line):
            return False
        if not says_none(line) or (meaning == "decisions" and line.casefold().startswith("no ") and len(line) > 30):
            return True
        self.checkpoint.says_none.add(_FIELDS.get(meaning, meaning))
        remark = text.partition(first_clause(line) or line)[2].strip("*_.。)） ")
        self._nothing_blocks |= meaning == "blockers" and bool(remark or "block" in line.casefold())
        if meaning in WARNINGS and (_RESERVATION.search(remark) or "\n" in remark):
            self.checkpoint.risks.append(text)
        elif len(remark) > 3:
            self.checkpoint.sections.append(Section(title=f"On {meaning.replace('_', ' ')}", text=text))
        return False

    def _add_work(self, meaning: str, item: Item) -> None:
        state = item.state or _UNMARKED.get(meaning, "open")
        if state == "open" and meaning == "in_progress":
            state = "in_progress"
        text = self._without_odd_sub_items(item.text, done=state == "done")
        if state == "done":
            self._ticked |= meaning in ("remaining", "in_progress")
            self.checkpoint.completed.append(text)
            for line in text.split("\n"):
                self.checkpoint.validation += reported_checks(line.lstrip(" -*"))
        else:
            needs_person = meaning == "needs_person" or _PERSON.search(headline(text)[:300])
            self.checkpoint.remaining.append(Task(text=for_person(text) if needs_person else text, state=state))

    def _without_odd_sub_items(self, text: str, *, done: bool) -> str:
        """A ticked step of an open task is completed, and an unticked step of a finished one remains."""
        title, _, below = text.partition("\n")
        blocks = parse_blocks([line[2:] for line in below.split("\n")]) if below else []
        kept: list[str] = []
        for block in blocks:
            state, words = split_state(block.text) if block.kind == "item" else (None, "")
            if state is None or (state == "done") == done or (done and not block.text.startswith("[")):
                kept += block.lines
                continue
            step = _in_group(with_sub_items(words, block.below), title[:80])
            if state == "done":
                self.checkpoint.completed.append(step)
            else:
                self.checkpoint.remaining.append(Task(text=step, state=state))
        return with_sub_items(title, kept)

    def _add_warning(self, meaning: str, item: Item) -> None:
        line = headline(item.text)[:1000]
        text = for_person(item.text) if meaning != "risks" and _PERSON.search(line) else item.text
        if item.state == "done" and meaning != "risks" and not _BLOCKING.search(line):
            self.checkpoint.completed.append(item.text)
        elif _NOT_BLOCKING.search(line) or (meaning == "blockers" and self._nothing_blocks):
            self.checkpoint.risks.append(text)
        elif meaning == "blockers" or (_BLOCKING.search(line) and not line.casefold().startswith("constraint")):
            self.checkpoint.blockers.append(text)
        else:
            (self._issues if meaning == "issues" else self.checkpoint.risks).append(text)

    def _add_files(self, meaning: str, block: Block) -> None:
        lines = block.text.split("\n") if block.kind == "code" else [block.text, *block.below]
        for line in lines:
            for path in listed_paths(line):
                self.add_path(meaning, path)


def _in_group(text: str, group: str) -> str:
    first, newline, rest = text.partition("\n")
    return f"{first} ({group}){newline}{rest}" if group else text
