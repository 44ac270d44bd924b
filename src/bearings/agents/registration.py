"""Bearings' hook inside an agent's JSON settings: finding it, adding it, and taking it out again."""

import json
import re
import shlex
import sys
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, NoReturn

from bearings.formats.records import Record, lookup
from bearings.model.errors import BearingsError

_RUNS_OURS = re.compile(r"""(?:^|[\s/\\'"])bearings(?:\.exe)?['"]?\s+hook\s*(?:$|[;&|>]|\d>)""")
_WHOLLY_OURS = re.compile(r"""\s*('[^']*'|"[^"$`]*"|[^\s;&|$`]+)(\s+-P)?(\s+-m\s+bearings)?\s+hook\s*""")
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*"?)|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_LARGEST = 2 << 20


def own_command() -> list[str]:
    """Bearings as a command that needs no PATH. `-P` keeps the project's own modules from being imported."""
    return [Path(sys.executable).as_posix(), "-P", "-m", "bearings"]


class Hook(NamedTuple):
    """An entry that runs Bearings' hook, and where it stands in the settings."""

    event: str
    group: Record
    group_number: int
    fields: Record
    number: int

    @property
    def command(self) -> str:
        return str(self.fields["command"])

    @property
    def is_wrapper(self) -> bool:
        """It is a command of the person's own, which runs the hook among other things. Those are never touched."""
        return not _WHOLLY_OURS.fullmatch(self.command)


class Settings(NamedTuple):
    path: Path
    text: str | None
    """As it was read; None if there is no file."""
    data: Record
    events: Collection[str]
    """Those that Bearings has a hook for."""

    @classmethod
    def read(cls, path: Path, events: Collection[str], *, skip_comments: bool = False) -> "Settings":
        """Settings whose comments were skipped must not be written back."""
        try:
            if not path.exists():
                return cls(path, None, {}, events)
            if not path.is_file() or path.stat().st_size > _LARGEST:
                _refuse(path, "it is not a regular file of at most 2 MB")
            text = path.read_bytes().decode()
            return cls.parse(path, _without_comments(text) if skip_comments else text, events)
        except OSError as error:
            _refuse(path, str(error.strerror))
        except UnicodeError:
            _refuse(path, "it is not UTF-8")

    @classmethod
    def parse(cls, path: Path, text: str | None, events: Collection[str]) -> "Settings":
        try:
            data = json.loads((text or "").removeprefix("\ufeff").strip() or "{}")
            json.dumps(data, allow_nan=False)
        except (ValueError, RecursionError) as error:
            if text and _without_comments(text) != text:
                _refuse(path, "it has comments, which Bearings could not keep", "Take them out")
            _refuse(path, f"it is not valid JSON ({error})")
        if not isinstance(data, dict) or not isinstance(data.get("hooks", {}), dict):
            _refuse(path, "it and its `hooks` must be JSON objects")
        for event in events:
            if not isinstance(data.get("hooks", {}).get(event, []), list):
                _refuse(path, f"`hooks.{event}` must be a list")
        return cls(path, text, data, events)

    def ours(self) -> list[Hook]:
        return [hook for event in self.events for hook in self._ours(event)]

    def registered(self) -> dict[str, str]:
        """The command that runs our hook, by event."""
        return {hook.event: hook.command for hook in self.ours()}

    def wrappers(self) -> list[str]:
        """The events for which a command of the person's own runs our hook."""
        return list(dict.fromkeys(hook.event for hook in self.ours() if hook.is_wrapper))

    def register(self, timeouts: Mapping[str, int], unit: str) -> list[str]:
        """Add what is missing and bring the rest up to date. Returns a line for each change."""
        command, changes = shlex.join([*own_command(), "hook"]), []
        for event, timeout in timeouts.items():
            wanted = {"type": "command", "command": command, "timeout": timeout}
            found = list(self._ours(event))
            if any(hook.command == command or hook.is_wrapper for hook in found):
                continue
            if found:
                changes.append(f"- {event}: {found[0].command}")
                found[0].fields.update(wanted)
            else:  # Last, since Codex trusts the person's other hooks by their position.
                self.data.setdefault("hooks", {}).setdefault(event, []).append({"hooks": [wanted]})
            changes.append(f"+ {event}: {command} (at most {timeout:,} {unit})")
        return changes

    def unregister(self) -> list[str]:
        """Take out our hooks, and whatever held nothing else. Returns a line for each."""
        hooks = [hook for hook in self.ours() if not hook.is_wrapper]
        for hook in hooks:
            hook.group["hooks"].remove(hook.fields)
            if not hook.group["hooks"]:
                self.data["hooks"][hook.event].remove(hook.group)
            if not self.data["hooks"][hook.event]:
                del self.data["hooks"][hook.event]
            if not self.data["hooks"]:
                del self.data["hooks"]
        return [f"- {hook.event}: {hook.command}" for hook in hooks]

    def encoded(self) -> bytes:
        """The data in the file's own indentation and line ends."""
        text = self.text or "\n"
        margin = re.search(r"^[ \t]+(?=\")", text, re.MULTILINE)
        body = json.dumps(self.data, indent=margin[0] if margin else 2, ensure_ascii=False)
        if text.startswith("\ufeff"):
            body = f"\ufeff{body}"
        if text.endswith("\n"):
            body += "\n"
        if "\r\n" in text:
            body = body.replace("\n", "\r\n")
        return body.encode("utf-8", "backslashreplace")  # A lone surrogate goes back as the escape that it came as.

    def _ours(self, event: str) -> Iterator[Hook]:
        for group_number, group in enumerate(self.data.get("hooks", {}).get(event, [])):
            hooks = lookup(group, "hooks")
            for number, fields in enumerate(hooks if isinstance(hooks, list) else ()):
                if _RUNS_OURS.search(str(lookup(fields, "command"))):
                    yield Hook(event, group, group_number, fields, number)


def _without_comments(text: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", text)


def _refuse(path: Path, cause: str, remedy: str = "Mend it") -> NoReturn:
    raise BearingsError(f"{path} was left untouched: {cause}. {remedy}, then run `bearings setup` again.")
