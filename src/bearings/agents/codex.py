"""Codex."""

import hashlib
import json
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from bearings.agents.agent import PROMPT, SESSION, Agent, Cap
from bearings.agents.registration import Hook, Settings
from bearings.formats.records import lookup
from bearings.model.errors import BearingsError
from bearings.repo.project import Project

# It looks for `$skill` anywhere, even after a backslash. To a shell, `${name}` means what `$name` does.
_SKILL = re.compile(r"\$(?=[\d_:-]*[A-Za-z])([\d:-]*\w+)", re.ASCII)
_DEFAULT_TIMEOUT = 600


class Codex(Agent):
    name = "codex"
    label = "Codex"
    command = ("codex", PROMPT)
    resume = ("codex", "resume", SESSION, PROMPT)
    spelling = "${tool}-{rest}"
    cap = Cap(10_000, "bytes", lambda text: len(text.encode("utf-8", "surrogatepass")))
    # It allows SessionEnd no more than 3 seconds, and warns of a longer timeout.
    events: Mapping[str, int] = {"SessionStart": 30, "PreCompact": 30, "SessionEnd": 3}
    asks_for_trust = True
    shares_a_server = True
    starts_twice = True

    def inert(self, text: str) -> str:
        return _SKILL.sub(r"${\1}", text).replace("[@", r"[\@")  # `[@name](plugin://…)` calls a plugin.

    def sent(self, fields: Mapping[str, Any]) -> bool:
        transcript = fields.get("transcript_path", "")
        return transcript is None or os.path.basename(str(transcript)).startswith("rollout-")

    def folder(self, project: Project, user: bool) -> Path:
        return _home() if user else project.root / ".codex"

    def hook_file(self, project: Project, user: bool) -> Path:
        """In a linked worktree it takes the hooks of the main checkout, and ignores the worktree's own."""
        checkout = project.main if project.main in project.roots else project.root
        return (_home() if user else checkout / ".codex") / "hooks.json"

    def obstacles(self, project: Project, files: list[Settings]) -> Iterator[str]:
        config = _config()
        if lookup(config, "features", "hooks") is False:
            yield f"{_home() / 'config.toml'}: the feature `hooks` is off, so no hook runs."
        for file in files:
            if off := [hook.event for hook in file.ours() if _state(config, file, hook, "enabled") is False]:
                yield f"{file.path}: switched off for {', '.join(off)}. Switch it on with /hooks in Codex."

    def to_confirm(self, project: Project, files: list[Settings]) -> Iterator[str]:
        config = _config()
        unconfirmed = [
            (file, [hook for hook in file.ours() if _state(config, file, hook, "trusted_hash") != _fingerprint(hook)])
            for file in files
            if file.ours()
        ]
        if all(hooks for _, hooks in unconfirmed):
            yield "Start Codex here, and trust Bearings' hooks when it asks, or with /hooks. Until then it skips them."


def _home() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")


def _config() -> dict[str, Any]:
    path = _home() / "config.toml"
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except (OSError, ValueError, RecursionError) as error:
        raise BearingsError(f"{path} cannot be read ({error}), so what Codex trusts is unknown. Mend it.") from error


def _state(config: dict[str, Any], file: Settings, hook: Hook, field: str) -> object:
    """Codex knows a hook by its file and its position in it."""
    position = f"{_snake_case(hook.event)}:{hook.group_number}:{hook.number}"
    found = (lookup(config, "hooks", "state", f"{path}:{position}", field) for path in (file.path, file.path.resolve()))
    return next((value for value in found if value is not None), None)


def _fingerprint(hook: Hook) -> str:
    """What Codex records when a person trusts this hook. It is only compared, never written."""
    identity = {
        **hook.group,
        "event_name": _snake_case(hook.event),
        "hooks": [{"async": False, "timeout": _DEFAULT_TIMEOUT, **hook.fields}],
    }
    canonical = json.dumps(identity, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(canonical.encode('utf-8', 'surrogatepass')).hexdigest()}"


def _snake_case(event: str) -> str:
    return re.sub(r"\B([A-Z])", r"_\1", event).lower()


AGENT = Codex()
