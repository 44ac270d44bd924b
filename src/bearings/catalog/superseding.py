"""Each row's place among the others: its thread, and whether it is superseded or ignored."""

from collections import Counter

from bearings.catalog.ignored import Ignored
from bearings.catalog.row import History, Row


def with_history(rows: list[Row], links: dict[str, str], ignored: Ignored) -> list[Row]:
    """The rows, newest first as they were given. `links` has the key of the note that each one continues."""
    threads = _threads(rows, links)
    sizes = Counter(threads.values())
    newest: dict[str, Row] = {}
    marked = []
    for row in rows:
        is_ignored = row in ignored
        if thread := threads.get(row.key):
            later = newest.get(thread)
            later = later if later and _takes_over(later, row) else None
            history = History.IGNORED if is_ignored else row.history or (History.SUPERSEDED if later else None)
            row = row._replace(
                thread=thread,
                thread_size=sizes[thread],
                follows=links.get(row.key),
                history=history,
                superseded_by=later,
            )
            if not row.blocked and (thread not in newest or _weight(row) > _weight(newest[thread])):
                newest[thread] = row
        elif is_ignored:
            row = row._replace(history=History.IGNORED)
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


def _takes_over(later: Row, row: Row) -> bool:
    """The one that a tool's own pointer names stays live beside the copies that the tool has made since."""
    is_pointed_at = row.latest and later.source == row.source
    return later.saved > row.saved and _weight(later) >= _weight(row) and not is_pointed_at


def _weight(row: Row) -> int:
    """A hint never takes over from a real note, nor one that its own tool has put aside from a live one."""
    is_put_aside = row.history is History.SCRIPTED or (row.history is History.FINISHED and not row.all_done)
    return 0 if is_put_aside else 1 if row.hint else 2
