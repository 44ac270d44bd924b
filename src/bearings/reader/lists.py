"""Putting an item in the list where it belongs, which its own words may say better than its heading."""

import re
from collections.abc import Callable

from bearings.formats.blocks import Block, parse_blocks, split_label
from bearings.formats.outline import Part
from bearings.model.display import headline
from bearings.model.legacy import Checkpoint, Progress, Task
from bearings.reader.checks import checks_in, reported_checks
from bearings.reader.items import Item, for_person, in_group, item_of, with_sub_items
from bearings.reader.marks import (
    NOT_RECORDED,
    State,
    first_clause,
    is_placeholder,
    says_none,
    split_state,
    starts_with_mark,
)
from bearings.reader.paths import is_path, listed_paths
from bearings.reader.results import has_happened
from bearings.reader.sentences import hints, is_account, is_order, is_task, list_said
from bearings.reader.words import named

WORK = frozenset({"remaining", "in_progress", "needs_person", "loose_ends", "completed", "progress", "progress_table"})
CHECKS = frozenset({"validation", "verify", "unverified"})
FILES = frozenset({"files", "uncommitted", "reading", "declared"})
WARNINGS = frozenset({"blockers", "constraints", "issues", "risks"})
LISTS = WORK | CHECKS | FILES | WARNINGS | {"decisions", "learnings"}

# The list that a heading speaks for, so that "none" under it means that the list is empty.
_SPEAKS_FOR = {
    **{name: name for name in ("remaining", "completed", "decisions", "blockers", "risks", "files")},
    **dict.fromkeys(CHECKS, "validation"),
    "loose_ends": "remaining",
}
_UNMARKED: dict[str, State] = {"completed": "done", "progress": "done", "in_progress": "in_progress"}
_BOILERPLATE = re.compile(
    r"(?i)\W*+(?:decisions are logged in|recent decisions affecting|full (?:decision )?log in|do not proceed until all"
    r"|these are not suggestions|(?:last )?updated:|patterns discovered through|this file tracks)"
)
_BLOCKING = re.compile(r"(?i)blocking: true|^\W*+blocker\W{0,4}:")
_STRICT = re.compile(r"(?i)severity: \W{0,4}blocking")
_NOT_BLOCKING = re.compile(
    r"(?i)\bnon-?blocking|\bnot (?:a )?block(?:er|ing)|severity: \W{0,4}advisory|blocking: false"
    r"|^\W*+(?:confirmed|answered|info|low|fyi)\W{0,2}:"
)
_RESERVATION = re.compile(
    r"(?i)\b(?:but|however|(?:al)?though|except|note|only|caveat|watch|must|needs?|required|pending|waiting|action)\b|但|ただし|다만"
)
_WARNING = re.compile(
    r"(?i)[*_ ]*+(?:⚠|🚨|❗|(?:do not|don't|never|beware|careful|watch out)\b|不要|切勿|절대"
    r"|(?:critical|important|warning|caution)(?:\W{0,3}:|[^:*]{0,25}+:\W{0,4}(?:do not|don't|never|always)\b))"
)
_PERSON = re.compile(
    r"(?i)human[ _-](?:action|verif|review)|\b(?:await(?:s|ing)|waiting (?:on|for)|needs?|requires?)"
    r" (?:the |a )?(?:user|human)\b(?! (?:auth|id|interface|table|model|account))"
    r"|^\W*+(?:(?:the )?user (?:must|needs to|to)\b|human\W)"
)
_PERCENTAGE = re.compile(r"(?<![\d.])\d\d?% (?:complete|done)")
_CROSSED_OFF = re.compile(r"^\**~~|(?:✅|\bDONE)\W{0,4}$")
_CLAUSE_END = re.compile("[;—–] ")
_FIGURE = re.compile(r"[^:\n]{1,40}+:\W*+[\d\W]++")
_LONGEST_HEADLINE = 1000


class Lists:
    """Fills the lists of a checkpoint. What is no item goes to `keep`, with a title."""

    def __init__(self, checkpoint: Checkpoint, keep: Callable[[str, str], None]) -> None:
        self.checkpoint = checkpoint
        self.lessons: list[str] = []
        self._keep = keep
        self._issues: list[str] = []
        self._constraints: list[str] = []
        self._also_remaining: list[Task] = []
        self._steps: list[bool] = []
        self._ticked = False
        self._nothing_blocks = False
        self._said_none = False

    def open(self, meaning: str) -> None:
        """Note that the file has this list, though it may turn out empty."""
        if meaning in _SPEAKS_FOR:
            self.checkpoint.says_none.add(_SPEAKS_FOR[meaning])

    def add_block(self, meaning: str, block: Block, group: str = "") -> None:
        """`group` is the sub-heading that it stood under."""
        item = item_of(block)
        if not self._is_item(meaning, item.text):
            return
        if meaning in CHECKS:
            self._add_checks(meaning, block, group)
        elif meaning in FILES:
            for line in block.text.split("\n") + block.below:
                for path in listed_paths(line):
                    self.add_path(meaning, path)
        elif meaning == "progress_table" and item.state != "done":
            self._steps.append(False)
            self._keep("Unfinished in Progress State", f"- {item.text} ({(item.state or 'open').replace('_', ' ')})")
        elif meaning == "progress" and ((block.kind != "item" and not item.state) or _FIGURE.fullmatch(block.text)):
            self._keep("Progress", "\n".join(block.lines))
        elif meaning == "constraints" and block.kind == "paragraph" and block.lines[0].startswith((">", "_")):
            self.remark(meaning, item.text)
        elif meaning == "blockers" and self._said_none and block.kind == "paragraph":
            self.add("risks", item)  # Only an item is added under a "None" that was left standing.
        else:
            self.add(meaning, item._replace(text=in_group(item.text, group)))

    def add(self, meaning: str, item: Item) -> None:
        if meaning == "learnings":
            self.lessons.append(item.text)
        meaning = _sorted_by_words(meaning, item)
        if meaning == "loose_ends" and not item.state and not is_order(item.text):
            self.checkpoint.risks.append(item.text)  # Its heading says both, and its words neither.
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

    def put_last(self, first: int) -> None:
        """Move the tasks from number `first` on behind the file's own list."""
        self._also_remaining += self.checkpoint.remaining[first:]
        del self.checkpoint.remaining[first:]

    def add_reports(self, text: str) -> None:
        self.checkpoint.validation += reported_checks(text)

    def glean(self, block: Block, within: str | None) -> None:
        """Note the open boxes, warnings and test results in running text, which keeps them too."""
        if block.kind == "code":
            return
        tells_state = within in ("summary", "status", "objective", "document")
        is_listed = block.kind != "paragraph" or starts_with_mark(block.text)
        text = "\n".join([block.text, *block.below])
        # A goal or a manual says "the tests pass" of what is wanted.
        if block.kind != "row" and (within not in ("objective", "reference") or has_happened(text)):
            self.add_reports(text)
        if self.glean_warning(block):
            return
        if block.text.startswith("[") or (tells_state and is_listed):
            item = item_of(block)
            if item.state and within not in ("notes", "reference"):
                self.add("completed" if item.state == "done" else "progress", item)

    def glean_warning(self, block: Block) -> bool:
        is_warning = block.kind != "code" and bool(_WARNING.match(block.text)) and not block.caption
        if is_warning:
            self.checkpoint.risks.append(item_of(block).text)
        return is_warning

    def add_lead_in(self, meaning: str, text: str) -> None:
        """A long sentence above some decisions or warnings is the first of them. Above tasks, it is only a remark."""
        if meaning in ("decisions", "learnings", "risks"):
            self.add_block(meaning, Block("item", text, []))
        else:
            self.remark(meaning, text)

    def remark(self, meaning: str, text: str) -> None:
        self._keep(f"Note on {_SPEAKS_FOR.get(meaning, meaning).replace('_', ' ')}", text)

    @staticmethod
    def says_more_than_paths(part: Part) -> bool:
        return any(
            block.below or not (is_path(block.text.strip("`")) or says_none(block.text)) for block in part.blocks
        )

    def close(self) -> None:
        checkpoint = self.checkpoint
        # A rule to work by does not overrule the file's own word that nothing blocks.
        is_clear = "blockers" in checkpoint.says_none and not checkpoint.blockers
        (checkpoint.risks if is_clear else checkpoint.blockers)[:0] = self._constraints
        # Known issues stand in the way only where the file does not say what does.
        (checkpoint.risks if "blockers" in checkpoint.says_none else checkpoint.blockers).extend(self._issues)
        tasks = {task.text: task for task in checkpoint.remaining + self._also_remaining}
        finished = set(checkpoint.completed)
        # A tool may fill in "Now" by joining all that is done.
        checkpoint.remaining = [
            task for text, task in tasks.items() if "; " not in text or not finished.issuperset(text.split("; "))
        ]
        checkpoint.all_done = self._ticked and not checkpoint.remaining
        checkpoint.validation = list(
            {(c.check.lstrip("✅✓✔ "), c.detail, c.result): c for c in checkpoint.validation}.values()
        )
        for name in ("completed", "decisions", "blockers", "risks", *FILES):
            setattr(checkpoint, name, list(dict.fromkeys(getattr(checkpoint, name))))
        done, total = sum(self._steps), len(self._steps)
        if 0 < done < total:
            checkpoint.progress = Progress(done=done, total=total, label=f"{done} of {total} done")

    def _is_item(self, meaning: str, text: str) -> bool:
        line = headline(text)[:_LONGEST_HEADLINE]
        if is_placeholder(line) or _BOILERPLATE.match(line):
            if NOT_RECORDED in line.casefold():
                self.checkpoint.says_none.discard(_SPEAKS_FOR.get(meaning, ""))
            return False
        label = split_label(line) if meaning in WARNINGS else None
        if label and label.value and says_none(label.value) and not _after_none(label.value):
            return False
        if label and label.value and named(label.name) in WARNINGS:
            line = label.value
        if not says_none(line):
            return True
        remark = _after_none(text[text.find(line) :])
        if meaning not in WARNINGS | FILES and len(remark) > 80:
            return True
        self._said_none |= meaning == "blockers"
        self._nothing_blocks |= meaning == "blockers" and bool(remark or "block" in line.casefold())
        if meaning == "issues" and "block" in first_clause(line).casefold():
            self.open("blockers")
        has_reservation = _RESERVATION.search(remark) and not says_none(remark)
        if meaning in WARNINGS and (has_reservation or "\n" in remark or len(remark) > 80):
            self.checkpoint.risks.append(text)
        elif len(remark) > 12 and meaning not in FILES:
            self.remark(meaning, text)
        return False

    def _add_checks(self, meaning: str, block: Block, group: str) -> None:
        checks = checks_in(block, meaning)
        for check in checks:
            check.check = in_group(check.check, group)
        self.checkpoint.validation += checks
        statements = [line for line in block.text.split("\n") if line and not line.startswith("#")]
        if block.kind == "code" and len(checks) < len(statements):
            self.remark(meaning, "\n".join(block.lines))

    def _add_work(self, meaning: str, item: Item) -> None:
        is_partial = meaning == "progress" and _PERCENTAGE.search(headline(item.text))
        is_to_do = meaning == "progress" and is_order(item.text)
        state = item.state or ("in_progress" if is_partial else "open" if is_to_do else _UNMARKED.get(meaning, "open"))
        text = self._without_odd_sub_items(item.text, done=state == "done")
        if meaning == "completed" and state == "in_progress" and "\n" in text and "[ ]" not in text:
            # Under "Done", the details of a partial item are the part that is done.
            self.checkpoint.completed.append(text)
            text = headline(text)
        if item.state and meaning in ("progress", "progress_table"):
            self._steps.append(state == "done")
        if state == "done" and text.startswith("⚠"):
            self.checkpoint.risks.append(text)
            return
        if state == "done":
            self._ticked |= meaning == "remaining"
            self.checkpoint.completed.append(text)
            self.add_reports(text)
            return
        needs_person = meaning == "needs_person" or _PERSON.search(headline(text)[:_LONGEST_HEADLINE])
        task = Task(text=for_person(text) if needs_person else text, state=state)
        # The file's own list comes first, so that its numbers are those of `continue --item`.
        (self._also_remaining if meaning == "progress" else self.checkpoint.remaining).append(task)

    def _without_odd_sub_items(self, text: str, *, done: bool) -> str:
        """A ticked step of an open task is completed, and an unticked step of a finished one remains."""
        title, _, below = text.partition("\n")
        if not below or (done and "[ ]" not in below):
            return text
        kept: list[str] = []
        for block in parse_blocks([line[2:] for line in below.split("\n")]):
            state, words = split_state(block.text) if block.kind == "item" else (None, "")
            step = in_group(with_sub_items(words, block.below), title[:80])
            if state == "done" and not done and (starts_with_mark(block.text) or _CROSSED_OFF.search(block.text)):
                self.checkpoint.completed.append(step)
            elif done and state and state != "done" and block.text.startswith("["):
                self._also_remaining.append(Task(text=step, state=state))
            else:
                kept += block.lines
        return with_sub_items(title, kept)

    def _add_warning(self, meaning: str, item: Item) -> None:
        line = headline(item.text)[:_LONGEST_HEADLINE]
        text = for_person(item.text) if meaning != "risks" and _PERSON.search(line) else item.text
        if item.state == "done" and meaning != "risks" and not line.startswith("CONSTRAINT"):
            self.checkpoint.completed.append(item.text)
        elif _NOT_BLOCKING.search(line) or (meaning == "blockers" and self._nothing_blocks):
            self.checkpoint.risks.append(text)
        elif meaning == "blockers" or _BLOCKING.search(line):
            self.checkpoint.blockers.append(text)
        elif meaning == "constraints" or _STRICT.search(line):
            self._constraints.append(text)
        else:
            (self._issues if meaning == "issues" else self.checkpoint.risks).append(text)


def _sorted_by_words(meaning: str, item: Item) -> str:
    """Some headings cover two lists, and "Now" is at times filled in with what was just done."""
    if meaning == "in_progress" and not item.state and is_account(item.text):
        return "completed"
    if meaning == "learnings":
        return "risks" if list_said(_CLAUSE_END.split(item.text, 1)[0]) == "risks" else "decisions"
    if meaning == "loose_ends":
        is_trouble = list_said(item.text) == "risks" or hints("risks", item.text)
        return "issues" if is_trouble and not item.state and not is_task(item.text) else meaning
    return meaning


def _after_none(text: str) -> str:
    """What follows the word that says "none": `None, but mind the cache` gives `, but mind the cache`."""
    clause = first_clause(headline(text))
    rest = text.partition(clause)[2] if clause else text[len(headline(text)) :]
    return rest.strip("*_.。)） ")
