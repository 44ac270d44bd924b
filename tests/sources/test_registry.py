import subprocess
import sys
from importlib import import_module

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


@pytest.mark.parametrize("name", NAMES)
def test_a_source_declares_the_optional_functions_that_its_reader_defines(name):
    found, reader = source(name), f"bearings.sources.{name}.reading"
    offered = vars(import_module(reader))
    optional = (offered[name] for name in ("read_for_row", "complete", "diagnose") if name in offered)
    assert {each.__name__ for each in optional if each.__module__ == reader} <= set(found.reader_also_has)
    assert offered.keys() >= set(found.reader_also_has)


def test_a_name_that_a_reader_merely_imports_is_not_taken_for_its_own(repo, monkeypatch):
    found = source("checkpoint")
    monkeypatch.setattr("bearings.sources.checkpoint.reading.diagnose", lambda _: ["mistaken"], raising=False)
    assert list(found.diagnose(repo.project)) == []
