"""`bearings setup`: connecting an agent to the hook, installing the skill, and undoing that exactly."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bearings.agents.agent import Agent
from bearings.agents.registration import Settings, own_command
from bearings.model.errors import BearingsError
from bearings.repo.project import Project
from bearings.state import atomic
from bearings.state.folders import state_home
from bearings.state.records import fetch, stem_for, store

_SKILL = Path("skills", "save-checkpoint", "SKILL.md")
_OUR_MARK = b"Installed by `bearings setup`"


class Change(NamedTuple):
    path: Path
    summary: str
    """Only our own lines: settings may hold secrets."""


class _Receipt(NamedTuple):
    """How things were before the first `install`."""

    text: str | None
    missing_folders: list[str]
    """Innermost first."""


class _OwnFile(NamedTuple):
    """A file that is Bearings' alone, for as long as it carries the mark."""

    path: Path
    text: bytes
    kind: str
    purpose: str

    @property
    def is_ours(self) -> bool:
        with _naming(self.path):
            return self.path.is_file() and _OUR_MARK in self.path.read_bytes()


def install(project: Project, agent: Agent, *, user: bool) -> list[Change]:
    settings, files = _settings(project, agent, user), _own_files(project, agent, user)
    receipt = _receipt_path(settings)
    is_connected = files[0].is_ours if agent.plugin else any(not hook.is_wrapper for hook in settings.ours())
    if not is_connected:
        paths = [settings.path, *(file.path for file in files)]
        missing = {str(folder) for path in paths for folder in path.parents if not folder.exists()}
        store(receipt, _Receipt(settings.text, sorted(missing, reverse=True)))
    changes, kept = [], []
    if lines := settings.register(agent.events, agent.timeout_unit):
        _write(settings.path, settings.encoded())
        changes.append(Change(settings.path, "\n".join(lines)))
    for file in files:
        if not file.path.exists() or (file.is_ours and file.path.read_bytes() != file.text):
            _write(file.path, file.text)
            changes.append(Change(file.path, f"+ the {file.kind} {file.purpose}"))
        elif not file.is_ours:
            kept.append(Change(file.path, f"left as it is: it is a {file.kind} of your own"))
    return changes + kept + _wrappers_left(settings) if changes else []


def remove(project: Project, agent: Agent, *, user: bool) -> list[Change]:
    settings, files = _settings(project, agent, user, skip_comments=True), _own_files(project, agent, user)
    if settings.ours():  # Only then is it written back, which comments forbid.
        settings = _settings(project, agent, user)
    receipt = fetch(_receipt_path(settings), _Receipt)
    changes = []
    if lines := settings.unregister():
        _write(settings.path, _without_hook(settings, agent, receipt))
        changes.append(Change(settings.path, "\n".join(lines)))
    for file in files:
        if file.is_ours:
            _write(file.path, None)
            changes.append(Change(file.path, f"- the {file.kind} {file.purpose}"))
    for folder in map(Path, receipt.missing_folders if receipt else [str(files[-1].path.parent)]):
        with suppress(OSError):  # Something else lives there now.
            folder.rmdir()
    _write(_receipt_path(settings), None)
    return changes + _wrappers_left(settings)


def _settings(project: Project, agent: Agent, user: bool, *, skip_comments: bool = False) -> Settings:
    """An agent that takes a plugin has no settings to change."""
    path = agent.hook_file(project, user)
    if agent.plugin:
        return Settings(path, None, {}, ())
    return Settings.read(path, agent.events, skip_comments=skip_comments and agent.allows_comments)


def _own_files(project: Project, agent: Agent, user: bool) -> list[_OwnFile]:
    """The plugin, if the agent takes one, then the skill."""
    text = _template("skill.md", shlex.join(own_command()))
    skill = _OwnFile(agent.folder(project, user) / _SKILL, text, "skill", 'behind "save a checkpoint"')
    if not agent.plugin:
        return [skill]
    text = _template(agent.plugin, json.dumps(own_command()))
    return [_OwnFile(agent.hook_file(project, user), text, "plugin", "that calls the hook"), skill]


def _template(name: str, command: str) -> bytes:
    return Path(__file__).with_name(name).read_bytes().replace(b"BEARINGS", command.encode())


def _wrappers_left(settings: Settings) -> list[Change]:
    events = ", ".join(settings.wrappers())
    return [Change(settings.path, f"left as it is: your own command runs the hook for {events}")] if events else []


def _without_hook(settings: Settings, agent: Agent, receipt: _Receipt | None) -> bytes | None:
    """The very bytes from before `install` if nothing else has changed since. None stands for no file."""
    if receipt:
        before = Settings.parse(settings.path, receipt.text, agent.events)
        before.register(agent.events, agent.timeout_unit)
        before.unregister()
        if before.data == settings.data:
            return None if receipt.text is None else receipt.text.encode()
    return settings.encoded()


def _receipt_path(settings: Settings) -> Path:
    return state_home() / "setup" / f"{stem_for(str(settings.path))}.json"


def _write(path: Path, data: bytes | None) -> None:
    with _naming(path):
        if data is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            atomic.replace(path, data)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BearingsError(
            f"{path} was left untouched: {error.strerror}. Check its permissions and the free space, then try again."
        ) from error
