"""What Claude Code is set up with: its MCP servers and its plugins.

These files hold secrets, so nothing leaves here but a yes or a no, and a version.
"""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bearings.formats.records import Record, record_at
from bearings.repo.project import Project
from bearings.sources.claude_home import config_dir

MANAGED_FOLDERS = ("/etc/claude-code", "/Library/Application Support/ClaudeCode", r"C:\Program Files\ClaudeCode")
# The client keeps its history in .claude.json, which grows far past a document's limit.
_LARGEST = 64 << 20


class Installed:
    def __init__(self, project: Project) -> None:
        self._folders = list(dict.fromkeys((project.main, project.root, project.cwd)))
        self._settings = [_load(config_dir() / "settings.json")] + [
            _load(folder / ".claude" / name)
            for folder in self._folders
            for name in ("settings.json", "settings.local.json")
        ]
        self._plugins = list(self._enabled_plugins())
        self._servers = [_signature(name, server) for name, server in self._configured_servers().items()]

    def has_server(self, name: str) -> bool:
        """Whether a server that is switched on has `name` in its own name, its command or its arguments."""
        return any(name.casefold() in signature for signature in self._servers)

    def plugin_version(self, name: str) -> str | None:
        versions = (manifest.get("version") for key, _, manifest in self._plugins if key.startswith(name))
        return next((version for version in versions if isinstance(version, str)), None)

    def _configured_servers(self) -> Record:
        for place in filter(os.path.isabs, MANAGED_FOLDERS):
            if managed := _load(Path(place, "managed-mcp.json")):
                return record_at(managed, "mcpServers")
        user = _load(Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home(), ".claude.json"))
        local = [record_at(record_at(user, "projects"), folder.as_posix()) for folder in self._folders]
        # Later scopes outrank earlier ones.
        servers = dict(self._plugin_servers()) | record_at(user, "mcpServers")
        refused = _names("disabledMcpjsonServers", self._settings + local)
        for folder in self._folders:
            shared = record_at(_load(folder / ".mcp.json"), "mcpServers")
            servers |= {name: server for name, server in shared.items() if name not in refused}
        for scope in local:
            servers |= record_at(scope, "mcpServers")
        switched_off = _names("disabledMcpServers", local)
        return {name: server for name, server in servers.items() if name not in switched_off}

    def _plugin_servers(self) -> Iterator[tuple[str, Any]]:
        for key, folder, manifest in self._plugins:
            declared = _load(folder / ".mcp.json")
            # Some plugins, Serena's own among them, leave out the wrapper.
            servers = record_at(declared, "mcpServers") if "mcpServers" in declared else declared
            for name, server in (servers | record_at(manifest, "mcpServers")).items():
                yield f"plugin:{key.partition('@')[0]}:{name}", server

    def _enabled_plugins(self) -> Iterator[tuple[str, Path, Record]]:
        """`name@marketplace`, folder and manifest of each, the latest download first."""
        switches = {key: on for settings in self._settings for key, on in record_at(settings, "enabledPlugins").items()}
        folders = filter(os.path.isdir, (config_dir() / "plugins" / "cache").glob("*/*/*"))
        for folder in sorted(folders, key=os.path.getmtime, reverse=True):
            key = f"{folder.parent.name}@{folder.parent.parent.name}"
            manifest = _load(folder / ".claude-plugin" / "plugin.json") or _load(folder / "plugin.json")
            if switches.get(key, manifest.get("defaultEnabled", True)):
                yield key, folder, manifest


def _signature(name: str, server: object) -> str:
    launch = [server.get("command"), server.get("args")] if isinstance(server, dict) else []
    return " ".join([name, *(str(part) for part in launch if part)]).casefold()


def _names(key: str, scopes: list[Record]) -> set[str]:
    return {str(name) for scope in scopes if isinstance(scope.get(key), list) for name in scope[key]}


def _load(path: Path) -> Record:
    """The object in a JSON file. One that the client could not read configures nothing."""
    try:
        if not path.is_file() or path.stat().st_size > _LARGEST:
            return {}
        value = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
