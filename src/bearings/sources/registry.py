"""Every source, one line each. Where two of them find the same file, the earlier one has it."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bearings.sources.base import Source

NAMES = (
    "checkpoint",
    "journal",
    "gsd",
    "shannon",
    "foxctl",
    "yakos",
    "feature",
    "gstack",
    "session",
    "handoff",
)


def source(name: str) -> Source:
    """Each name is a module here that defines `SOURCE`."""
    found: Source = import_module(f"bearings.sources.{name}.source").SOURCE
    return found


def sources() -> dict[str, Source]:
    return {name: source(name) for name in NAMES}
