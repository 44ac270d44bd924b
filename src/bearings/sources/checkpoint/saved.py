"""The exact reading of a checkpoint that Bearings saved, for as long as its content hash holds."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from bearings.model.display import headline
from bearings.model.legacy import Checkpoint
from bearings.sources.checkpoint import layout
from bearings.sources.checkpoint.layout import NONE, NOT_RECORDED
from bearings.sources.checkpoint.spelling import read_block, read_cell, read_code, read_line, read_scalar

_FrontMatter = dict[str, list[str]]
"""Each key's values. A scalar is one value, and `none` is no value."""

_FRONT_MATTER = re.compile(r"^---[ \t]*\n(.*?\n)---[ \t]*$", re.DOTALL | re.MULTILINE)
_PROGRESS = re.compile(r"(-?\d+)/(-?\d+) (.*)", re.DOTALL)
_FILE_HASH = re.compile(rf"(?:([0-9a-f]{{64}})|{layout.DELETED}) (.+)", re.DOTALL)
_ROLE = re.compile(r" <!-- (\w+) -->$")
_LISTS = {
    "completed": "Progress State",
    "decisions": "Decisions Made",
    "validation": "Validation State",
    "remaining": "Remaining Work",
    "blockers": "Blockers",
    "risks": "Handoff Risks",
}


def read_saved(text: str, otherwise: Callable[[], Checkpoint]) -> Checkpoint:
    """`otherwise` reads any other file, and one of ours once it has been edited or a later release has written it."""
    front, body = _opened(text)
    if not front:
        return otherwise()
    if front["schema"] == [layout.SCHEMA] and front[layout.HASH_KEY] == [layout.content_hash(text)]:
        with suppress(ValueError, LookupError):  # The hash shows no edit, but anyone can compute one.
            return _placed(_exactly(front, body), front)
    edited = otherwise()
    for task in edited.remaining:
        task.text = _unmarked(task.text, task.state)
    return _placed(edited, front)


def _opened(text: str) -> tuple[_FrontMatter, str]:
    """The front matter and the body, if the file is ours."""
    block = _FRONT_MATTER.search(text) if f"\n{layout.HASH_KEY}: " in text else None
    front = _front_matter(block[1]) if block else {}
    return (front, text[block.end() :]) if block and {layout.HASH_KEY, "schema"} <= front.keys() else ({}, "")


def _front_matter(block: str) -> _FrontMatter:
    front: _FrontMatter = {}
    values: list[str] = []
    for line in block.split("\n"):
        if line.lstrip().startswith("- "):
            value = line.lstrip()[2:]
        else:
            key, _, value = line.partition(":")
            values = front[key] = []
        if (value := value.strip(" ")) not in ("", NONE, "[]"):
            with suppress(ValueError):
                values.append(read_scalar(value))
    return front


def _one(front: _FrontMatter, key: str) -> str | None:
    return next(iter(front.get(key, ())), None)


def _placed(checkpoint: Checkpoint, front: _FrontMatter) -> Checkpoint:
    """What makes its drift exact outlives an edit to its text."""
    checkpoint.title = checkpoint.title or _one(front, "title") or ""
    for key in ("commit", "worktree", "working_dir"):
        setattr(checkpoint, key, _one(front, key))
    hashes = filter(None, map(_FILE_HASH.fullmatch, front.get("file_hashes", ())))
    checkpoint.file_hashes = {found[2]: found[1] or "" for found in hashes}
    checkpoint.uncommitted = front.get("files_modified", [])
    checkpoint.files = list(dict.fromkeys([*checkpoint.files, *checkpoint.uncommitted]))
    return checkpoint


def _exactly(front: _FrontMatter, body: str) -> Checkpoint:
    sections = {title: "" if text == NOT_RECORDED else text for title, text in _split(body[:-1], "##")[1]}
    objective = _labelled(sections["Current Objective"])
    progress = _PROGRESS.fullmatch(_one(front, "progress") or "")
    fields: dict[str, Any] = {
        **{key: _one(front, key) for key in ("status", "branch", "next_command")},
        "saved_at": datetime.fromisoformat(front["timestamp"][0]),
        "progress": progress and {"done": progress[1], "total": progress[2], "label": progress[3]},
        "summary": read_block(sections["Summary"]) or None,
        **_fields(objective, layout.OBJECTIVE_LABELS),
        **_fields(_labelled(sections["Next Command"]), layout.COMMAND_LABELS),
        "facts": {read_line(label): text for label, text in objective.items() if label not in layout.OBJECTIVE_LABELS},
        "completed": [read_cell(row[0]) for row in _rows(sections["Progress State"])],
        "decisions": list(map(read_line, _items(sections["Decisions Made"]))),
        "validation": list(map(_check, _rows(sections["Validation State"]))),
        "remaining": list(map(_task, _items(sections["Remaining Work"]))),
        "blockers": [read_cell(row[0]) for row in _rows(sections["Blockers"]) if row[0] != NONE],
        "risks": list(map(read_line, _items(sections["Handoff Risks"]))),
        "says_none": {name for name, title in _LISTS.items() if sections[title]},
    }
    _add_notes(fields, sections[layout.NOTES])
    return Checkpoint.model_validate(fields)


def _split(text: str, marks: str) -> tuple[str, list[tuple[str, str]]]:
    """What stands before the first heading of one level, and each such heading's title and text."""
    lead, *parts = f"\n\n{text}".split(f"\n\n{marks} ")
    return lead[2:], [(title, rest[1:]) for title, _, rest in (part.partition("\n") for part in parts)]


def _items(text: str) -> list[str]:
    return f"\n{text}".split("\n- ")[1:]


def _labelled(text: str) -> dict[str, str]:
    return {label: read_line(value) for label, _, value in (item.partition(": ") for item in _items(text))}


def _fields(values: Mapping[str, str], labels: Mapping[str, str]) -> dict[str, str | None]:
    return {field: values.get(label) for label, field in labels.items()}


def _rows(table: str) -> list[list[str]]:
    return [row[2:-2].split(" | ") for row in table.split("\n")[2:]]


def _check(row: list[str]) -> dict[str, str | None]:
    check, command, result, detail = row
    return {
        "check": read_cell(check),
        "command": read_cell(read_code(command)) or None,
        "result": result,
        "detail": read_cell(detail) or None,
    }


def _task(item: str) -> dict[str, str]:
    text = item.removeprefix("[ ] ")
    state = next((state for state, mark in layout.STATE_MARKS.items() if headline(text).endswith(mark)), "open")
    return {"text": read_line(_unmarked(text, state)), "state": state}


def _unmarked(text: str, state: str) -> str:
    first, newline, rest = text.partition("\n")
    return first.removesuffix(layout.STATE_MARKS.get(state, "")) + newline + rest


def _add_notes(fields: dict[str, Any], notes: str) -> None:
    lead, parts = _split(notes, "###")
    sections = fields["sections"] = [{"title": layout.NOTES, "text": read_block(lead)}] if lead else []
    for title, text in parts:
        if field := layout.FILE_LISTS.get(title):
            fields[field] = [read_line(read_code(path)) for path in _items(text)]
            fields["says_none"] |= {field} & {"files"}
        else:
            role = found[1] if (found := _ROLE.search(title)) else "other"
            sections.append({"title": read_line(_ROLE.sub("", title)), "text": read_block(text), "role": role})
