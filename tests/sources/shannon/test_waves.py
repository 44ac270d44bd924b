import pytest

from tests.support.asking import findings, run, sections, shown, tasks
from tests.support.shannon import prepare, remember


def done(*numbers):
    return [{"wave_number": number, "status": "complete"} for number in numbers]


def test_waves_are_listed_with_their_agents_and_the_percent_done(repo):
    found = shown(repo, prepare(repo))
    assert found["progress"] == {"done": 1, "total": 4, "label": "wave 2 of 4, 25% done"}
    assert found["completed"] == ["Wave 1: Ledger — agents: modeller"]
    assert tasks(found)[1:] == [("Wave 2: Export — agents: coder, tester", "in_progress"), ("Wave 3: Mail", "open")]
    assert "Wave 2: Export — agents: coder, tester" in run(repo, "show", "--brief").stdout


@pytest.mark.parametrize(
    ("changes", "action", "starts_a_wave"),
    [
        ({}, "Resume wave 2: Export", False),
        ({"pending_waves": []}, "Resume wave 2", False),
        ({"pending_waves": [{"wave_number": 2, "name": "Export", "status": "pending"}]}, "Start wave 2: Export", True),
        (
            {"completed_waves": done(1, 2), "pending_waves": [{"wave_number": 3, "name": "Mail"}]},
            "Start wave 3: Mail",
            True,
        ),
        ({"completed_waves": done(1, 2), "pending_waves": []}, "Start wave 3", True),
        ({"current_wave": 4, "completed_waves": done(1, 2, 3, 4), "pending_waves": []}, None, False),
    ],
)
def test_the_next_step_is_to_resume_the_wave_or_to_start_the_next(repo, changes, action, starts_a_wave):
    found = shown(repo, prepare(repo, **changes))
    assert (found["next_action"], found["next_command"] == "/shannon:wave") == (action, starts_a_wave)


@pytest.mark.parametrize("wave", [0, 5])
def test_a_wave_outside_the_plan_is_invalid_and_shows_no_progress(repo, wave):
    assert shown(repo, prepare(repo, current_wave=wave))["progress"] is None
    assert f"wave {wave} of 4" in findings(repo, "state-invalid")[0]["message"]


@pytest.mark.parametrize(
    "plan",
    [
        {"completed_steps": ["Header"], "remaining_steps": ["Sign", "Docs"]},
        "# Plan\n```yaml\ncompleted_steps: [Header]\nremaining_steps: [Sign, Docs]\n```\n",
        "# Plan\n## Steps\n- [x] Header\n- [ ] Sign\n- [ ] Docs\n",
    ],
    ids=["json", "fenced", "prose"],
)
def test_the_current_waves_plan_gives_its_steps_and_the_next_one(repo, plan):
    remember(repo, "wave_1_plan", {"completed_steps": [], "remaining_steps": ["Tables"]})
    remember(repo, "wave_2_plan", plan)
    found = shown(repo, prepare(repo))
    assert sections(found)["Wave 2 plan (1 of 3 steps done)"] == "- [x] Header\n- [ ] Sign\n- [ ] Docs"
    assert found["next_action"] == "Resume wave 2: Export. Next step: Sign"


@pytest.mark.parametrize(("completed", "label"), [(2, "wave 3 of 4, 50% done"), ([2], "wave 3 of 4, 25% done")])
def test_a_bare_number_counts_the_completed_waves(repo, completed, label):
    found = shown(repo, prepare(repo, current_wave=3, completed_waves=completed, pending_waves=[]))
    assert found["progress"]["label"] == label
