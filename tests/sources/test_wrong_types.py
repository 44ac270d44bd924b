"""A model may put any value under any key of HANDOFF.json or of a Shannon checkpoint."""

import json

from hypothesis import given
from hypothesis import strategies as st

from tests.support import gsd, shannon
from tests.support.asking import shown
from tests.support.reading import opened

INNER_KEYS = ("id", "name", "status", "phase", "blocking", "path", "change_summary", "wave_number", "from_agent")
LEAVES = (
    st.none() | st.booleans() | st.integers(-2, 9) | st.sampled_from(["", "in_progress", "done", "3/0", "²", "a\nb"])
)
VALUES = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(INNER_KEYS), inner, max_size=4)
)
HANDOFF_KEYS = (
    *("phase", "phase_name", "phase_dir", "plan", "task", "total_tasks", "status", "completed_tasks"),
    *("remaining_tasks", "blockers", "human_actions_pending", "async_jobs", "decisions", "uncommitted_files"),
)
SHANNON_KEYS = (
    *("metadata", "project_state", "current_wave", "total_waves", "serena_memory_keys", "completed_waves"),
    *("pending_waves", "agent_handoff_data", "validation_status", "project_mcps", "modified_files", "tasks", "tests"),
)


def changes(keys):
    return st.dictionaries(st.sampled_from(keys), VALUES, min_size=1)


@given(changes(HANDOFF_KEYS))
def test_in_handoff_json_it_costs_no_other_field(repo, changed):
    repo.write(gsd.HANDOFF, gsd.handoff(**changed))
    assert opened(repo, repo.root / gsd.HANDOFF).overview.next_action == "the sign of a refund"


@given(changes(SHANNON_KEYS))
def test_in_a_shannon_checkpoint_it_costs_no_other_field(repo, changed):
    path = shannon.remember(repo, shannon.NAME, json.dumps(shannon.nested(**changed)))
    assert "Whole cents — floats drift" in shown(repo, path)["decisions"]
