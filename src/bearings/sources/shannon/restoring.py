"""What Shannon's own restore does once it has a checkpoint: load its memories and check what it counts on."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bearings.formats.text import read_text
from bearings.model.checkpoint import Checkpoint, Context, Extra, Memory, Restored, Role
from bearings.model.display import headline
from bearings.model.errors import Unreadable
from bearings.model.finding import Finding, Severity
from bearings.model.item import Section
from bearings.reader.read import read_markdown
from bearings.sources.shannon.installed import Installed
from bearings.sources.shannon.record import structured, texts_of
from bearings.sources.shannon.shapes import Needs
from bearings.sources.shannon.store import Store, plain_name

_CRITICAL = ("spec_analysis", "phase_plan")
_WEIGHTS: tuple[tuple[str, Severity, tuple[str, ...], str | None], ...] = (
    ("critical", Severity.DANGER, _CRITICAL, "Have the specification analysed or the phases planned again first."),
    ("important", Severity.WARNING, ("wave_", "decisions"), "You can go on, but the agent will lack that context."),
    ("optional", Severity.NOTE, ("",), None),
)
_KNOWN_MAJOR_VERSIONS = ("4", "5")
_STEPS = re.compile(r"""(?:^ *|")(?:completed|remaining)_steps"?:""", re.MULTILINE)
_MOST_MEMORIES = 500


def with_memories(checkpoint: Checkpoint, needs: Needs, store: Store) -> Checkpoint:
    names = [name for name in dict.fromkeys(map(plain_name, needs.memories)) if name != checkpoint.id]
    if needs.is_nested:
        names += [_expected(kind, checkpoint, store) for kind in _CRITICAL if not any(kind in name for name in names)]
    if not names:
        return checkpoint
    loaded = {name: _load(name, store) for name in names[:_MOST_MEMORIES]}
    memories = tuple(found for found in loaded.values() if isinstance(found, Memory))
    missing = {name: found for name, found in loaded.items() if isinstance(found, Finding)}
    too_many = f"It lists {len(names):,} memories; only the first {_MOST_MEMORIES} are loaded."
    context = Context(memories, Restored(len(memories), len(loaded), tuple(missing)))
    return replace(checkpoint, context=context).adding(
        facts={"Memories": f"{len(memories)} of {len(loaded)} restored"},
        findings=missing.values(),
        problems=[too_many] if len(names) > _MOST_MEMORIES else [],
    )


def _load(name: str, store: Store) -> Memory | Finding:
    """The memory, or the finding that says why it cannot be had."""
    if not (path := store.path_of(name)):
        return _missing(name, None)
    try:
        return Memory(name, str(path), read_text(path).text)
    except Unreadable as error:
        return _missing(name, str(error))


def _expected(kind: str, checkpoint: Checkpoint, store: Store) -> str:
    """The memory of this kind that is there, the project's own first; else the name that it would have."""
    names = [store.name_of(found) for found in store.files() if isinstance(found, str)]
    usual = "_".join(filter(None, (kind, checkpoint.location.project)))
    return usual if usual in names else next((name for name in reversed(names) if kind in name), usual)


def _missing(name: str, trouble: str | None) -> Finding:
    weight, severity, _, advice = next(row for row in _WEIGHTS if any(part in name for part in row[2]))
    message = f"The {weight} memory {name} {'cannot be read' if trouble else 'is missing'}"
    return Finding("memory-missing", severity, message, evidence=(trouble,) if trouble else (), advice=advice)


def with_wave_plan(checkpoint: Checkpoint, needs: Needs, store: Store) -> Checkpoint:
    name = f"wave_{needs.wave}_plan"
    listed = (plain_name(memory) for memory in needs.memories if memory.startswith(f"{name}_"))
    path = next(filter(None, map(store.path_of, (name, f"{name}_{checkpoint.location.project}", *listed))), None)
    try:
        done, left = _steps(path) if path and needs.wave is not None else ([], [])
    except Unreadable as error:
        return checkpoint.adding(problems=[f"{Path(error.path).name}: {error.reason}"])
    if not (done or left):
        return checkpoint
    lines = [*(f"- [x] {step}" for step in done), *(f"- [ ] {step}" for step in left)]
    title = f"Wave {needs.wave} plan ({len(done)} of {len(lines)} steps done)"
    if left and needs.is_wave_next:
        next_action = f"{checkpoint.overview.next_action}. Next step: {headline(left[0])}"
        checkpoint = checkpoint.with_overview(next_action=next_action)
    return replace(checkpoint, extras=(Extra(title, "\n".join(lines), Role.PLAN, str(path)), *checkpoint.extras))


def _steps(path: Path) -> tuple[list[str], list[str]]:
    text = read_text(path).text
    if found := structured(text, str(path), _STEPS.search):
        return texts_of(found.record.take("completed_steps")), texts_of(found.record.take("remaining_steps"))
    plan = read_markdown(text)
    done, left = plan.items_in(Section.COMPLETED), plan.items_in(Section.REMAINING)
    return [item.markdown for item in done], [item.markdown for item in left]


def setup_findings(needs: Needs, installed: Installed) -> Iterator[Finding]:
    if not installed.has_server("serena"):
        yield Finding(
            "mcp-missing",
            # Any agent may have written a plain note, and none needs Serena to follow one.
            Severity.WARNING if needs.by_shannon else Severity.NOTE,
            "Serena is not among the MCP servers configured for Claude Code",
            advice="Add it with `claude mcp add`, or the next session cannot open these memories itself.",
        )
    for server in dict.fromkeys(needs.servers):
        if "serena" not in server.casefold() and not installed.has_server(server):
            message = f"The MCP server {server}, which it used, is not configured for Claude Code"
            yield Finding("mcp-missing", Severity.NOTE, message)
    if needs.version:
        yield from _version(needs.version.lstrip("vV"), installed.plugin_version("shannon"))


def _version(saved: str, present: str | None) -> Iterator[Finding]:
    if present and _release(saved) != _release(present):
        message = f"Saved by Shannon {saved}, and {present} is installed"
    elif not present and saved.partition(".")[0] not in _KNOWN_MAJOR_VERSIONS:
        message = f"Saved by Shannon {saved}; Bearings knows versions {' and '.join(_KNOWN_MAJOR_VERSIONS)}"
    else:
        return
    advice = "Read it in full: some of its fields may be missed or mean something else."
    yield Finding("version-mismatch", Severity.WARNING, message, advice=advice)


def _release(version: str) -> str:
    """`4.0` and `v4.0.0` are one."""
    return re.sub(r"(?:\.0)+$", "", version[:40].lstrip("vV"))
