import json
import sys

import pytest

from bearings.agents import claude, codex, gemini, opencode
from bearings.agents.connection import connection, missing_hooks
from bearings.agents.setup import install, remove
from bearings.model.errors import BearingsError
from tests.support.programs import StandIn
from tests.support.repo import write

COMMAND = "/opt/bearings/bin/python3 -P -m bearings hook"
# What Codex 0.177.3 itself gives for that command, as a SessionStart hook with a timeout of 30.
FINGERPRINT = "sha256:05573560eeaa590215f471299420d311e378aa3c6fad3d31c23a9ca025e958b6"


def codex_hook(home, fingerprint, *, before=0, more=""):
    groups = [{"hooks": []}] * before + [{"hooks": [{"type": "command", "command": COMMAND, "timeout": 30}]}]
    path = write(home / ".codex/hooks.json", json.dumps({"hooks": {"SessionStart": groups}}))
    write(
        home / ".codex/config.toml", f'[hooks.state."{path}:session_start:0:0"]\ntrusted_hash = "{fingerprint}"\n{more}'
    )


@pytest.mark.parametrize(
    ("fingerprint", "before", "word"),
    [(FINGERPRINT, 0, "trusted"), ("sha256:00", 0, "not trusted"), (FINGERPRINT, 1, "not trusted")],
)
def test_codex_trusts_only_the_very_hook_that_was_confirmed(repo, home, fingerprint, before, word):
    codex_hook(home, fingerprint, before=before)
    assert connection(repo.project, codex.AGENT).summary == f"not installed, connected, {word}"


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("enabled = false", "switched off"),
        ("[features]\nhooks = false", "no hook runs"),
        ("= broken", "cannot be read"),
    ],
)
def test_what_stops_codexs_hook_is_named(repo, home, more, said):
    codex_hook(home, FINGERPRINT, more=more)
    found = connection(repo.project, codex.AGENT)
    assert said in " ".join(found.obstacles + found.to_confirm) and not found.is_ready


@pytest.mark.parametrize(
    ("rules", "trusted"),
    [
        ({}, False),
        ({".": "TRUST_FOLDER"}, True),
        ({"..": "TRUST_FOLDER"}, True),
        ({"../other": "TRUST_PARENT"}, True),
        ({"../other": "TRUST_FOLDER"}, False),
        ({"..": "TRUST_FOLDER", ".": "DO_NOT_TRUST"}, False),
        ({".": ["TRUST_FOLDER"]}, False),
    ],
)
def test_geminis_longest_rule_decides_its_trust(repo, home, rules, trusted):
    install(repo.project, gemini.AGENT, user=True)
    rules = {str((repo.root / folder).resolve()): level for folder, level in rules.items()}
    write(home / ".gemini/trustedFolders.json", json.dumps(rules))
    assert connection(repo.project, gemini.AGENT).is_ready == trusted


def test_gemini_with_folder_trust_off_needs_none(repo, home):
    write(home / ".gemini/settings.json", '{"security": {"folderTrust": {"enabled": false}}}')
    install(repo.project, gemini.AGENT, user=False)
    assert connection(repo.project, gemini.AGENT).is_ready


@pytest.mark.parametrize(
    ("agent", "path", "setting"),
    [
        (claude.AGENT, ".claude/settings.json", {"disableAllHooks": True}),
        (gemini.AGENT, ".gemini/settings.json", {"hooksConfig": {"enabled": False}}),
    ],
)
def test_hooks_that_are_switched_off_are_an_obstacle(repo, agent, path, setting):
    repo.write(path, json.dumps(setting))
    install(repo.project, agent, user=True)
    (obstacle,) = connection(repo.project, agent).obstacles
    assert obstacle.startswith(str(repo.root / path)) and "no hook runs" in obstacle


def test_a_plugin_whose_program_is_gone_is_mended_by_setup(repo, monkeypatch):
    with monkeypatch.context() as moved:
        moved.setattr(sys, "executable", '/gone/my "tools"/python')
        install(repo.project, opencode.AGENT, user=False)
    (obstacle,) = connection(repo.project, opencode.AGENT).obstacles
    assert '/gone/my "tools"/python, is gone. Run `bearings setup --agent opencode`' in obstacle
    install(repo.project, opencode.AGENT, user=False)
    assert connection(repo.project, opencode.AGENT).is_ready


def test_setup_is_offered_until_an_installed_agent_is_connected(repo, home):
    assert missing_hooks(repo.project) == []
    for name in ("codex", "opencode"):
        StandIn(home, name)
    install(repo.project, claude.AGENT, user=False)
    assert missing_hooks(repo.project) == [codex.AGENT, opencode.AGENT]
    install(repo.project, opencode.AGENT, user=True)
    assert missing_hooks(repo.project) == []


def test_geminis_settings_with_comments_are_read_but_never_rewritten(repo, home):
    text = '{"url": "http://a", /* mine */ "security": {"folderTrust": {"enabled": false}}} // for now'
    path = write(home / ".gemini/settings.json", text)
    with pytest.raises(BearingsError, match="it has comments"):
        install(repo.project, gemini.AGENT, user=True)
    assert remove(repo.project, gemini.AGENT, user=True) == []
    install(repo.project, gemini.AGENT, user=False)
    assert connection(repo.project, gemini.AGENT).is_ready and path.read_text() == text


def test_removing_the_hook_never_costs_a_comment(repo):
    install(repo.project, gemini.AGENT, user=False)
    path = repo.root / ".gemini/settings.json"
    path.write_text(text := f"// mine\n{path.read_text()}")
    with pytest.raises(BearingsError, match="Take them out"):
        remove(repo.project, gemini.AGENT, user=False)
    assert path.read_text() == text
