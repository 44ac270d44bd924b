"""Serena's memories, with a nested Shannon checkpoint among them."""

import json

NAME = "precompact_checkpoint_20260609T142000Z"


def nested(**changes):
    """A change names a key at the top, or one in any of the objects there."""
    tree = {
        "metadata": {"timestamp": "2026-06-09T14:20:00Z", "checkpoint_type": "precompact", "shannon_version": "4.0.0"},
        "project_state": {"project_id": "invoicer", "active_phase": "testing", "current_wave": 2, "total_waves": 4},
        "serena_memory_keys": ["spec_analysis_invoicer", "phase_plan_invoicer"],
        "active_work": {"current_focus": "Refunds", "pending_tasks": ["Flip the sign"], "in_progress_files": []},
        "wave_context": {
            "completed_waves": [{"wave_number": 1, "name": "Ledger", "status": "complete", "agents": ["modeller"]}],
            "pending_waves": [
                {"wave_number": 2, "name": "Export", "status": "in_progress", "agents": ["coder", "tester"]},
                {"wave_number": 3, "name": "Mail", "status": "planned"},
            ],
        },
        "agent_context": {
            "active_agents": ["coder"],
            "agent_handoff_data": {"from_agent": "modeller", "to_agent": "coder", "context": "The tables exist"},
        },
        "key_decisions": [{"decision": "Whole cents", "rationale": "floats drift"}],
        "validation_status": {"phase_1_gates": "passed", "tests_passing": True, "known_issues": ["Slow on big files"]},
    }
    for key, value in changes.items():
        holder = next((inner for inner in tree.values() if isinstance(inner, dict) and key in inner), tree)
        holder[key] = value
    return tree


def remember(repo, name, content):
    text = content if isinstance(content, str | bytes) else json.dumps(content, indent=2)
    return repo.write(f".serena/memories/{name}.md", text)


def prepare(repo, **changes):
    """A nested checkpoint with all that it needs."""
    repo.write(".mcp.json", '{"mcpServers": {"serena": {"command": "uvx"}}}')
    remember(repo, "spec_analysis_invoicer", "# The spec\nInvoices must add up.")
    remember(repo, "phase_plan_invoicer", "# The plan\nFour waves.")
    return remember(repo, NAME, nested(**changes))
