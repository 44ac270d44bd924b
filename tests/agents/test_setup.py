import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bearings.agents import claude, codex, gemini, opencode, setup
from bearings.agents.connection import connection
from bearings.agents.known import KNOWN
from bearings.model.errors import BearingsError
from bearings.state import failures
from bearings.state.folders import state_home
from tests.support.repo import write

LOCAL = ".claude/settings.local.json"
THEIRS = {"matcher": "compact", "hooks": [{"type": "command", "command": "notify done"}]}


def tree(root):
    paths = [path for path in root.rglob("*") if ".git" not in path.parts]
    return {path: path.is_file() and path.read_bytes() for path in paths}


def hooks(path, event):
    return [hook for group in json.loads(path.read_bytes())["hooks"][event] for hook in group["hooks"]]


def test_it_registers_three_events_with_time_enough_and_says_so(repo):
    settings, skill = setup.install(repo.project, claude.AGENT, user=False)
    assert settings.path == repo.root / LOCAL
    for event in ("SessionStart", "PreCompact", "SessionEnd"):
        (hook,) = hooks(settings.path, event)
        assert hook["command"].endswith("bearings hook") and hook["timeout"] == 30
        assert f"+ {event}: {hook['command']}" in settings.summary
    assert "matcher" not in settings.path.read_text()
    assert "-m bearings save" in skill.path.read_text()


def test_the_second_time_changes_nothing(repo):
    setup.install(repo.project, claude.AGENT, user=False)
    before = tree(repo.root)
    assert setup.install(repo.project, claude.AGENT, user=False) == []
    assert tree(repo.root) == before


def test_user_settings_are_in_the_clients_own_folder(repo, home):
    before = tree(repo.root)
    changed = [change.path for change in setup.install(repo.project, claude.AGENT, user=True)]
    assert changed == [home / ".claude/settings.json", home / ".claude/skills/save-checkpoint/SKILL.md"]
    assert tree(repo.root) == before


def test_other_settings_are_kept_and_never_shown(repo):
    theirs = {"env": {"TOKEN": "hush", "NAME": "发票 \ud800"}, "hooks": {"SessionStart": [THEIRS, 7], "Stop": [THEIRS]}}
    path = repo.write(LOCAL, json.dumps(theirs, indent="\t"))
    path.chmod(0o600)
    changes = setup.install(repo.project, claude.AGENT, user=False)
    after = json.loads(path.read_text())
    assert (after["env"], after["hooks"]["Stop"], after["hooks"]["SessionStart"][:2]) == (
        theirs["env"],
        [THEIRS],
        [THEIRS, 7],
    )
    assert '\n\t"env"' in path.read_text() and path.stat().st_mode & 0o777 == 0o600
    assert "hush" not in str(changes)


@pytest.mark.parametrize(
    "before",
    [
        None,
        b"",
        b"{}",
        b'{"hooks": {}}',
        b'{"a":[1,2],  "hooks":{"PreCompact":[]}}',
        b'\xef\xbb\xbf{\r\n "n": 1e3\r\n}\r\n',
    ],
)
def test_remove_gives_back_the_very_bytes_and_folders(repo, before):
    if before is not None:
        repo.write(LOCAL, before)
    original = tree(repo.root)
    setup.install(repo.project, claude.AGENT, user=False)
    setup.install(repo.project, claude.AGENT, user=False)
    assert len(setup.remove(repo.project, claude.AGENT, user=False)) == 2
    assert tree(repo.root) == original
    assert setup.remove(repo.project, claude.AGENT, user=False) == []
    assert list(state_home().glob("setup/*")) == []


@pytest.mark.parametrize("state_lost", [False, True])
def test_remove_keeps_what_was_added_since(repo, state_lost):
    path = setup.install(repo.project, claude.AGENT, user=False)[0].path
    data = json.loads(path.read_text())
    data["hooks"]["PreCompact"][0]["hooks"] += THEIRS["hooks"]
    path.write_text(json.dumps({**data, "model": "small"}))
    if state_lost:
        shutil.rmtree(state_home())
    setup.remove(repo.project, claude.AGENT, user=False)
    assert json.loads(path.read_text()) == {"hooks": {"PreCompact": [{"hooks": THEIRS["hooks"]}]}, "model": "small"}


def test_a_hook_of_an_earlier_install_is_updated_and_foxctls_is_left(repo):
    old = {"type": "command", "command": "'/gone/my tools/bearings' hook"}
    foxctl = {"type": "command", "command": "bearings hook --format foxctl"}
    path = repo.write(LOCAL, json.dumps({"hooks": {"SessionStart": [{"hooks": [old, foxctl]}]}}))
    assert [line.partition(": ")[2] for line in connection(repo.project, claude.AGENT).obstacles] == [
        "not registered for PreCompact, SessionEnd. Run `bearings setup` again.",
        "its program, /gone/my tools/bearings, is gone. Run `bearings setup` again.",
    ]
    setup.install(repo.project, claude.AGENT, user=False)
    assert hooks(path, "SessionStart") == [*hooks(path, "SessionEnd"), foxctl]
    now = connection(repo.project, claude.AGENT)
    assert now.is_ready and now.places == (f"{path}: registered for SessionStart, PreCompact, SessionEnd.",)


@pytest.mark.parametrize(
    "content",
    [
        b'{"a": 1,}',
        b"// note\n{}",
        b"[]",
        b'{"hooks": []}',
        b'{"hooks": {"SessionEnd": {}}}',
        b"\xff\xfe{",
        b'{"n": 1e999}',
    ],
)
@pytest.mark.parametrize("action", [setup.install, setup.remove])
def test_settings_that_cannot_be_parsed_are_left_untouched(repo, content, action):
    repo.write(LOCAL, content)
    before = tree(repo.root)
    with pytest.raises(BearingsError, match=r"settings\.local\.json was left untouched: .*(Mend it|Take them out)"):
        action(repo.project, claude.AGENT, user=False)
    assert tree(repo.root) == before
    assert "left untouched" in connection(repo.project, claude.AGENT).obstacles[0]


def test_a_folder_that_cannot_be_made_is_an_error(repo):
    repo.write(".claude", "a file")
    with pytest.raises(BearingsError, match="left untouched"):
        setup.install(repo.project, claude.AGENT, user=False)


def test_linked_settings_stay_a_link(repo, home):
    real = write(home / "dotfiles/settings.json", "{}\n")
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").symlink_to(real)
    setup.install(repo.project, claude.AGENT, user=True)
    assert (home / ".claude/settings.json").is_symlink() and hooks(real, "SessionEnd")


def test_a_skill_of_the_persons_own_is_neither_replaced_nor_removed(repo):
    skill = repo.write(".claude/skills/save-checkpoint/SKILL.md", "Mine")
    changes = setup.install(repo.project, claude.AGENT, user=False) + setup.remove(
        repo.project, claude.AGENT, user=False
    )
    assert skill.read_text() == "Mine"
    assert "left as it is" in changes[1].summary


def test_the_command_needs_no_path_survives_spaces_and_imports_nothing_from_the_project(repo, tmp_path, monkeypatch):
    moved = tmp_path / "it's my tools"
    moved.symlink_to(sys.prefix)
    monkeypatch.setattr(sys, "executable", str(moved / Path(sys.executable).relative_to(sys.prefix)))
    repo.write("json.py", "raise SystemExit(5)")
    (hook,) = hooks(setup.install(repo.project, claude.AGENT, user=False)[0].path, "SessionStart")
    assert subprocess.run(["sh", "-c", hook["command"]], cwd=repo.root, input=b"{", capture_output=True).returncode == 0
    assert "not JSON" in failures.recent()[0]


@pytest.mark.parametrize(
    "command", ["source ~/.env && bearings hook", "tee -a events.log | bearings hook", "bearings hook 2>>hook.log"]
)
def test_a_command_of_the_persons_own_that_runs_the_hook_is_never_touched(repo, command):
    own = {"type": "command", "command": command}
    path = repo.write(LOCAL, json.dumps({"hooks": {"SessionStart": [{"hooks": [own]}]}}))
    before = path.read_bytes()
    assert "your own command" in setup.install(repo.project, claude.AGENT, user=False)[-1].summary
    assert hooks(path, "SessionStart") == [own] and len(hooks(path, "PreCompact")) == 1
    setup.remove(repo.project, claude.AGENT, user=False)
    assert path.read_bytes() == before


@pytest.mark.parametrize("agent", KNOWN, ids=lambda agent: agent.name)
@pytest.mark.parametrize("user", [False, True])
def test_each_agent_is_connected_once_and_disconnected_without_a_trace(repo, home, agent, user):
    for folder in (".config", ".local/state/bearings/setup"):
        (home / folder).mkdir(parents=True)
    before = tree(repo.root) | tree(home)
    hook, skill = setup.install(repo.project, agent, user=user)
    assert all(change.path.is_relative_to(home if user else repo.root) for change in (hook, skill))
    assert connection(repo.project, agent).is_connected and "-m bearings save" in skill.path.read_text()
    assert setup.install(repo.project, agent, user=user) == []
    setup.remove(repo.project, agent, user=user)
    assert tree(repo.root) | tree(home) == before


def test_each_agent_gets_the_events_and_time_limits_that_it_understands(repo):
    def limits(agent):
        path = setup.install(repo.project, agent, user=False)[0].path
        return {event: hooks(path, event)[0]["timeout"] for event in json.loads(path.read_text())["hooks"]}

    assert limits(codex.AGENT) == {"SessionStart": 30, "PreCompact": 30, "SessionEnd": 3}
    assert limits(gemini.AGENT) == {"SessionStart": 30_000, "BeforeAgent": 30_000, "SessionEnd": 30_000}


@pytest.mark.parametrize(
    ("agent", "variable", "place"),
    [
        (codex.AGENT, "CODEX_HOME", "hooks.json"),
        (gemini.AGENT, "GEMINI_CLI_HOME", ".gemini/settings.json"),
        (opencode.AGENT, "XDG_CONFIG_HOME", "opencode/plugins/bearings.js"),
    ],
)
def test_a_home_that_was_moved_is_followed(repo, tmp_path, monkeypatch, agent, variable, place):
    monkeypatch.setenv(variable, str(tmp_path / "moved"))
    assert setup.install(repo.project, agent, user=True)[0].path == tmp_path / "moved" / place


def test_codexs_hook_for_a_linked_worktree_goes_in_the_main_checkout(repo):
    linked = repo.add_worktree("csv", "feature/csv")
    hook, skill = setup.install(linked.project, codex.AGENT, user=False)
    assert hook.path == repo.root / ".codex/hooks.json" and skill.path.is_relative_to(linked.root)
    setup.remove(linked.project, codex.AGENT, user=False)
    assert not (repo.root / ".codex").exists() and not (linked.root / ".codex").exists()


def test_a_plugin_of_the_persons_own_is_neither_replaced_nor_removed(repo):
    plugin = repo.write(".opencode/plugins/bearings.js", "// Mine")
    assert "plugin of your own" in setup.install(repo.project, opencode.AGENT, user=False)[-1].summary
    setup.remove(repo.project, opencode.AGENT, user=False)
    assert plugin.read_text() == "// Mine"
