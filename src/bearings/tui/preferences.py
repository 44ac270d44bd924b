"""The one thing that the app remembers about the person: the theme they chose."""

from contextlib import suppress

from bearings.state import atomic
from bearings.state.folders import make_private, state_home


def theme() -> str | None:
    with suppress(OSError, ValueError):
        if (path := state_home() / "theme").is_file():
            return path.read_text(encoding="utf-8").strip()
    return None


def keep_theme(name: str) -> None:
    make_private(state_home())
    atomic.replace(state_home() / "theme", name.encode())
