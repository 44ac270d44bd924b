import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from bearings.formats.yaml_text import load_yaml
from bearings.model.errors import Unreadable


def load(text):
    tree, lost = load_yaml(text, "a.yaml")
    assert lost is None
    return tree


@pytest.mark.parametrize(
    "value",
    ["fix: retry #12", "02.10", "0123456", "no", "1e3", "2026-06-09T16:20:00+0200", '"Soon" is no date', "@dev"],
)
def test_a_value_is_read_as_written(value):
    assert load(f"goal: {value}") == {"goal": value}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a: x # a remark", "x"),
        ('a: "x # y"', "x # y"),
        ('a: "tab\\there"', "tab\there"),
        ("a: 'it''s'", "it's"),
        ("a: ~", None),
        ("a: [x, y]", ["x", "y"]),
        ("a: [\n  x,\n  'y, z',\n]", ["x", "y, z"]),
        ("a: {b: [01], c: }", {"b": ["01"], "c": None}),
        ("a: |\n  one\n    two", "one\n  two"),
        ("a: >-\n  one\n  two\n\n  three", "one two\nthree"),
        ("a: one\n  two", "one two"),
        ("a:\n- x\n- y", ["x", "y"]),
        ("a:\n  - b: x\n    c: y\n  - - z", [{"b": "x", "c": "y"}, ["z"]]),
        ("a:\n\t- b:\xa0x\n    c: y\n\t\td: z", [{"b": "x", "c": "y", "d": "z"}]),
        ("b: &shared [x]\na: *shared", ["x"]),
        ("a: [never closed", "[never closed"),
    ],
)
def test_the_forms_of_yaml_are_read(text, value):
    assert load(text)["a"] == value


def test_several_documents_are_one_and_the_first_value_wins():
    assert load("---\na: x\n---\na: y\nb: z\n") == {"a": "x", "b": "z"}


def test_a_line_that_is_not_yaml_costs_only_itself():
    tree, lost = load_yaml("a: x\nstray words\nb: y", "a.yaml")
    assert tree == {"a": "x", "b": "y"}
    assert "stray words" in lost


@pytest.mark.parametrize("text", ["a: " + "[" * 70 + "]" * 70, "".join(f"{' ' * level}a:\n" for level in range(70))])
def test_nesting_past_the_limit_is_refused(text):
    with pytest.raises(Unreadable, match=r"a\.yaml.*limit of 64 levels"):
        load(text)


WORDS = st.from_regex(r"[a-m0-9é'\"#\[]{1,8}( [a-m:,]{1,8}){0,15}", fullmatch=True)
KEYS = st.from_regex(r"[a-m_]{1,8}", fullmatch=True)
TREES = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3))


@given(st.dictionaries(KEYS, TREES, min_size=1, max_size=4))
def test_what_a_yaml_library_writes_reads_back(tree):
    assert load(yaml.safe_dump(tree, allow_unicode=True)) == tree
