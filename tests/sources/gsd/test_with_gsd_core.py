"""gsd-core's own tool writes a project, and Bearings must read what that tool reports. Run by `make test-gsd`."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.asking import shown, tasks
from tests.support.repo import Repo

pytestmark = pytest.mark.gsd


@pytest.fixture
def repo(tmp_path):
    """On the real clock, which is the tool's."""
    repo = Repo.init(tmp_path.resolve() / "shop")
    repo.commit("Start", {"README.md": "# Shop\n"})
    return repo


@pytest.fixture
def package():
    return Path(os.environ["BEARINGS_TEST_GSD"], "gsd-core")


@pytest.fixture
def tool(repo, package, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))

    def call(command, *more):
        arguments = [os.environ["BEARINGS_TEST_NODE"], package / "bin/gsd-tools.cjs", *command.split(), *more]
        done = subprocess.run(arguments, cwd=repo.root, capture_output=True, text=True, stdin=subprocess.DEVNULL)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return call


@pytest.fixture
def start(repo, package, tool):
    """Two phases, the second begun, with three plans. A model would write the roadmap and copy the state's template."""

    def begin(code=None):
        template = (package / "templates/state.md").read_text()
        repo.write(".planning/STATE.md", re.search(r"```markdown\n(.*?)```", template, re.DOTALL)[1])
        repo.write(".planning/ROADMAP.md", "# Roadmap\n\n## v1.0 Shop\n\n## Phases\n\n")
        tool("config-ensure-section")
        if code:
            tool("config-set project_code", code)
        for name in ("Cart", "Checkout"):
            tool("phase add", name)
        for kind in ("plan", "summary"):
            tool(f"template fill {kind} --phase 1 --plan 01")
        plans = [tool(f"template fill plan --phase 2 --plan 0{number}")["path"] for number in (1, 2, 3)]
        tool("state begin-phase --phase 2 --name Checkout --plans 3")
        return plans

    return begin


def plans_in(found, *states):
    return [name for text, state in tasks(found) if state in states for name in re.findall(r"^Plan ([\d-]+)", text)]


@pytest.mark.parametrize("code", [None, "CK"])
def test_the_position_the_plans_and_the_lists_are_those_that_the_tool_reports(repo, tool, start, code):
    start(code)
    tool("template fill summary --phase 2 --plan 01")
    decision = tool("state add-decision --phase 2 --summary", "Charge in cents")["decision"]
    blocker = tool("state add-blocker --text", "The tax service refuses us")["blocker"]
    tool("state record-session --stopped-at", "the card form")
    reported, found = tool("state-snapshot"), shown(repo)
    assert found["title"] == f"Phase {reported['current_phase']} of 2: {reported['current_phase_name']}"
    assert found["status"].lower().startswith(reported["status"])
    assert found["summary"].endswith(reported["session"]["stopped_at"])
    assert plans_in(found, "open") == tool("phase-plan-index 2")["incomplete"] == ["02-02", "02-03"]
    assert (found["decisions"], found["blockers"], found["risks"]) == ([decision.removeprefix("- ")], [blocker], [])
    assert (len(found["remaining"]), found["validation"]) == (2, [])


@pytest.mark.parametrize("status", ["blocked", "halted"])
def test_a_stopped_plan_leaves_the_same_plans_incomplete(repo, tool, start, status):
    plans = start()
    summary = tool("template fill summary --phase 2 --plan 01")["path"]
    tool("frontmatter set", summary, "--field", "status", "--value", status)
    tool("frontmatter set", plans[1], "--field", "depends_on", "--value", '["02-01"]')
    reported, found = tool("phase-plan-index 2"), shown(repo)
    assert plans_in(found, "open", "blocked") == reported["incomplete"]
    held = [plan["id"] for plan in reported["plans"] if plan["blocked_by"]]
    assert plans_in(found, "blocked") == (held if status == "halted" else ["02-01"]) != []


def test_the_workstream_is_the_one_that_the_tool_chose_for_this_terminal(repo, tool, start, monkeypatch):
    start()
    for name in ("billing", "search"):
        tool("workstream create", name)
    for name in ("billing", "search"):
        monkeypatch.setenv("TERM_SESSION_ID", f"w0t0:{name}")
        tool("workstream set", name)
    for name in ("billing", "search"):
        monkeypatch.setenv("TERM_SESSION_ID", f"w0t0:{name}")
        assert shown(repo)["facts"]["Workstream"] == tool("workstream get")["active"] == name


def test_nothing_of_a_milestone_remains_once_the_tool_has_shipped_it(repo, tool, start):
    start()
    tool("milestone complete v1.0 --confirm --force")
    found = shown(repo)
    assert "milestone has shipped" in found["summary"]
    assert plans_in(found, "open", "blocked") == []
