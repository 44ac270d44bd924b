"""What Shannon's own restore does once it has a checkpoint: load its memories and check what it counts on."""

import re
from collections.abc import Iterator
from pathlib import Path

from bearings.formats.data import load_data
from bearings.formats.text import read_text
from bearings.formats.tree import Malformed
from bearings.model.display import headline
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding, Severity
from bearings.model.legacy import Checkpoint, Memory, Restored, Section
from bearings.reader.items import as_items
from bearings.reader.prose import read_prose
from bearings.sources.shannon.installed import Installed
from bearings.sources.shannon.record import Record
from bearings.sources.shannon.shapes import Needs
from bearings.sources.shannon.store import Store, plain_name

_CRITICAL = ("spec_analysis", "phase_plan")
_WEIGHTS: tuple[tuple[str, Severity, tuple[str, ...], str | None], ...] = (
    ("critical", "danger", _CRITICAL, "Have the specification analysed or the phases planned again first."),
    ("important", "warning", ("wave_", "decisions"), "You can go on, but the agent will lack that context."),
    ("optional", "note", ("",), None),
)
_KNOWN_MAJOR_VERSIONS = ("4", "5")
_MOST_MEMORIES = 500


def restore_memories(checkpoint: Checkpoint, needs: Needs, store: Store) -> None:
    names = [name for name in dict.fromkeys(map(plain_name, needs.memories)) if name != checkpoint.id]
    if needs.is_nested:
        names += [_expected(kind, checkpoint, store) for kind in _CRITICAL if not any(kind in name for name in names)]
    if len(names) > _MOST_MEMORIES:
        checkpoint.problems.append(f"It lists {len(names):,} memories; only the first {_MOST_MEMORIES} are loaded.")
        del names[_MOST_MEMORIES:]
    missing = []
    for name in names:
        if finding := _restore(name, checkpoint, store):
            missing.append(name)
            checkpoint.findings.append(finding)
    if names:
        checkpoint.restored = Restored(restored=len(names) - len(missing), total=len(names), missing=missing)
        checkpoint.facts["Memories"] = f"{len(names) - len(missing)} of {len(names)} restored"


def _restore(name: str, checkpoint: Checkpoint, store: Store) -> Finding | None:
    """Add the memory to the checkpoint, or give the finding that says why not."""
    if not (path := store.path_of(name)):
        return _missing(name, None)
    try:
        checkpoint.memories.append(Memory(name=name, path=str(path), text=read_text(path).text))
    except Unreadable as error:
        return _missing(name, str(error))
    return None


def _expected(kind: str, checkpoint: Checkpoint, store: Store) -> str:
    """The memory of this kind that is there, the project's own first; else the name that it would have."""
    names = [store.name_of(found) for found in store.files() if isinstance(found, str)]
    usual = "_".join(filter(None, (kind, checkpoint.project)))
    return usual if usual in names else next((name for name in reversed(names) if kind in name), usual)


def _missing(name: str, trouble: str | None) -> Finding:
    weight, severity, _, advice = next(row for row in _WEIGHTS if any(part in name for part in row[2]))
    return Finding(
        code="memory-missing",
        severity=severity,
        message=f"The {weight} memory {name} {'cannot be read' if trouble else 'is missing'}",
        evidence=[trouble] if trouble else [],
        advice=advice,
    )


def add_wave_plan(checkpoint: Checkpoint, needs: Needs, store: Store) -> None:
    name = f"wave_{needs.wave}_plan"
    listed = (plain_name(memory) for memory in needs.memories if memory.startswith(f"{name}_"))
    path = next(filter(None, map(store.path_of, (name, f"{name}_{checkpoint.project}", *listed))), None)
    if needs.wave is None or not path:
        return
    try:
        done, left = _steps(path)
    except Unreadable as error:
        checkpoint.problems.append(f"{path.name}: {error.reason}")
        return
    if done or left:
        lines = [*(f"- [x] {step}" for step in done), *(f"- [ ] {step}" for step in left)]
        title = f"Wave {needs.wave} plan ({len(done)} of {len(done) + len(left)} steps done)"
        checkpoint.sections.insert(0, Section(title=title, text="\n".join(lines), role="plan", path=str(path)))
    if left and f"wave {needs.wave}" in (checkpoint.next_action or ""):
        checkpoint.next_action = f"{checkpoint.next_action}. Next step: {headline(left[0])}"


def _steps(path: Path) -> tuple[list[str], list[str]]:
    text = read_text(path).text
    if keyed := re.search(r"""(?:^ *|")(?:completed|remaining)_steps"?:""", text, re.MULTILINE):
        fence = text.rfind("```", 0, keyed.start())
        try:
            tree = load_data(text[fence:].partition("\n```")[0] if fence >= 0 else text, path).tree
        except Malformed:
            tree = None
        if isinstance(tree, dict):
            record = Record(tree)
            return as_items(record.take("completed_steps")), as_items(record.take("remaining_steps"))
    prose = read_prose(text)
    return prose.completed, [task.text for task in prose.remaining]


def setup_findings(
    checkpoint: Checkpoint, needs: Needs, installed: Installed, *, by_shannon: bool
) -> Iterator[Finding]:
    if not installed.has_server("serena"):
        yield Finding(
            code="mcp-missing",
            # Any agent may have written a plain note, and none needs Serena to follow one.
            severity="warning" if by_shannon else "note",
            message="Serena is not among the MCP servers configured for Claude Code",
            advice="Add it with `claude mcp add`, or the next session cannot open these memories itself.",
        )
    for server in dict.fromkeys(needs.servers):
        if "serena" not in server.casefold() and not installed.has_server(server):
            message = f"The MCP server {server}, which it used, is not configured for Claude Code"
            yield Finding(code="mcp-missing", severity="note", message=message)
    if saved := checkpoint.facts.get("Version"):
        yield from _version(saved.lstrip("vV"), installed.plugin_version("shannon"))


def _version(saved: str, present: str | None) -> Iterator[Finding]:
    if present and _release(saved) != _release(present):
        message = f"Saved by Shannon {saved}, and {present} is installed"
    elif not present and saved.partition(".")[0] not in _KNOWN_MAJOR_VERSIONS:
        message = f"Saved by Shannon {saved}; Bearings knows versions {' and '.join(_KNOWN_MAJOR_VERSIONS)}"
    else:
        return
    advice = "Read it in full: some of its fields may be missed or mean something else."
    yield Finding(code="version-mismatch", severity="warning", message=message, advice=advice)


def _release(version: str) -> str:
    """`4.0` and `v4.0.0` are one."""
    return re.sub(r"(?:\.0)+$", "", version[:40].lstrip("vV"))
