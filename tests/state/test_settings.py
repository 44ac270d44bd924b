import pytest

from bearings.model.errors import Unreadable
from bearings.state import settings
from tests.support.repo import write


def test_a_misspelt_key_is_named(tmp_path):
    with pytest.raises(Unreadable, match="Did you mean `handoffs`"):
        settings.strings(write(tmp_path / "a.toml", 'handoff = ["notes/"]'), "handoffs")


def test_a_key_of_a_later_release_is_passed_over(tmp_path):
    assert settings.strings(write(tmp_path / "a.toml", 'colour = "red"'), "handoffs") == []
