"""Every test gets a home of its own and an environment built from nothing."""

import os
import shutil
import time

import pytest
import time_machine
from hypothesis import HealthCheck, settings

from tests.support.clock import NOW
from tests.support.repo import Repo

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

GIT = shutil.which("git")


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """A scratch home. PATH holds git and a few basics, so no test can start a real agent."""
    home = tmp_path_factory.mktemp("home").resolve()
    (home / "bin").mkdir()
    for program in filter(None, [GIT, *map(shutil.which, ("sh", "cat", "sleep", "env"))]):
        (home / "bin" / os.path.basename(program)).symlink_to(program)
    outer = dict(os.environ)
    os.environ.clear()
    os.environ.update(
        {name: value for name, value in outer.items() if name.startswith(("PYTEST_", "BEARINGS_TEST_"))},
        HOME=str(home),
        PATH=str(home / "bin"),
        CLAUDE_CONFIG_DIR=str(home / ".claude"),
        XDG_STATE_HOME=str(home / ".local/state"),
        XDG_CACHE_HOME=str(home / ".cache"),
        XDG_CONFIG_HOME=str(home / ".config"),
        GIT_CONFIG_NOSYSTEM="1",
        LANG="C.UTF-8",
        TZ="UTC",
    )
    time.tzset()
    (home / ".gitconfig").write_text("[user]\nname = Dev\nemail = dev@example.com\n[gc]\nauto = 0\n")
    yield home
    os.environ.clear()
    os.environ.update(outer)
    time.tzset()


@pytest.fixture
def now(home):
    """Starts the clock at NOW. It keeps running, because the app's timers need it to."""
    with time_machine.travel(NOW.timestamp()):
        yield NOW


@pytest.fixture
def repo(tmp_path, home, now):
    """A real repository named invoicer, on main, with one commit from a month before NOW."""
    repo = Repo.init(tmp_path.resolve() / "invoicer")
    repo.commit("Start", {"README.md": "# Invoicer\n"}, at=NOW.replace(month=5))
    return repo
