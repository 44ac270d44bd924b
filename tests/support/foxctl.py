"""foxctl's stores, as real SQLite files in the scratch home."""

import json
import sqlite3
from contextlib import closing

from bearings.catalog.catalog import Catalog
from bearings.catalog.reading import read
from bearings.sources.base import Candidate
from bearings.sources.foxctl.source import SOURCE
from tests.support.clock import NOW

SNAPSHOTS = """
CREATE TABLE IF NOT EXISTS named_memory (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, type TEXT NOT NULL, workspace TEXT NOT NULL, session_id TEXT, summary TEXT,
  result BLOB NOT NULL, created_at TEXT NOT NULL, embedding BLOB
)"""
SESSIONS = """
CREATE TABLE IF NOT EXISTS sessions (
  id TEXT PRIMARY KEY, workspace_id TEXT DEFAULT '', workspace_path TEXT, git_branch TEXT, started_at TEXT,
  ended_at TEXT, updated_at TEXT, summary TEXT, accomplished TEXT, decisions TEXT, gotchas TEXT, user_insights TEXT,
  key_files TEXT, parent_session_id TEXT, agent_id TEXT DEFAULT 'foxctl', status TEXT DEFAULT 'ok', error_message TEXT
)"""
TASK = {
    "id": "T1",
    "title": "Send reminders",
    "status": "in_progress",
    "description": "One email per overdue invoice",
    "notes": "The template is ready",
    "gotchas": "Weekends do not count",
}
PLAN = {
    "file_path": "/home/dev/.claude/plans/dunning.md",
    "file_name": "dunning.md",
    "title": "Chase late payers",
    "sections": ["Schedule", "Wording"],
}


def snapshot_of(workspace, name="snap-1", at="2026-06-09T14:00:00Z", **fields):
    return {
        "snapshot_id": name,
        "trigger": "pre_compact",
        "workspace": str(workspace),
        "timestamp": at,
        "active_task": TASK,
        "active_plan": PLAN,
        "pending_todos": [{"id": "T2", "title": "Add a late fee", "status": "pending"}, TASK],
        "summary": "Overdue invoices are found",
        **fields,
    }


class Stores:
    def __init__(self, home, folder=".foxctl"):
        self.memory = home / folder / "cache/memory.db"
        self.sessions = home / folder / "storage/sessions.db"

    def connect(self, path=None, schema=SNAPSHOTS):
        path = path or self.memory
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, isolation_level=None)
        connection.executescript(f"PRAGMA synchronous=OFF; PRAGMA journal_mode=WAL; {schema}")
        return connection

    def add_snapshot(self, workspace, name="snap-1", *, filed_under=None, session="", raw=None, **fields):
        result = json.dumps(snapshot_of(workspace, name, **fields)).encode() if raw is None else raw
        row = (name, f"session-snapshot-{name}", filed_under or str(workspace), session, result)
        with closing(self.connect()) as connection:
            connection.execute(
                "INSERT OR REPLACE INTO named_memory (id, name, workspace, session_id, result, type, created_at)"
                " VALUES (?, ?, ?, ?, ?, 'session_snapshot', '2026-06-09T13:00:00Z')",
                row,
            )

    def add_session(self, workspace, name, **columns):
        row = {"id": name, "workspace_path": str(workspace), "started_at": "2026-06-09T12:00:00Z", **columns}
        values = [json.dumps(value) if isinstance(value, list) else value for value in row.values()]
        with closing(self.connect(self.sessions, SESSIONS)) as connection:
            marks = ", ".join("?" * len(row))
            connection.execute(f"INSERT OR REPLACE INTO sessions ({', '.join(row)}) VALUES ({marks})", values)


def entries(repo):
    found = {}
    for candidate in SOURCE.find(repo.project):
        if isinstance(candidate, Candidate):
            checkpoint = SOURCE.complete(read(SOURCE, candidate, repo.project), repo.project, NOW)
            found[checkpoint.id] = checkpoint
    return found


def problems(repo):
    return [problem.message for problem in Catalog(repo.project).scan().problems]
