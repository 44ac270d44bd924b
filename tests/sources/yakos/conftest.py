import pytest

from tests.support.yakos import Control


@pytest.fixture
def control(home, repo):
    return Control(home, repo.root)
