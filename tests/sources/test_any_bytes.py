"""No bytes crash a reader. The sources are called directly, without the catalog's safety net."""

from contextlib import suppress
from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bearings.catalog.projects import open_project
from bearings.demo.build import build
from bearings.demo.environment import swapped_environment
from bearings.model.checkpoint import Checkpoint
from bearings.model.errors import Unreadable
from bearings.reader.read import read_document
from bearings.sources import registry
from bearings.sources.base import Candidate, NotACheckpoint
from tests.support.clock import NOW

PIECES = st.sampled_from(
    [
        *("\n", "\n", "\n- ", "\n  - ", "\n1. ", "\n## ", "\n### ", "\n---\n", "\n```\n", "\n|-|-|\n", "| ", "**", "`"),
        *(": ", ":", " ", "[ ] ", "[x] ", "✅", "<next_action>", "</next_action>", "<!--", "-->", "(", ")", "—", "\\"),
        *("{", "}", "[", "]", '"', ",", "&a ", "*a", "null", "-1", "1e999", "²", "9" * 30, "9999-12-31", "2026-02-30"),
        *("Blockers", "Next", "Done", "Tests", "Files", "Status", "Branch", "Date", "Goal", "None", "无", "\0", "\x1b"),
    ]
)
MARKUP = st.lists(PIECES, max_size=30).map("".join)
EDITS = st.lists(
    st.tuples(st.integers(0, 10_000), st.sampled_from([0, 1, 10, 100, 10_000]), st.binary() | MARKUP.map(str.encode)),
    min_size=1,
    max_size=4,
)


@pytest.fixture(scope="module")
def demo_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("demo").resolve(), []


@pytest.fixture
def project(demo_folder, now):
    """The demo has files of every source. It is built once, by the first test, inside that test's scratch home."""
    folder, built = demo_folder
    if not built:
        built.append(build(folder, NOW))
    with swapped_environment(built[0].env):
        yield open_project(built[0].project)


def edited(content, edits):
    for position, length, new in edits:
        start = position % (len(content) + 1)
        content = content[:start] + new + content[start + length :]
    return content


@pytest.mark.parametrize("name", registry.NAMES)
def test_no_edit_to_a_file_crashes_its_source(name, project, demo_folder):
    source = registry.source(name)
    places = list(source.places(project))
    files = sorted(path for path in demo_folder[0].rglob("*") if any(place.holds(str(path)) for place in places))
    files = [path for path in files if path.is_file()]
    assert files

    @given(st.sampled_from(files), EDITS)
    def check(path, edits):
        original = path.read_bytes()
        path.write_bytes(edited(original, edits))
        try:
            for found in source.find(project):
                if isinstance(found, Candidate):
                    read(source, found, project)
        finally:
            path.write_bytes(original)

    check()


def read(source, candidate, project):
    with suppress(Unreadable, NotACheckpoint):
        content = source.read(candidate, project)
        values = {field.name: getattr(content, field.name) for field in fields(content)}
        assert repr(source.complete(Checkpoint(**values, path=candidate.path), project, NOW)).encode()


@pytest.mark.parametrize("name", ["a.md", "a.yaml", "a.json"])
@given(st.lists(MARKUP, max_size=20).map("".join))
def test_no_markup_crashes_the_outline_reader(name, text):
    with suppress(Unreadable):
        assert all(item.text for item in read_document(text, name).items)
