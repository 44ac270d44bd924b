"""Every structured shape of a Shannon checkpoint, as one table of keys.

The shapes differ mostly in how they nest the same keys, and a model picks among them freely, so none is told from
another. What the table does not name goes to the general reader.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from bearings.formats.tree import Tree, as_int, as_list, as_text, dig, line_of
from bearings.model.checkpoint import Content, Extra, listing
from bearings.model.item import Check, Item, Result, Section
from bearings.reader.read import read_tree, salvaged
from bearings.reader.results import result_of
from bearings.sources.shannon import integrity
from bearings.sources.shannon.record import Record, Structured, texts_of
from bearings.sources.shannon.waves import take_waves, with_invalid_state, with_waves

PHASES = ("analysis", "planning", "implementation", "testing", "deployment")

# What the general reader calls it, and Shannon's keys for it, written as `Record` takes them.
_SINGLES = {
    "timestamp": ("timestamp", "checkpoint_timestamp", "end_time", "created_at"),
    "objective": ("north_star_goal", "user_intent", "current_focus", "about_to_spawn"),
    "summary": ("continuation_context", "conversation_summary", "current_context", "current_focus"),
    "project": ("project_id", "project_name", "project.name"),
    "working_dir": ("root_path", "user_project_path"),
    "branch": ("git_branch",),
    "commit": ("git_commit",),
    "session_id": ("session_id",),
    "next_action": ("next_action",),
}
_LISTS = {
    "in_progress": ("in_progress_tasks", ".in_progress"),
    "remaining": ("pending_tasks", "active_todos", "next_steps", "next_actions", "pending_steps", "pending_tomorrow"),
    "pending_work": ("pending_integrations",),
    "completed": ("completed_todos", "completed_steps", "completed_today", "components_built", ".completed"),
    "decisions": ("key_decisions", "decisions_made", "decisions"),
    "blockers": ("blocked_tasks", "blocked_todos", "blockers"),
    "risks": ("known_issues", "technical_debt", "important_notes"),
    "in_progress_files": ("in_progress_files",),
    "files": ("modified_files", "files_created", "files_modified", "pending_files"),
}
_NESTED = (
    *("metadata", "project_state", "serena_memory_keys", "active_work", "wave_context", "agent_context"),
    *("key_decisions", "validation_status"),
)
_OBJECTS = ("metadata", "project_state", "active_work", "wave_context", "agent_context", "todo_state")
_SERVER_LISTS = ("active", "required", "available", "connected", "active_mcps", "required_mcps", "available_mcps")
_SERVER_NAME = re.compile(r"[\w@][\w@./:-]{0,60}")


class Needs(NamedTuple):
    """What a checkpoint counts on finding when it is restored."""

    memories: list[str]
    servers: list[str]
    by_shannon: bool
    """Otherwise it is a note that any agent may have left with Serena."""
    is_nested: bool = False
    wave: int | None = None
    is_wave_next: bool = False
    """Its next action is to work on `wave`."""
    version: str | None = None


def read_shape(found: Structured) -> tuple[Content, Needs]:
    record = found.record
    is_nested = any(isinstance(record.rest.get(key), dict) for key in ("project_state", "active_work", "wave_context"))
    # Cut short early enough, a nested one has only its metadata left.
    expected = _NESTED if is_nested or list(record.rest) == ["metadata"] else ()
    absent = ", ".join(key for key in expected if key not in record.rest)
    stated_phase = as_text(dig(record.rest, "project_state.active_phase", "active_phase"))
    mistyped = [key for key in _OBJECTS if record.rest.get(key) and not isinstance(record.rest[key], dict)]
    waves = take_waves(record)
    memories = _names(_ungrouped(record.entries("serena_memory_keys", "serena_keys") or []))
    servers, version = _servers(record), record.text("shannon_version")
    facts = {
        "Type": record.text("checkpoint_type", ".type"),
        "Checkpoint ID": record.text("checkpoint_id"),
        "Version": version,
        "Kept for (days)": record.text("retention_days"),
    }
    phase = record.text("active_phase", "phase_name", "current_phase")
    title, recorded_hash = record.text(".label", ".name"), record.text(integrity.KEY)
    agents, counts = _agents(record), _counts(record)

    known: dict[str, Tree] = {name: record.take(*keys) for name, keys in _SINGLES.items()}
    known |= {name: entries for name, keys in _LISTS.items() if (entries := record.entries(*keys)) is not None}
    checks = _checks(record)
    content = read_tree({"fields": known, **counts, "other": record.rest})
    content = replace(
        content,
        title=title or content.title,
        overview=replace(content.overview, status=phase or content.overview.status),
        items=(*checks, *content.items),
        facts={name: fact for name, fact in (("Project", content.location.project), ("Phase", phase)) if fact},
        extras=(*agents, *_changes(known.get("files")), *content.extras),
        problems=(*content.problems, *(f"`{key}` should be an object, so it may be misread." for key in mistyped)),
    )
    content = with_waves(content, waves).adding(facts=facts)
    content = integrity.with_integrity(content, recorded_hash, found.source)
    if stated_phase and stated_phase.casefold() not in PHASES:
        content = with_invalid_state(content, f"Its phase is “{stated_phase}”, not one of {', '.join(PHASES)}")
    if found.lost:
        lost = f"{found.lost}; not there at all: {absent}" if absent else found.lost
        content = content.adding(findings=[salvaged(lost)])
    is_wave_next = waves.next is not None and waves.next.number == waves.current
    return content, Needs(memories, servers, True, is_nested, waves.current, is_wave_next, version)


def _ungrouped(entries: list[Tree]) -> list[Tree]:
    """Memories may have been sorted into groups, as in `{"critical": […], "waves": […]}`."""
    names: list[Tree] = []
    for entry in entries:
        if isinstance(entry, dict) and all(isinstance(group, list) for group in entry.values()):
            names += [name for group in entry.values() for name in as_list(group)]
        else:
            names.append(entry)
    return names


def _names(entries: list[Tree] | None) -> list[str]:
    """A list may have been written as one string."""
    texts = (as_text(dig(entry, "name", "key") or entry) or "" for entry in entries or [])
    return [name for text in texts for part in re.split(r"[,\n]", text) if (name := part.strip(" []'\"`"))]


def _servers(record: Record) -> list[str]:
    """Only their names. A model may have copied their whole configuration, secrets and all."""
    entries: list[Tree] = []
    for entry in record.entries("project_mcps", "mcps") or []:
        if not isinstance(entry, dict):
            entries.append(entry)
        elif isinstance(entry.get("name"), str):
            entries.append(entry["name"])
        else:
            lists = (entry.get(key) for key in _SERVER_LISTS)
            named = (dig(server, "name") or server for listed in lists if isinstance(listed, list) for server in listed)
            entries += [name for name in named if isinstance(name, str)]
            entries += [name for name, state in entry.items() if state in ("connected", "available")]
    return [name for name in _names(entries) if _SERVER_NAME.fullmatch(name)]


def _agents(record: Record) -> tuple[Extra, ...]:
    active = texts_of(record.entries("active_agents", "active_sub_agents"))
    handoff = record.take("agent_handoff_data")
    lines = [f"Active: {', '.join(active)}"] if active else []
    if isinstance(handoff, dict) and handoff.keys() & {"from_agent", "to_agent"}:
        giver, taker = (as_text(handoff.pop(key, None)) or "an agent" for key in ("from_agent", "to_agent"))
        said = "; ".join(filter(None, (as_text(handoff.pop("context", None)), as_text(handoff))))
        lines.append(f"From {giver} to {taker}: {said}" if said else f"From {giver} to {taker}")
    else:
        lines += texts_of(handoff)
    return listing("Agent handoff", lines)


def _changes(files: Tree) -> tuple[Extra, ...]:
    """A list of files holds only their paths, and one shape says what changed in each."""
    told = (entry for entry in as_list(files) if dig(entry, "change_summary"))
    return listing("Changes", (f"{as_text(dig(it, 'path'))}: {as_text(dig(it, 'change_summary'))}" for it in told))


def _checks(record: Record) -> list[Item]:
    checks = []
    gates = record.take("validation_status")
    for name, value in gates.items() if isinstance(gates, dict) else [("validation", gates)]:
        if said := as_text(value):
            title = name.removesuffix("_passing").replace("_", " ").capitalize()
            detail = {"true": "passing", "false": "not passing"}.get(said.casefold(), said.replace("_", " "))
            check = Check(result_of(said), detail)
            checks.append(Item(Section.VALIDATION, title, check=check, line=line_of(value)))
    counts = [record.take(f"tests.{key}") for key in ("total_tests", "passed", "failed")]
    total, passed, failed = map(as_int, counts)
    if passed is not None or failed is not None:
        detail = f"{passed or 0}{f' of {total}' if total else ''} passed, {failed or 0} failed"
        result = Result.FAIL if failed else Result.PASS if passed else Result.NOT_RUN
        checks.append(Item(Section.VALIDATION, "Tests", check=Check(result, detail), line=line_of(counts)))
    return checks


def _counts(record: Record) -> dict[str, Tree]:
    """One shape only counts its tasks. To the general reader `completed: 3` would be an item called 3."""
    tasks = record.rest.get("tasks")
    if not isinstance(tasks, dict) or not all(isinstance(value, str) for value in tasks.values()):
        return {}
    del record.rest["tasks"]
    blocked = as_int(tasks.get("blocked"))
    blockers: dict[str, Tree] = {"blockers": [f"Tasks blocked: {blocked}; the checkpoint does not say which"]}
    return {"counts": as_text(tasks), **(blockers if blocked else {})}
