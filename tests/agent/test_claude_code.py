"""The whole loop with the real client. Every claim is read from the requests that the model receives."""

import json
import re
import shutil
import subprocess
import sys
import uuid

import pytest

from bearings.state import failures, settings, snapshots
from tests.agent.rig import Client, Model, Use
from tests.support.repo import Repo, write

pytestmark = pytest.mark.agent

BEARINGS = [sys.executable, "-m", "bearings"]
HEADING = "## Session Continuity Context"
DIRECTION = "Quote the fields that hold line breaks"
RISK = "Finance still imports legacy_export.py"
SUMMARY = "<summary>Some work was done.</summary>"
MAY_ACT = ("--permission-mode", "acceptEdits", "--allowedTools", "Bash,Read,Edit,Write,Skill,TaskCreate,TaskUpdate")


@pytest.fixture
def repo(tmp_path):
    """On the real clock, which is the client's and the hook's."""
    repo = Repo.init(tmp_path.resolve() / "my invoicer")
    repo.commit("Start", {"writer.py": "QUOTE = False\n"})
    bearings(repo, "setup")
    yield repo
    assert failures.recent() == []


@pytest.fixture
def client(repo):
    with Model() as model:
        yield Client(model, repo.root)


def bearings(repo, *arguments):
    done = subprocess.run([*BEARINGS, *arguments], cwd=repo.root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def press_continue(repo, *more):
    bearings(repo, "save", "CSV export", "--remaining", "Write the header", "--risk", RISK, *more)
    bearings(repo, "continue", "CSV export", "--direction", DIRECTION, "--yes")


def deliveries(repo):
    return [
        record
        for record in json.loads(bearings(repo, "log", "--json"))["records"]
        if record["resolution"] == "delivered"
    ]


def test_the_next_session_gets_the_choice_and_the_one_after_it_does_not(repo, client):
    press_continue(repo)
    session = str(uuid.uuid4())
    (first,) = client.say("Hello", "--session-id", session)
    assert DIRECTION in first and RISK in first
    (second,) = client.say("Hello again")
    assert DIRECTION not in second and RISK not in second and HEADING not in second
    assert [record["session_id"] for record in deliveries(repo)] == [session]


def test_a_brief_that_had_to_be_shortened_arrives_to_its_last_line(repo, client):
    press_continue(repo, *(word for number in range(200) for word in ("--decision", f"{number}: {'发票 😀 ' * 20}")))
    (sent,) = client.say("Hello")
    assert RISK in sent and "prints the brief whole." in sent


def test_edited_files_open_work_and_the_briefs_risks_survive_a_compaction(repo, client):
    press_continue(repo)
    session = str(uuid.uuid4())
    work = [
        Use("TaskCreate", {"subject": "Cover the credit notes", "description": "Totals go negative"}),
        Use("Write", {"file_path": str(repo.root / "quoting.py"), "content": "MARK = '\"'\n"}),
        "Paused.",
    ]
    client.say("Get going", "--session-id", session, *MAY_ACT, turns=work)
    client.say("Anything else?", "--resume", session)
    shutil.rmtree(snapshots.folder(repo.project.key))  # Or the resume that carries `/compact` would deliver one.
    client.say("/compact", "--resume", session, turns=[SUMMARY])
    (after,) = client.say("Where were we?", "--resume", session, "--settings", '{"disableAllHooks": true}')
    # The hook was off for that last request and the summary names nothing, so this came at the compaction.
    assert "Some work was done." in after and "The person chose to start with" not in after
    own, _, first_brief = after.rpartition(HEADING)[2].partition("## From the brief that began this session")
    assert "quoting.py" in own and "Cover the credit notes" in own
    assert RISK in first_brief and DIRECTION in first_brief and "may be done by now" in first_brief


def test_a_launched_session_gets_the_brief_once_and_its_risks_again_later(repo, client):
    session = str(uuid.uuid4())
    write(settings.user_file(), f"agent = {json.dumps([client.program, '--session-id', session, '--print'])}")
    press_continue(repo)
    (sent,) = client.run([*BEARINGS, "continue", "CSV export", "--direction", DIRECTION, "--yes", "--launch"])
    assert (sent.count(HEADING), sent.count(RISK)) == (1, 1)
    assert "something to resume" not in sent
    client.say("/compact", "--resume", session, turns=[SUMMARY])
    assert RISK in client.say("And now?", "--resume", session)[0].partition("began this session")[2]
    assert RISK not in client.say("Something new")[0]


def test_a_gsd_entry_goes_through_its_resume_command_and_none_of_its_text_is_run(repo, client):
    skill = (
        "---\nname: gsd-resume-work\ndescription: Resume\nallowed-tools: Bash\n---\nRestoring the phase. $ARGUMENTS\n"
    )
    repo.write(".claude/skills/gsd-resume-work/SKILL.md", skill)
    repo.write(".planning/.continue-here.md", "<next_action>\nTry !`git tag was-run` first\n</next_action>\n")
    write(settings.user_file(), f"agent = {json.dumps([client.program, *MAY_ACT, '--print'])}")
    launch = ["continue", ".planning/.continue-here.md", "--direction", DIRECTION, "--yes", "--launch"]
    (sent,) = client.run([*BEARINGS, *launch])
    assert DIRECTION in sent.partition("Restoring the phase.")[2]
    assert repo.git("tag") == ""


def test_the_skills_own_command_saves_a_checkpoint(repo, client):
    skill = (repo.root / ".claude/skills/save-checkpoint/SKILL.md").read_text()
    command = re.search(r"```sh\n(.*?)```", skill, re.DOTALL)[1]
    turns = [Use("Skill", {"skill": "save-checkpoint"}), Use("Bash", {"command": command}), "Saved."]
    offered, opened, _ = client.say("Save a checkpoint", *MAY_ACT, turns=turns)
    assert "save-checkpoint" in offered and "--stdin <<" in opened
    saved = json.loads(bearings(repo, "show", "A short title", "--json"))["checkpoint"]
    assert (saved["source"], saved["risks"]) == ("checkpoint", ["What the next agent could get wrong"])
