import pytest


@pytest.fixture
def folder(tmp_path):
    """An empty memory folder."""
    (tmp_path / "memory").mkdir()
    return tmp_path / "memory"
