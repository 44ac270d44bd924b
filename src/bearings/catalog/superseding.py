"""Each row's place among the others: its thread, and whether it is superseded or ignored."""

from collections import Counter
from dataclasses import replace

from bearings.catalog import cache
from bearings.catalog.row import History, Row
from bearings.repo.project import Project
from bearings.state import log

Ignored = set[tuple[str, ...]]
"""The source, id and digest of each."""


def with_history(rows: list[Row], links: dict[str, str], ignored: Ignored) -> list[Row]:
    """The rows, newest first as they were given. `links` has the key of the note that each one continues."""
    threads = _threads(rows, links)
    sizes = Counter(threads.values())
    newest: dict[str, Row] = {}
    marked = []
    for row in rows:
        is_ignored = bool(ignored) and (row.source, row.id, row.digest) in ignored
        if thread := threads.get(row.key):
            later = newest.get(thread)
            later = later if later and later.saved > row.saved and _weight(later) >= _weight(row) else None
            history = History.IGNORED if is_ignored else row.history or (History.SUPERSEDED if later else None)
            row = replace(
                row,
                thread=thread,
                thread_size=sizes[thread],
                follows=links.get(row.key),
                history=history,
                superseded_by=later,
            )
            if not row.blocked and (thread not in newest or _weight(row) > _weight(newest[thread])):
                newest[thread] = row
        elif is_ignored:
            row = replace(row, history=History.IGNORED)
        marked.append(row)
    return marked


def _threads(rows: list[Row], links: dict[str, str]) -> dict[str, str]:
    """By key, the thread of each row that is not alone. A thread has the id of its first note."""
    threads: dict[str, str] = {}
    continued = set(links.values())
    for row in reversed(rows) if links else ():
        if row.key in links or row.key in continued:
            threads[row.key] = threads.get(links.get(row.key, ""), row.thread)
    return threads


def _weight(row: Row) -> int:
    """A hint never takes over from a real note, nor one that its own tool has put aside from a live one."""
    is_put_aside = row.history is History.SCRIPTED or (row.history is History.FINISHED and not row.all_done)
    return 0 if is_put_aside else 1 if row.hint else 2


def ignored_checkpoints(project: Project) -> Ignored:
    if not (stamp := cache.stamp(log.log_path(project.key))):
        return set()
    table = cache.Table[tuple[cache.Stamp, Ignored]](project.key, "ignored")
    if not (known := table.get("")) or known[0] != stamp:
        table.put("", known := (stamp, _read_ignored(project)))
    return known[1]


def _read_ignored(project: Project) -> Ignored:
    ignored: Ignored = set()
    for record in log.of_kinds(project.key, "ignored", "unignored"):
        entry = tuple(str(record.get(name)) for name in ("source", "checkpoint_id", "digest"))
        if record.get("resolution") == "ignored":
            ignored.add(entry)
        elif record.get("resolution") == "unignored":
            ignored.discard(entry)
    return ignored
