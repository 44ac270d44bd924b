"""Front matter, YAML and JSON, with each key read as a heading would be."""

from datetime import datetime
from operator import itemgetter

from bearings.formats.blocks import parse_blocks
from bearings.formats.dates import parse_time
from bearings.formats.tree import Tree, as_list, as_text
from bearings.reader.captions import with_code_attached
from bearings.reader.fields import Fields
from bearings.reader.items import block_of, has_headline
from bearings.reader.lists import CHECKS, FILES, LISTS, WARNINGS, WORK, Lists
from bearings.reader.marks import says_none
from bearings.reader.words import cued, name_of, named

_LONGEST_DETAIL = 120


def read_keys(tree: dict[str, Tree], fields: Fields, lists: Lists, title: str | None) -> None:
    """Short values under unknown keys are kept as a section called `title`, if one is given."""
    details: list[str] = []
    # Outer keys first: the `status` of a nested object is not the checkpoint's.
    for key, value in sorted(tree.items(), key=lambda pair: isinstance(pair[1], dict)):
        meaning = named(key) or _cued_key(key, value)
        if meaning == "ignored":
            continue
        if meaning == "summary" and isinstance(value, str):
            lists.add_reports(value)
        if name_of(key).startswith(("template", "example")):
            _keep(key, value, fields)
        elif meaning not in LISTS and (sessions := _sessions(value)):
            read_keys(sessions[0], fields, lists, title)
            _keep(f"earlier {key}", list(sessions[1:]), fields)
        elif meaning in LISTS and not _is_position(meaning, key, value):
            _read_list(meaning, key, value, lists)
        elif isinstance(value, dict):
            read_keys(value, fields, lists, title and _spoken(key))
        elif fields.offer_key(meaning, key, value) or not (text := as_text(value)):
            continue
        elif isinstance(value, list):
            _keep(key, value, fields)
        elif len(text) > _LONGEST_DETAIL or meaning == "notes":
            fields.keep(_spoken(key), text)
        else:
            details.append(f"- {_spoken(key)}: {text}")
    if title:
        fields.keep(title, "\n".join(details))


def _keep(key: str, value: Tree, fields: Fields) -> None:
    fields.keep(_spoken(key), "\n".join(line for entry in as_list(value) for line in block_of(entry).lines))


def _sessions(value: Tree) -> list[dict[str, Tree]]:
    """The entries of a log in which each session has a date and lists of its own, the newest first."""
    dated: list[tuple[datetime, dict[str, Tree]]] = []
    for entry in value if isinstance(value, list) else ():
        if not isinstance(entry, dict):
            return []
        meant = {named(key): inner for key, inner in entry.items()}
        has_work = any(isinstance(meant.get(meaning), list) for meaning in WORK)
        if not has_work or not (moment := parse_time(as_text(meant.get("saved_at")))):
            return []
        dated.append((moment.at, entry))
    return [entry for _, entry in sorted(dated, key=itemgetter(0), reverse=True)]


def _cued_key(key: str, value: Tree) -> str | None:
    """`next_page: 4` is a setting, and `biggest_risk: The feed is late` a risk."""
    meaning = cued(key)
    if not isinstance(value, str):
        return meaning
    return meaning if meaning in WARNINGS | {"remaining", "decisions"} and value.count(" ") > 2 else None


def _is_position(meaning: str, key: str, value: Tree) -> bool:
    """`progress: 40%` and `next_phase: 17` say where the work stands; they list none."""
    if meaning == "progress":
        return not isinstance(value, list)
    return name_of(key) in ("next phase", "next plan") and isinstance(value, str) and value[:1].isdigit()


def _read_list(meaning: str, key: str, value: Tree, lists: Lists) -> None:
    lists.open(meaning)
    if isinstance(value, dict) and not has_headline(value):
        for name, entry in value.items():
            _read_member(meaning, name, entry, lists)
    elif isinstance(value, str) and "\n" in value.strip():
        for block in with_code_attached(parse_blocks(value.split("\n"))):
            lists.add_block(meaning, block)
    elif isinstance(value, str) and meaning in CHECKS:
        lists.add_block(meaning, block_of(value if says_none(value) else {_spoken(key): value}))
    else:
        for entry in as_list(value):
            _read_entry(meaning, entry, lists)


def _read_member(meaning: str, name: str, value: Tree, lists: Lists) -> None:
    """`files: {created: […]}` groups a list; `decisions: {cents: exact}` names its items."""
    if isinstance(value, list):
        inner = named(name) if meaning not in FILES else None
        _read_list(inner if inner and inner in LISTS else meaning, name, value, lists)
    elif value and meaning in FILES:
        _read_entry(meaning, name if "." in name else value, lists)
    elif value:
        lists.add_block(meaning, block_of({_spoken(name): value}))


def _read_entry(meaning: str, entry: Tree, lists: Lists) -> None:
    if isinstance(entry, list):
        for inner in entry:
            _read_entry(meaning, inner, lists)
        return
    if meaning in FILES and isinstance(entry, str) and not says_none(entry):
        lists.add_path(meaning, entry)
        return
    lists.add_block(meaning, block_of(entry))
    for path in as_list(entry.get("files")) if isinstance(entry, dict) else ():
        _read_entry("files", path, lists)


def _spoken(key: str) -> str:
    words = key.replace("_", " ")
    return words[:1].upper() + words[1:]
