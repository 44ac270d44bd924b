"""From what a scan has read to the listing: one row for each entry, dated, ordered and given its standing."""

import os
import time
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from bearings.catalog.provenance import Provenance
from bearings.catalog.row import Listing, Row, Unlisted
from bearings.catalog.scan import Entry, Scan
from bearings.catalog.superseding import settle
from bearings.model.errors import Unreadable


def assemble(scan: Scan, provenance: Provenance) -> Listing:
    listing = Listing(problems=list(scan.problems), skipped=list(scan.skipped))
    entries = _one_path_each(entry for entry in scan.entries.values() if isinstance(entry.outcome, tuple))
    listing.rows = _one_copy_each(_row(entry, provenance) for entry in entries.values())
    listing.rows.sort(key=attrgetter("saved", "id"), reverse=True)

    accounted = set(entries)
    for entry in scan.entries.values():
        if entry.outcome is None:
            listing.unread += 1
        elif isinstance(entry.outcome, Unreadable) and entry.file not in accounted:
            accounted.add(entry.file)
            listing.problems.append(Unlisted(entry.source.name, entry.outcome.path, entry.outcome.reason))
        elif isinstance(entry.outcome, str) and entry.file not in accounted:
            listing.skipped.append(Unlisted(entry.source.name, entry.candidate.path, entry.outcome))
    settle(listing, scan.project)
    listing.problems = list({problem[1:]: problem for problem in listing.problems}.values())
    return listing


def _one_path_each(entries: Iterable[Entry]) -> dict[int, Entry]:
    """By file. The first to reach a file has it, though a link gives way to the file's own name."""
    chosen: dict[int, Entry] = {}
    parts: dict[str, Entry] = {}
    for entry in entries:
        if parts.get(entry.candidate.path, entry).source is not entry.source:
            continue
        first = chosen.setdefault(entry.file, entry)
        if first is not entry and first.source is entry.source and os.path.islink(first.candidate.path):
            chosen[entry.file] = entry
        for path in entry.candidate.also:
            parts[path] = entry
    return chosen


def _one_copy_each(rows: Iterable[Row]) -> list[Row]:
    """Identical copies are one entry. Sources list this worktree first, so its copy stands for them."""
    chosen: dict[tuple[str, str, str], Row] = {}
    for row in rows:
        chosen.setdefault((row.source, row.id, row.digest), row)
    return list(chosen.values())


def _row(entry: Entry, provenance: Provenance) -> Row:
    fields: Any = entry.outcome
    row = Row(*fields)
    commit = provenance.commits.get(entry.candidate.path)
    if commit:
        row.author = provenance.someone_else(*commit[1:])
    elif row.author:
        row.author = provenance.someone_else(row.author)
    if row.saved is None:
        row.saved, row.origin = (commit[0], "git") if commit else (entry.modified, "mtime")
        row.offset = time.localtime(row.saved).tm_gmtoff
    return row
