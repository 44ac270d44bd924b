"""The names of handoffs that lie loose among other files, by the folder that they lie in."""

_ANY_HANDOFF = ("*handoff*.md", "*hand-off*.md", "*handover*.md", "handoff.txt", "handoff.yaml", "handoff.yml")
_STEMS = ("session[-_]notes", "next[-_]session*", "continue[-_]here", "claude[-_]progress")
_USUAL = tuple(f"{stem}.{suffix}" for stem in _STEMS for suffix in ("md", "txt"))
_WHATS_NEXT = ("whats[-_]next.md", "whats[-_]next.txt")
_ANY = (*_ANY_HANDOFF, *_USUAL, *_WHATS_NEXT)
_OF_A_TOOL = ("checkpoint.md", "checkpoint.txt", "session[-_]state.md", "session[-_]state.txt")
_OF_A_SESSION = ("*next[-_]session*.md", "*session[-_]summary*.md", "session[-_]log*.md", "session[-_]notes*.md")
_AGENTS = (".claude", ".agents", ".agent", ".ai", ".codex", ".antigravity")
_DOCS = ("docs", "docs/ai")

HANDOFFS = {
    "": (*_ANY, "continuity_claude-*.md", "continuity.md"),
    **dict.fromkeys(_AGENTS, (*_ANY, *_OF_A_TOOL)),
    ".claude": (*_ANY, *_OF_A_TOOL, "handoff.json"),
    ".planning": (*_ANY_HANDOFF, *_USUAL),
    ".cursor": ("scratchpad.md",),
    ".remember": ("remember.md",),
    **dict.fromkeys(
        _DOCS, ("handoff.md", "handover.md", "handoff[-_]20*.md", "session[-_]hand*.md", "*[-_]handoff.md", *_USUAL)
    ),
}

PERHAPS_MANUALS = {
    "": (*_OF_A_TOOL, *_OF_A_SESSION),
    **dict.fromkeys(_AGENTS, _OF_A_SESSION),
    # `agent-handoffs.md`, in the plural, is about handing over in general.
    **dict.fromkeys(_DOCS, (*_OF_A_TOOL, *_OF_A_SESSION, *_WHATS_NEXT, "*handoff[-_]*.md", "*handover[-_]*.md")),
    **dict.fromkeys(("handoff", "handoffs"), ("*.md",)),
}
"""Model checkpoints, a server's sessions, a designer's handoff and a tutorial's last page go by these names too."""

LOOSE_FILES = {
    folder: HANDOFFS.get(folder, ()) + PERHAPS_MANUALS.get(folder, ()) for folder in HANDOFFS | PERHAPS_MANUALS
}
