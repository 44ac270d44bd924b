from types import SimpleNamespace

import pytest

from bearings.catalog.catalog import Catalog
from bearings.resume.assess import Assessor
from bearings.save.write import save
from tests.support.building import checkpoint


@pytest.fixture
def saved(repo, now):
    """Saves a checkpoint in a repository. Calling `.assess()` on the result checks it as things then stand."""

    def saved(where=repo, **fields):
        usual = {
            "title": "Export invoices",
            "objective": "Stream the export",
            "next_action": "Start with the quoting rules",
            "next_command": "make check",
            "remaining": ["Quote line breaks", "Add a header row\n  - in bold"],
        }
        path = save(where.project, checkpoint(**usual | fields), now)
        catalog = Catalog(repo.project)
        row = catalog.open_path(path)
        return SimpleNamespace(path=path, row=row, assess=lambda: Assessor(Catalog(repo.project)).assess(row))

    return saved


@pytest.fixture
def assessor(repo):
    return Assessor(Catalog(repo.project))
