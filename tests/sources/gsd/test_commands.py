import pytest

from tests.support import gsd
from tests.support.asking import shown
from tests.support.repo import write


@pytest.fixture(autouse=True)
def note(repo):
    repo.write(gsd.NOTE, gsd.note())


@pytest.mark.parametrize(
    ("installed", "command"),
    [
        (".claude/commands/gsd/resume-work.md", "/gsd:resume-work"),
        (".claude/skills/gsd-resume-work/SKILL.md", "/gsd-resume-work"),
        (".claude/plugins/cache/market/gsd-core/1.0.0/plugin.json", "/gsd-core:resume-work"),
        (".codex/skills/gsd-resume-work/SKILL.md", "$gsd-resume-work"),
        (".config/opencode/command/gsd-resume-work.md", "/gsd-resume-work"),
    ],
)
def test_the_resume_command_is_that_of_what_is_installed(repo, home, installed, command):
    repo.write(gsd.NOTE, gsd.note("<context>\nPlanned with /gsd-core:plan-phase and $gsd-quick.\n</context>"))
    write(home / installed, "")
    assert shown(repo)["next_command"] == command


def test_the_projects_own_install_outranks_the_users(repo, home):
    write(home / ".claude/skills/gsd-resume-work/SKILL.md", "")
    repo.write(".claude/commands/gsd/resume-work.md", "")
    assert shown(repo)["next_command"] == "/gsd:resume-work"


def test_with_nothing_installed_it_is_spelt_as_the_note_spells_commands(repo):
    repo.write(gsd.NOTE, gsd.note("<context>\nPlanned with $gsd-plan-phase.\n</context>"))
    assert shown(repo)["next_command"] == "$gsd-resume-work"


def test_the_variable_overrides_all(repo, monkeypatch):
    repo.write(".claude/commands/gsd/resume-work.md", "")
    monkeypatch.setenv("BEARINGS_GSD_RESUME", "/go-on")
    assert shown(repo)["next_command"] == "/go-on"


def test_an_archived_note_cannot_be_resumed_by_gsd(repo):
    path = repo.write(".planning/milestones/v1.0-phases/01-start/.continue-here.md", gsd.note())
    assert shown(repo, path)["next_command"] is None
