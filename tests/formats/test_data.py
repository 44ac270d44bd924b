import json
from contextlib import suppress

import pytest

from bearings.formats.data import load_data, load_json
from bearings.formats.tree import Malformed, as_int, as_list, as_text, dig
from bearings.model.errors import Unreadable


def test_numbers_and_booleans_stay_as_written():
    assert load_json('{"a": 2.10, "b": true, "c": null}', "a.json") == ({"a": "2.10", "b": "true", "c": None}, None)


@pytest.mark.parametrize(
    "text", ['{"a": ["x//y",], // a remark\n}', '```json\n{"a": ["x//y"]}\n```\n', "a:\n  - x//y\n"]
)
def test_comments_trailing_commas_a_fence_and_yaml_lose_nothing(text):
    assert load_data(text, "a") == ({"a": ["x//y"]}, None)


def test_a_truncated_file_keeps_its_whole_values_and_names_the_loss():
    tree, lost = load_json('{"goal": "Export",\n"work": {"next": ["Quote", "Rou', "a.json")
    assert tree == {"goal": "Export", "work": {"next": ["Quote"]}}
    assert lost == "everything from line 2 on, starting in `work.next`"


def test_wherever_it_is_cut_no_value_is_passed_off_as_whole():
    whole = {"goal": 'Say "hi"', "count": "120", "next": "Round, then {print}"}
    text = json.dumps(whole).replace('"120"', "120")
    salvaged = []
    for end in range(len(text)):
        with suppress(Malformed):
            salvaged.append(load_json(text[:end], "a.json"))
    assert salvaged[-1].tree == whole
    assert all(lost and tree.items() <= whole.items() for tree, lost in salvaged)


def test_text_that_is_no_json_is_refused_with_its_line():
    with pytest.raises(Malformed, match=r"a\.json: line 2: not valid JSON"):
        load_json("\n<html>", "a.json")


def test_the_limit_is_64_levels():
    assert load_json("[" * 64 + "]" * 64, "a.json").lost is None
    for depth in (65, 100_000):
        with pytest.raises(Unreadable, match="limit of 64 levels"):
            load_json("[" * depth + "]" * depth, "a.json")


def test_half_a_surrogate_pair_becomes_printable():
    assert load_json('["a\\ud83d"]', "a.json").tree == ["a\ufffd"]


def test_a_value_of_the_wrong_type_becomes_what_its_field_needs():
    tree = {"wave": {"number": "03 of 5", "agents": ["a", None, {"role": "b"}]}, "note": ""}
    assert as_int(dig(tree, "note", "wave.number.deeper", "wave.number")) == 3
    assert as_text(dig(tree, "wave.agents")) == "a; role: b"
    assert (as_int(tree), as_list("a"), as_list(None)) == (None, ["a"], [])
