"""Front matter, YAML and JSON as topics, with each key read as a heading would be."""

from collections.abc import Iterator
from dataclasses import replace

from bearings.formats.blocks import Block, paragraph, parse_blocks
from bearings.formats.dates import parse_time
from bearings.formats.names import name_of
from bearings.formats.tree import Leaf, Tree, as_list, as_text, line_of
from bearings.reader.headings import Heading
from bearings.reader.meaning import FILES, LISTS, WARNINGS, WORK, Meaning
from bearings.reader.topics import Form, Topic, with_captions
from bearings.reader.words import column_of, cued, named

_LONGEST_DETAIL = 120


def topic_of_keys(keys: dict[str, Tree], title: str = "Details") -> Topic:
    """Its own blocks are the short values under unknown keys."""
    topic = _empty(title, keys, Meaning.DETAILS)
    # Outer keys first: the `status` of a nested object is not the checkpoint's.
    for key, value in sorted(keys.items(), key=lambda pair: isinstance(pair[1], dict)):
        meaning = _meaning_of(key, value)
        if meaning in LISTS or meaning in FILES or meaning in (Meaning.REFERENCE, Meaning.VERIFY, Meaning.LEARNINGS):
            topic.topics.append(_list(key, value, meaning))
        elif meaning == Meaning.IGNORED or not value:
            continue
        elif log := _sessions(key, value):
            topic.topics += log
        elif isinstance(value, dict):
            topic.topics.append(topic_of_keys(value, _spoken(key)))
        elif meaning or isinstance(value, list) or len(value) > _LONGEST_DETAIL:
            topic.topics.append(_list(key, value, meaning))
        else:
            topic.blocks.append(block_of({_spoken(key): value}))
    return topic


def _meaning_of(key: str, value: Tree) -> Meaning | None:
    name, meaning = name_of(key), named(key)
    if name.startswith(("template", "example")):
        return Meaning.REFERENCE
    if not isinstance(value, str):
        return meaning or cued(key)
    # `task: 2`, `context: phase`, `progress: 40%` and `next_phase: 17` say where the work stands, and no more.
    is_word = value.isascii() and (" " not in value or value[0].isdigit())
    if meaning == Meaning.PROGRESS or (is_word and name in ("task", "tasks", "context", "next phase", "next plan")):
        return None
    # `next_page: 4` is a setting, and `biggest_risk: The feed is late` a risk.
    cue = None if meaning or value.count(" ") < 3 else cued(key)
    return meaning or (cue if cue in WARNINGS or cue in (Meaning.REMAINING, Meaning.DECISIONS) else None)


def _empty(key: str, value: Tree, meaning: Meaning | None) -> Topic:
    title = _spoken(key)
    lead = paragraph(title, line_of(value) or 0, is_title=True)
    return Topic(lead, Form.KEY, Heading(meaning, certain=bool(named(key))))


def _list(key: str, value: Tree, meaning: Meaning | None) -> Topic:
    topic = _empty(key, value, meaning)
    if isinstance(value, dict) and meaning == Meaning.REFERENCE:
        topic.blocks += blocks_of(value)
    elif isinstance(value, dict) and not _has_headline(value):
        # `files: {created: […]}` groups a list; `decisions: {cents: exact}` names its items.
        for name, member in value.items():
            if isinstance(member, list):
                topic.topics.append(_list(name, member, named(name) if meaning in LISTS else None))
            elif member:
                is_file = meaning in FILES
                topic.blocks.append(block_of((name if "." in name else member) if is_file else {_spoken(name): member}))
    elif isinstance(value, str) and "\n" in value.strip():
        with_captions(topic, _blocks_in(value))
    elif isinstance(value, str) and meaning == Meaning.VALIDATION:
        topic.blocks.append(block_of({topic.title: value}))
    elif isinstance(value, str):
        topic.blocks += [paragraph(value.strip(), topic.lead.line)] if value.strip() else []
    else:
        entries = list(_flattened(value))
        topic.blocks += map(block_of, entries)
        files = [path for entry in entries if isinstance(entry, dict) for path in as_list(entry.get("files"))]
        topic.topics += [_list("files", files, Meaning.FILES)] if files else []
    return topic


def _blocks_in(text: str) -> list[Block]:
    lines, line = text.split("\n"), line_of(text) or 0
    return parse_blocks(lines, line) if _has_own_lines(text) else [_on_line(each, line) for each in parse_blocks(lines)]


def _has_own_lines(value: Tree) -> bool:
    return isinstance(value, Leaf) and value.has_own_lines


def _on_line(block: Block, line: int) -> Block:
    """A block whose line breaks are escapes, as in JSON, or our own. No line is counted on from its first."""
    return replace(block.holding(block.children), line=line, lines=["\n".join(block.lines)])


def _flattened(value: Tree) -> Iterator[Tree]:
    for entry in as_list(value):
        yield from _flattened(entry) if isinstance(entry, list) else [entry]


def _sessions(key: str, value: Tree) -> list[Topic]:
    """A log in which each session has a date and lists of its own, as the newest session and the rest."""
    dated = []
    for entry in value if isinstance(value, list) else ():
        meant = {named(name): inner for name, inner in entry.items()} if isinstance(entry, dict) else {}
        moment = parse_time(as_text(meant.get(Meaning.SAVED_AT)))
        if not (isinstance(entry, dict) and moment and any(isinstance(meant.get(work), list) for work in WORK)):
            return []
        dated.append((moment.at, entry))
    newest, *rest = [entry for _, entry in sorted(dated, key=lambda pair: pair[0], reverse=True)] or [{}]
    return [topic_of_keys(newest), _list(f"earlier {key}", list(rest), Meaning.REFERENCE)] if newest else []


def block_of(entry: Tree) -> Block:
    """One entry of a list, as the block that Markdown would have for it. No key is lost."""
    line = line_of(entry) or 0
    if isinstance(entry, dict) and len(entry) == 1 and _has_headline(entry):
        entry = next(iter(entry.values()))
    if not isinstance(entry, dict) or len(entry) == 1:
        first, *rest = (as_text(entry) or "").split("\n")
        block = Block("item", first, [f"- {first}", *(f"  {text}" for text in rest)], line, rest)
        return block if not rest or _has_own_lines(entry) else _on_line(replace(block, line=0), line)
    cells = {key.replace("_", " "): " ".join((as_text(value) or "").split()) for key, value in entry.items()}
    whole = "; ".join(f"{key}: {cell}" for key, cell in cells.items() if cell)
    if lead := next((key for key, cell in cells.items() if cell and column_of(key) == "headline"), None):
        return Block("row", cells[lead], [f"- {whole}"], line, cells={lead: cells[lead], **cells})
    states = {key: cell for key, cell in cells.items() if column_of(key) == "state"}
    return Block("row", whole, [f"- {whole}"], line, cells={"": whole} | states)


def blocks_of(tree: Tree) -> list[Block]:
    """Any value as the blocks of one list."""
    if isinstance(tree, dict) and not _has_headline(tree):
        return [block_of({key: value}) for key, value in tree.items()]
    return list(map(block_of, as_list(tree)))


def _has_headline(entry: dict[str, Tree]) -> bool:
    """Whether the object is one item, such as `{"name": …, "status": …}`, rather than several by their names."""
    return any(column_of(key) == "headline" for key in entry)


def _spoken(key: str) -> str:
    words = key.replace("_", " ")
    return words[:1].upper() + words[1:]
