"""`bearings setup`: registering the hook and the skill with Claude Code, and undoing that exactly."""

import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bearings.agents.registration import EVENTS, Settings, own_command
from bearings.model.errors import BearingsError
from bearings.repo.project import Project
from bearings.sources.claude_home import config_dir
from bearings.state import atomic
from bearings.state.folders import state_home
from bearings.state.records import fetch, stem_for, store

_SKILL = Path("skills", "save-checkpoint", "SKILL.md")
_SKILL_MARK = b"Installed by `bearings setup`"


class Change(NamedTuple):
    path: Path
    summary: str
    """Only our own lines: settings may hold secrets."""


class _Receipt(NamedTuple):
    """How things were before the first `install`."""

    text: str | None
    missing_folders: list[str]
    """Innermost first."""


def install(project: Project, *, user: bool) -> list[Change]:
    settings = Settings.read(_settings_path(project, user))
    skill = settings.path.parent / _SKILL
    if settings.registered().keys() <= set(settings.wrappers()):
        missing = [str(folder) for folder in skill.parents if not folder.exists()]
        store(_receipt_path(settings), _Receipt(settings.text, missing))
    changes = []
    if lines := settings.register():
        _write(settings.path, settings.encoded())
        changes.append(Change(settings.path, "\n".join(lines)))
    text = Path(__file__).with_name("skill.md").read_bytes().replace(b"BEARINGS", own_command().encode())
    if not skill.exists() or (_is_our_skill(skill) and skill.read_bytes() != text):
        _write(skill, text)
        changes.append(Change(skill, '+ the skill behind "save a checkpoint"'))
    elif changes and not _is_our_skill(skill):
        changes.append(Change(skill, "left as it is: it is a skill of your own"))
    return changes + (_wrappers_left(settings) if changes else [])


def remove(project: Project, *, user: bool) -> list[Change]:
    settings = Settings.read(_settings_path(project, user))
    skill = settings.path.parent / _SKILL
    receipt = fetch(_receipt_path(settings), _Receipt)
    changes = []
    if lines := settings.unregister():
        _write(settings.path, _without_hook(settings, receipt))
        changes.append(Change(settings.path, "\n".join(lines)))
    if _is_our_skill(skill):
        _write(skill, None)
        changes.append(Change(skill, '- the skill behind "save a checkpoint"'))
    for folder in map(Path, receipt.missing_folders if receipt else [str(skill.parent)]):
        with suppress(OSError):  # Something else lives there now.
            folder.rmdir()
    _write(_receipt_path(settings), None)
    return changes + _wrappers_left(settings)


def _wrappers_left(settings: Settings) -> list[Change]:
    events = ", ".join(settings.wrappers())
    return [Change(settings.path, f"left as it is: your own command runs the hook for {events}")] if events else []


def hook_state(project: Project) -> list[str]:
    """For `doctor`: where the hook is registered, and whatever would keep it from running."""
    paths = [_settings_path(project, False), project.root / ".claude" / "settings.json", _settings_path(project, True)]
    lines, is_registered = [], False
    for path in dict.fromkeys(paths):
        try:
            settings = Settings.read(path)
        except BearingsError as error:
            lines.append(str(error))
            continue
        is_registered |= bool(settings.registered())
        lines += [f"{path}: {remark}" for remark in _remarks(settings)]
    if not is_registered:
        lines.append("Not registered with Claude Code. Run `bearings setup`.")
    return lines


def _remarks(settings: Settings) -> Iterator[str]:
    if settings.data.get("disableAllHooks"):
        yield "`disableAllHooks` is on, so no hook runs."
    if not (registered := settings.registered()):
        return
    yield f"registered for {', '.join(registered)}."
    if missing := [event for event in EVENTS if event not in registered]:
        yield f"not registered for {', '.join(missing)}. Run `bearings setup` again."
    for command in dict.fromkeys(registered.values()):
        with suppress(ValueError):  # Shell syntax of the person's own: no telling what it starts.
            program = shlex.split(command)[0]
            if Path(program).is_absolute() and not shutil.which(program):
                yield f"its program, {program}, is gone. Run `bearings setup` again."


def _without_hook(settings: Settings, receipt: _Receipt | None) -> bytes | None:
    """The very bytes from before `install` if nothing else has changed since. None stands for no file."""
    if receipt:
        before = Settings.parse(settings.path, receipt.text)
        before.register()
        before.unregister()
        if before.data == settings.data:
            return None if receipt.text is None else receipt.text.encode()
    return settings.encoded()


def _settings_path(project: Project, user: bool) -> Path:
    return config_dir() / "settings.json" if user else project.root / ".claude" / "settings.local.json"


def _receipt_path(settings: Settings) -> Path:
    return state_home() / "setup" / f"{stem_for(str(settings.path))}.json"


def _is_our_skill(path: Path) -> bool:
    with _naming(path):
        return path.is_file() and _SKILL_MARK in path.read_bytes()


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
