from dataclasses import replace

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bearings.formats.text import decode
from bearings.model.checkpoint import Extra, Progress
from bearings.model.item import Check, Item, Section
from bearings.sources.checkpoint.layout import content_hash
from bearings.sources.checkpoint.saved import read_saved
from bearings.sources.checkpoint.writing import GitSummary, to_markdown
from tests.support.building import checkpoint as build
from tests.support.clock import NOW

# Whatever means something to Markdown, to YAML or to the layout, to be mixed with any other character.
TRAPS = [
    *("\n", "\n\n", "\n  ", "\n- ", "\n  - ", "\r", "\r\n", " ", "\t", "\0", "\x1b[2J", "\x85", "\u2028"),
    *("#", "## ", "### ", "\n## Blockers\n", "\n\n### Files\n\n", "---", "\n---\n", "```", "\n```\n", "~~~", "`", "\\"),
    *("|", " | ", "\\|", "<br>", "&#10;", "&#", "&", "<!-- plan -->", "[ ] ", "[x] ", ": ", " #", '"', "'", "[]", "- "),
    *("none", "None", "_Not recorded._", " (blocked)", " (in progress)", "Goal", "Notes", "Files", "deleted", "02.10"),
    *("content_hash: ", "true", "\ufeff", "\udc80", "日本語", "😀", "a"),
]  # fmt: skip
TEXT = st.lists(st.sampled_from(TRAPS) | st.text(min_size=1, max_size=3), min_size=1, max_size=5).map("".join)
MAYBE = st.none() | TEXT
TEXTS = st.lists(TEXT, max_size=3, unique=True)
SCALARS = "status branch objective summary next_action next_command next_command_reason next_command_preconditions"
LINE = TEXT.map(lambda text: text.replace("\n", " "))
CHECKS = st.builds(Check, result=..., detail=MAYBE, command=MAYBE)
ONLY_IN = {"remaining": {"state": ...}, "validation": {"check": CHECKS}}


def items(section):
    below = st.lists(LINE, max_size=2).map(tuple)
    own = ONLY_IN.get(section, {})
    return st.lists(st.builds(Item, st.just(section), LINE, below, needs_person=..., **own), max_size=3)


CHECKPOINTS = st.builds(
    build,
    title=TEXT,
    at=st.just(NOW),
    **dict.fromkeys([*SCALARS.split(), "worktree", "working_dir"], MAYBE),
    **dict.fromkeys(["files", "reading"], TEXTS),
    recorded=st.frozensets(st.sampled_from(Section)),
    facts=st.dictionaries(TEXT, TEXT, max_size=2),
    hashes=st.dictionaries(TEXT, st.sampled_from(["", "0" * 64]), max_size=2),
    progress=st.none() | st.builds(Progress, done=st.integers(), total=st.integers(), label=TEXT),
    **{section: items(section) for section in Section},
    extras=st.lists(st.builds(Extra, title=TEXT, text=TEXT | st.just(""), role=...), max_size=3),
)


def written(checkpoint):
    return decode(to_markdown(checkpoint, GitSummary("clean"), NOW).encode()).text


def edited():
    return build(summary="read tolerantly")


@settings(max_examples=200)
@given(CHECKPOINTS)
def test_what_is_saved_reads_back_the_same(checkpoint):
    read = read_saved(written(checkpoint), edited)
    assert said(read) == said(checkpoint)
    assert list(map(read.records, Section)) == list(map(checkpoint.records, Section))


def said(content):
    items, extras = ([replace(each, line=None) for each in listed] for listed in (content.items, content.extras))
    references = replace(content.references, recorded=False)
    return content.title, content.saved, content.location, content.overview, content.facts, references, items, extras


def test_each_item_and_extra_section_knows_its_line():
    sections = {section: [f"First of {section}\n  - below", f"Second of {section}"] for section in Section}
    text = written(build(title="T", summary="a\n\nb", extras=[Extra("Notes", "x\ny"), Extra("Plan", "z")], **sections))
    read, lines = read_saved(text, edited), ["", *text.split("\n")]
    assert len(read.items) == 12 and all(item.text in lines[item.line] for item in read.items)
    assert [lines[extra.line] for extra in read.extras] == ["## Notes", "### Plan"]


@given(CHECKPOINTS)
def test_any_text_leaves_the_file_free_of_control_characters_and_its_front_matter_valid_yaml(checkpoint):
    text = written(checkpoint)
    front = yaml.safe_load(text.split("\n---\n")[0])
    assert (front["title"], front["current_objective"]) == (checkpoint.title, checkpoint.overview.objective or "none")
    assert not set(text) & set("\0\r\x1b\x85\u2028")


def test_headings_and_open_fences_in_the_text_add_no_section_and_hide_none():
    text = written(build(title="T", summary="## Risks\n```sh\nnever closed", risks=[Item(Section.RISKS, "a\n## b")]))
    tokens = MarkdownIt().parse(text.split("\n---\n")[1])
    assert [token.tag for token in tokens if token.type == "heading_open"] == ["h1", *["h2"] * 11]


def test_ordinary_text_is_written_as_it_is():
    summary = "Use `a | b` & <T> for **C#**.\n\n```sh\n# a comment\nmake\n```\n\n- 日本語"
    item = "Fix `a_b.py:3` (see #12)\n  - then C:\\temp"
    text = written(build(title="T", summary=summary, decisions=[item], remaining=[item]))
    assert f"\n{summary}\n" in text and f"\n- {item}\n" in text and f"\n- [ ] {item}\n" in text


def test_after_an_edit_the_tolerant_reading_keeps_what_makes_drift_exact():
    saved = build(title="T", commit="0123456", worktree="/a b", uncommitted=["x #1"], hashes={"x #1": ""})
    read = read_saved(written(saved) + "More\n", edited)
    assert (read.overview.summary, read.title, read.location.commit, read.location.worktree) == (
        "read tolerantly",
        "T",
        "0123456",
        "/a b",
    )
    assert (read.references.uncommitted, read.references.hashes) == (("x #1",), {"x #1": ""})


@pytest.mark.parametrize(
    ("old", "new"), [("schema: 1", "schema: 2"), ("## Summary", "## Gone"), ("timestamp: 2", "timestamp: x")]
)
def test_another_layout_under_a_valid_hash_is_read_tolerantly(old, new):
    original = written(build(title="T"))
    text = original.replace(old, new)
    assert (
        read_saved(text.replace(content_hash(original), content_hash(text)), edited).overview.summary
        == "read tolerantly"
    )


@pytest.mark.parametrize("text", ["# Notes\n", "---\ncontent_hash: abc\ncommit: 1\n---\n", "a\ncontent_hash: b"])
def test_another_tools_file_is_left_to_the_tolerant_reader(text):
    assert read_saved(text, edited) == edited()
