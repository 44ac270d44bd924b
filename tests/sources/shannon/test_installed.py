import json

import pytest

from bearings.sources.shannon import installed
from tests.support.asking import findings, run
from tests.support.repo import write
from tests.support.shannon import NAME, nested, remember

SERENA = {"serena": {"command": "uvx", "env": {"TOKEN": "hunter2"}}}
PLUGIN = "plugins/cache/official/serena/1.0.0/.mcp.json"


@pytest.fixture
def configure(repo, home, tmp_path, monkeypatch):
    """Writes settings, and gives the severity of each missing server."""
    monkeypatch.setattr(installed, "MANAGED_FOLDERS", (str(tmp_path / "managed"),))
    remember(repo, NAME, nested())

    def configure(files):
        for name, content in files.items():
            path = name.format(claude=home / ".claude", managed=tmp_path / "managed")
            write(repo.root / path, json.dumps(content).replace("$ROOT", str(repo.root)))
        return [finding["severity"] for finding in findings(repo, "mcp-missing")]

    return configure


@pytest.mark.parametrize(
    "files",
    [
        {".mcp.json": {"mcpServers": SERENA}},
        {".mcp.json": {"mcpServers": {"code": {"command": "uvx", "args": ["serena", "start"]}}}},
        {"{claude}/.claude.json": {"mcpServers": SERENA}},
        {"{claude}/.claude.json": {"projects": {"$ROOT": {"mcpServers": SERENA}}}},
        {f"{{claude}}/{PLUGIN}": SERENA},
        {"{managed}/managed-mcp.json": {"mcpServers": SERENA}},
    ],
    ids=["project", "by arguments", "user", "local", "plugin", "managed"],
)
def test_serena_is_found_in_every_scope(configure, files):
    assert configure(files) == []


@pytest.mark.parametrize(
    "files",
    [
        {},
        {".mcp.json": ["not", "an object"]},
        {"{claude}/settings.json": {"mcpServers": SERENA}},
        {"{claude}/.claude.json": {"projects": {"/another": {"mcpServers": SERENA}}}},
        {"{claude}/.claude.json": {"mcpServers": SERENA, "projects": {"$ROOT": {"disabledMcpServers": ["serena"]}}}},
        {".mcp.json": {"mcpServers": SERENA}, ".claude/settings.local.json": {"disabledMcpjsonServers": ["serena"]}},
        {f"{{claude}}/{PLUGIN}": SERENA, "{claude}/settings.json": {"enabledPlugins": {"serena@official": False}}},
        {".mcp.json": {"mcpServers": SERENA}, "{managed}/managed-mcp.json": {"mcpServers": {}}},
    ],
    ids=["nothing", "damaged", "settings", "another project", "disabled", "refused", "plugin off", "managed"],
)
def test_without_serena_switched_on_it_warns(configure, files):
    assert configure(files) == ["warning"]


def test_without_the_variable_the_clients_file_is_in_the_home(configure, home, monkeypatch):
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    assert configure({str(home / ".claude.json"): {"mcpServers": SERENA}}) == []


def test_its_other_servers_are_notes_and_no_secret_is_shown(repo, configure):
    servers = [{"name": "serena"}, {"name": "browser", "env": {"KEY": "hunter2"}}, {"name": "docs"}]
    remember(repo, NAME, nested(project_mcps=servers))
    assert configure({".mcp.json": {"mcpServers": SERENA | {"docs": {}}}}) == ["note"]
    assert "browser" in findings(repo, "mcp-missing")[0]["message"]
    for command in (["show"], ["show", "--json"], ["show", "--brief"], ["doctor"]):
        assert "hunter2" not in run(repo, *command).output
