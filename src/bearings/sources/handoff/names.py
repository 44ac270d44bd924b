"""The names of handoffs that lie loose among other files, by the folder that they lie in."""

import os
import re
from pathlib import Path

_ANY_HANDOFF = ("*handoff*.md", "*hand-off*.md", "*handover*.md", "handoff.txt", "handoff.yaml", "handoff.yml")
_STEMS = (
    "session[-_]notes",
    "session[-_]state",
    "next[-_]session",
    "continue[-_]here",
    "whats[-_]next",
    "claude[-_]progress",
    "checkpoint",
)
_USUAL = tuple(f"{stem}.{suffix}" for stem in _STEMS for suffix in ("md", "txt"))
_ANY = (*_ANY_HANDOFF, *_USUAL)

LOOSE_FILES = {
    "": (*_ANY, "continuity_claude-*.md", "continuity.md"),
    ".claude": (*_ANY, "handoff.json"),
    **dict.fromkeys((".agents", ".agent", ".ai", ".codex"), _ANY),
    ".cursor": ("scratchpad.md",),
    ".remember": ("remember.md",),
    # Among a project's documentation, `agent-handoffs.md` is more likely a manual.
    **dict.fromkeys(
        ("docs", "docs/ai"),
        ("handoff.md", "handover.md", "handoff[-_]20*.md", "session[-_]hand*.md", "*[-_]handoff.md", *_USUAL),
    ),
}

_ALSO_A_MANUAL = re.compile(r"(?i)(?:checkpoint|session.state|docs[\\/](?:whats.next|checkpoint|session.state))\.\w+")


def may_be_a_manual(path: str, root: Path) -> bool:
    """Model checkpoints, a server's session state and a tutorial's last page go by these names too."""
    return bool(_ALSO_A_MANUAL.fullmatch(os.path.relpath(path, root)))
