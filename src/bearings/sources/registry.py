"""Every source, one line each. Where two of them find the same file, the earlier one has it."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # An idle hook imports this module, but loads no source.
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
    "plan",
    "session",
    "handoff",
)


def source(name: str) -> Source:
    found: Source = import_module(f"bearings.sources.{name}.source").SOURCE
    return found


def sources() -> dict[str, Source]:
    return {name: source(name) for name in NAMES}
