import pytest

from tests.support.foxctl import Stores


@pytest.fixture
def stores(home):
    return Stores(home)
