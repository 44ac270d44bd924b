"""The demo's sample files, with their paths, commits and times filled in.

`${project}` is a named value. `${local}`, `${utc}` and `${millis}` are the file's own time; `${utc-20m}` is a
while before it, and `${local:%Y-%m-%d}` is it in a format.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import Any

_PLACEHOLDER = re.compile(r"\$\{(?P<name>\w+)(?:-(?P<earlier>\w+))?(?::(?P<format>[^}]+))?\}")
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def sample(name: str) -> str:
    return (files("bearings.demo") / "samples" / name).read_text("utf-8")


def table(name: str) -> dict[str, Any]:
    return tomllib.loads(sample(name))


@dataclass(frozen=True)
class Template:
    at: datetime
    values: Mapping[str, str]

    def aged(self, age: str) -> "Template":
        """The same, for a file written `age` earlier: `4d`, `2h30m`."""
        seconds = sum(int(number) * _SECONDS[unit] for number, unit in re.findall(r"(\d+)([dhms])", age))
        return Template(self.at.replace(microsecond=0) - timedelta(seconds=seconds), self.values)

    def fill(self, text: str, escape: Callable[[str], str] = str) -> str:
        return _PLACEHOLDER.sub(lambda found: escape(self._value(found)), text)

    def _value(self, found: re.Match[str]) -> str:
        at = self.aged(found["earlier"] or "").at
        match found["name"]:
            case "local":
                return at.astimezone().strftime(found["format"]) if found["format"] else at.astimezone().isoformat()
            case "utc":
                return at.astimezone(UTC).strftime(found["format"] or "%Y-%m-%dT%H:%M:%SZ")
            case "millis":
                return str(int(at.timestamp()) * 1000)
            case name:
                return self.values[name]
