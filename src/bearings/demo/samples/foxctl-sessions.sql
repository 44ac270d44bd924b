CREATE TABLE sessions (
  id TEXT PRIMARY KEY, workspace_id TEXT, workspace_path TEXT, project_name TEXT, git_branch TEXT, started_at TEXT,
  ended_at TEXT, created_at TEXT, updated_at TEXT, summary TEXT, accomplished TEXT, decisions TEXT, gotchas TEXT,
  key_files TEXT, parent_session_id TEXT, agent_id TEXT, agent_type TEXT, status TEXT
);
INSERT INTO sessions VALUES (
  'cache-1', '', '${project}', 'waybill', 'perf/address-cache', '${utc-7h}', '${utc-5h}', '${utc-7h}', '${utc-5h}',
  '', '[]', '[]', '[]', '[]', NULL, 'foxctl', 'claude', 'ok'
), (
  'cache-2', '', '${project}', 'waybill', 'perf/address-cache', '${utc-2h}', '${utc}', '${utc-2h}', '${utc}',
  '', '["Counted the repeats in a week of look-ups"]', '["Key the cache on the normalised address"]', '[]', '[]',
  'cache-1', 'foxctl', 'claude', 'ok'
);
