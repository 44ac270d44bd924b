CREATE TABLE named_memory (
  id TEXT PRIMARY KEY, name TEXT NOT NULL, type TEXT NOT NULL, workspace TEXT NOT NULL, session_id TEXT,
  summary TEXT, result BLOB NOT NULL, digests TEXT NOT NULL, created_at TEXT NOT NULL, updated_at TEXT NOT NULL,
  last_accessed TEXT NOT NULL, access_count INTEGER NOT NULL DEFAULT 0
);
INSERT INTO named_memory VALUES (
  '7e2f9d04-6b18-4c53-9a7e-30c5d8f1b6a2', 'session-snapshot-snap-${millis}', 'session_snapshot', '${project}',
  'cache-2', 'Session snapshot (pre_compact): Cache address look-ups',
  CAST('{
    "snapshot_id": "snap-${millis}", "session_id": "cache-2", "trigger": "pre_compact",
    "workspace": "${project}", "timestamp": "${utc}",
    "active_plan": {"title": "Halve the bill for address checks", "sections": ["The key", "Expiry", "Measuring"]},
    "active_task": {
      "id": "T12", "title": "Cache address look-ups", "status": "in_progress",
      "description": "Each look-up is billed, and most are repeats",
      "gotchas": "The provider allows results to be kept for 30 days, no longer"
    },
    "pending_todos": [
      {"id": "T13", "title": "Expire entries after 30 days", "status": "pending"},
      {"id": "T14", "title": "Chart the hit rate", "status": "pending"}
    ],
    "summary": "Seven in ten look-ups last week were repeats. The cache key is settled."
  }' AS BLOB),
  '[]', '${utc}', '${utc}', '${utc}', 0
);
