"""From what a scan has read to the listing: one row for each checkpoint, dated and in order."""

import os
import time
from collections.abc import Iterable
from operator import attrgetter

from bearings.catalog.authors import UNKNOWN, Authors, authors_of, someone_else
from bearings.catalog.ignored import Ignored, ignored_checkpoints
from bearings.catalog.row import Listing, Row, Unlisted
from bearings.catalog.scan import Entry, Scan
from bearings.catalog.superseding import with_history
from bearings.catalog.threads import links_of
from bearings.model.time_origin import TimeOrigin
from bearings.state.folders import StateError
from bearings.state.log import log_path

_THREADED_IN_A_DRAFT = 200


def assemble(scan: Scan, cached_as: str | None) -> Listing:
    """`cached_as` keeps scans of different sources apart in the cache. Without it, a quick draft that asks no git."""
    authors = authors_of(scan.project, scan.entries.values(), cached_as=cached_as) if cached_as else UNKNOWN
    entries = _one_path_each(entry for entry in scan.entries.values() if entry.row)
    rows = _one_copy_each(_with_git(entry.row, entry, authors) for entry in entries.values() if entry.row)
    rows.sort(key=attrgetter("saved", "id"), reverse=True)

    problems, skipped, unread = list(scan.problems), list(scan.skipped), 0
    accounted = set(entries)
    for entry in scan.entries.values():
        if not entry.is_read:
            unread += 1
        elif entry.failure and entry.file not in accounted:
            accounted.add(entry.file)
            problems.append(entry.failure)
        elif entry.refusal and entry.file not in accounted:
            skipped.append(Unlisted(entry.source.name, entry.candidate.path, entry.refusal))
    try:
        ignored = ignored_checkpoints(scan.project)
    except StateError as error:
        ignored = None
        problems.append(Unlisted("", str(log_path(scan.project.key)), str(error)))
    problems = list({(problem.path, problem.message): problem for problem in problems}.values())
    links = links_of(rows if cached_as else rows[:_THREADED_IN_A_DRAFT], scan.project)
    return Listing(with_history(rows, links, ignored or Ignored()), problems, skipped, unread, ignored)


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
    """Identical copies are one checkpoint. Sources list this worktree first, so its copy stands for them."""
    chosen: dict[tuple[str, str, str], Row] = {}
    for row in rows:
        chosen.setdefault((row.source, row.id, row.digest), row)
    return list(chosen.values())


def _with_git(row: Row, entry: Entry, authors: Authors) -> Row:
    """The row with its author only if that is someone else, and with a time if it records none."""
    commit = authors.commits.get(entry.candidate.path)
    names = (commit.author, commit.email) if commit else (row.author,) if row.author else ()
    author = someone_else(authors.identity, names) if names else None
    sha = commit.sha if commit else None
    if row.undated:
        saved, origin = (commit.at, TimeOrigin.GIT) if commit else (entry.modified, TimeOrigin.MTIME)
        offset = time.localtime(saved).tm_gmtoff
        return row._replace(author=author, commit=sha, saved=saved, origin=origin, offset=offset)
    return row._replace(author=author, commit=sha) if commit or author != row.author else row
