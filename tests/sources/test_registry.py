import subprocess
import sys

import pytest

from bearings.sources.registry import NAMES, source

LOOKING = """
import sys
from bearings.repo.project import locate
from bearings.sources.registry import source
found, project = source(sys.argv[1]), locate(sys.argv[2])
assert list(found.places(project)) and not list(found.find(project)) and not found.by_id("an-id", project)
print(*sys.modules)
"""


@pytest.mark.parametrize("name", NAMES)
def test_a_source_goes_by_its_modules_name(name):
    assert source(name).name == name


@pytest.mark.parametrize("name", NAMES)
def test_a_source_that_is_absent_loads_no_reader(name, repo):
    done = subprocess.run([sys.executable, "-c", LOOKING, name, repo.root], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert {"pydantic", "git", "yaml", "sqlite3", "dateutil", "bearings.reader"} & set(done.stdout.split()) == set()
