"""The exact reading of a checkpoint that Bearings saved, for as long as its content hash holds."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from bearings.model.checkpoint import Carried, Content, Extra, Location, Overview, Progress, References, Role, Saved
from bearings.model.display import headline, squash
from bearings.model.item import Check, Item, Result, Section, State, keys_of, parse_item
from bearings.sources.checkpoint import layout
from bearings.sources.checkpoint.layout import NONE, NOT_RECORDED
from bearings.sources.checkpoint.spelling import read_block, read_cell, read_code, read_line, read_scalar

_FrontMatter = dict[str, list[str]]
"""Each key's values. A scalar is one value, and `none` is no value."""

_FRONT_MATTER = re.compile(r"^---[ \t]*\n(.*?\n)---[ \t]*$", re.DOTALL | re.MULTILINE)
_PROGRESS = re.compile(r"(-?\d+)/(-?\d+) (.*)", re.DOTALL)
_FILE_HASH = re.compile(rf"(?:([0-9a-f]{{64}})|{layout.DELETED}) (.+)", re.DOTALL)
_ROLE = re.compile(r" <!-- (\w+) -->$")


class _Part(NamedTuple):
    title: str
    text: str
    line: int
    """The first line of its text, two below its heading."""


def read_saved(text: str, otherwise: Callable[[], Content]) -> Content:
    """`otherwise` reads any other file, and one of ours once it has been edited or a later release has written it."""
    block = _FRONT_MATTER.search(text) if f"\n{layout.HASH_KEY}: " in text else None
    front = _front_matter(block[1]) if block else {}
    if not {layout.HASH_KEY, "schema"} <= front.keys():
        return otherwise()
    if front["schema"] == [layout.SCHEMA] and front[layout.HASH_KEY] == [layout.content_hash(text)]:
        with suppress(ValueError, LookupError):  # The hash shows no edit, but anyone can compute one.
            return _with_git_facts(_with_carried(_exactly(front, text), front), front)
    edited = otherwise()
    items = (replace(item, text=item.text.removesuffix(layout.STATE_MARKS[item.state])) for item in edited.items)
    keys = set(map(squash, front))
    extras = tuple(extra for extra in edited.extras if squash(extra.title) not in keys)
    return _with_git_facts(_with_carried(replace(edited, items=tuple(items), extras=extras), front), front)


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


def _with_git_facts(content: Content, front: _FrontMatter) -> Content:
    """What makes its drift exact outlives an edit to its text."""
    hashes = filter(None, map(_FILE_HASH.fullmatch, front.get("file_hashes", ())))
    uncommitted = tuple(front.get("files_modified", ()))
    place = {key: _one(front, key) for key in ("commit", "worktree", "working_dir")}
    return replace(
        content,
        title=content.title or _one(front, "title") or "",
        location=replace(content.location, exact=bool(place["commit"]), **place),
        references=replace(
            content.references,
            files=tuple(dict.fromkeys(content.references.files + uncommitted)),
            uncommitted=uncommitted,
            hashes={found[2]: found[1] or "" for found in hashes},
        ),
    )


def _with_carried(content: Content, front: _FrontMatter) -> Content:
    if not (path := _one(front, "carried_from")):
        return content
    at = None
    with suppress(ValueError):
        at = datetime.fromisoformat(_one(front, "carried_at") or "").astimezone()
    groups = {key: group for key, _, group in (each.partition(" ") for each in front.get("item_groups", ()))}
    inferred, items = set(front.get("inferred_items", ())), content.items_in(*Section)
    return replace(
        content,
        items=tuple(
            replace(item, group=groups.get(key, item.group), inferred=item.inferred or key in inferred)
            for key, item in zip(keys_of(items), items, strict=True)
        ),
        references=replace(content.references, declared=tuple(front.get("declared_files", ()))),
        carried=Carried(path, _one(front, "carried_commit"), at, frozenset(front.get("new_items", ()))),
    )


def _exactly(front: _FrontMatter, text: str) -> Content:
    parts = {part.title: part for part in _split(text[:-1], "##", 1)[1:]}
    parts |= {title: part._replace(text="") for title, part in parts.items() if part.text == NOT_RECORDED}
    objective, command = _labelled(parts["Current Objective"]), _labelled(parts["Next Command"])
    progress = _PROGRESS.fullmatch(_one(front, "progress") or "")
    lead, *notes = _split(parts[layout.NOTES].text, "###", parts[layout.NOTES].line)
    paths = {part.title: _paths(part) for part in notes if part.title in layout.FILE_LISTS}
    extras = [lead._replace(title=layout.NOTES)] if lead.text else []
    return Content(
        saved=Saved(datetime.fromisoformat(front["timestamp"][0])),
        location=Location(branch=_one(front, "branch")),
        overview=Overview(
            status=_one(front, "status"),
            objective=objective.pop(layout.GOAL, None),
            summary=read_block(parts["Summary"].text) or None,
            next_action=objective.pop(layout.NEXT_ACTION, None),
            next_command=_one(front, "next_command"),
            next_command_reason=command.get(layout.REASON),
            next_command_preconditions=command.get(layout.PRECONDITIONS),
            progress=Progress(int(progress[1]), int(progress[2]), progress[3]) if progress else None,
        ),
        items=tuple(item for section in Section for item in _items(section, parts[layout.TITLES[section]])),
        recorded=frozenset(section for section, title in layout.TITLES.items() if parts[title].text),
        references=References(
            files=paths.get(layout.FILES, ()), reading=paths.get(layout.READING, ()), recorded=layout.FILES in paths
        ),
        facts={read_line(label): value for label, value in objective.items()},
        extras=tuple(map(_extra, extras + [part for part in notes if part.title not in paths])),
    )


def _split(text: str, marks: str, line: int) -> list[_Part]:
    """What stands before the first heading of one level, then each such heading. `text` starts at `line`."""
    lead, *pieces = f"\n\n{text}".split(f"\n\n{marks} ")
    parts = [_Part("", lead[2:], line)]
    line += lead.count("\n")
    for piece in pieces:
        title, _, rest = piece.partition("\n")
        parts.append(_Part(title, rest[1:], line + 2))
        line += piece.count("\n") + 2
    return parts


def _bullets(part: _Part) -> Iterator[tuple[int, str]]:
    line = part.line
    for text in f"\n{part.text}".split("\n- ")[1:]:
        yield line, text
        line += text.count("\n") + 1


def _rows(part: _Part) -> Iterator[tuple[int, list[str]]]:
    return enumerate((row[2:-2].split(" | ") for row in part.text.split("\n")[2:]), part.line + 2)


def _labelled(part: _Part) -> dict[str, str]:
    return {label: read_line(value) for label, _, value in (text.partition(": ") for _, text in _bullets(part))}


def _paths(part: _Part) -> tuple[str, ...]:
    return tuple(read_line(read_code(path)) for _, path in _bullets(part))


def _items(section: Section, part: _Part) -> Iterator[Item]:
    match section:
        case Section.REMAINING:
            yield from (_task(text.removeprefix("[ ] "), line) for line, text in _bullets(part))
        case Section.VALIDATION:
            for line, (name, command, result, detail) in _rows(part):
                check = Check(Result(result), read_cell(detail) or None, read_cell(read_code(command)) or None)
                yield parse_item(section, read_cell(name), check=check, line=line)
        case Section.COMPLETED | Section.BLOCKERS:
            rows = ((line, row[0]) for line, row in _rows(part) if (section, row[0]) != (Section.BLOCKERS, NONE))
            yield from (parse_item(section, read_cell(cell), line=line) for line, cell in rows)
        case _:
            yield from (parse_item(section, read_line(text), line=line) for line, text in _bullets(part))


def _task(text: str, line: int) -> Item:
    first = headline(text)
    state = next((state for state, mark in layout.STATE_MARKS.items() if mark and first.endswith(mark)), State.OPEN)
    unmarked = first.removesuffix(layout.STATE_MARKS[state]) + text[len(first) :]
    return parse_item(Section.REMAINING, read_line(unmarked), state=state, line=line)


def _extra(part: _Part) -> Extra:
    role = Role(found[1]) if (found := _ROLE.search(part.title)) else Role.OTHER
    return Extra(read_line(_ROLE.sub("", part.title)), read_block(part.text), role, line=part.line - 2)
