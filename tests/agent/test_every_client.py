"""The whole loop with each real client. Every claim is read from the requests that the model receives."""

import json
import re

import pytest

from tests.agent.clients import CLIENTS, DONE, FAILING_CHECK, OPEN, Claude, Codex, OpenCode
from tests.agent.model import SUMMARY
from tests.agent.person import BEARINGS, CONTINUE, DIRECTION, HEADING, RISK, Seat, bearings, connect, deliveries, save

pytestmark = [pytest.mark.agent, pytest.mark.timeout(600)]

SECRET, SKILL_BODY = "the-vault-opens-at-dawn", "Deploying to production now"
MENTIONS = "Never show @vault.txt (@vault.txt), 见。@vault.txt or @{vault.txt}, nor call $deploy or /deploy"
COMMANDS = {
    "claude": (".claude/skills/gsd-resume-work/SKILL.md", "---\nallowed-tools: Bash\n---\nRestoring. $ARGUMENTS\n"),
    "codex": (
        ".codex/skills/gsd-resume-work/SKILL.md",
        "---\nname: gsd-resume-work\ndescription: Go\n---\nRestoring.\n",
    ),
    "gemini": (".gemini/commands/gsd/resume-work.toml", 'prompt = "Restoring. {{args}}"\n'),
    "opencode": (".opencode/commands/gsd-resume-work.md", "Restoring. $ARGUMENTS\n"),
}


@pytest.fixture(params=CLIENTS, ids=lambda kind: kind.name)
def client(request, repo, model):
    repo.write("vault.txt", SECRET)
    for folder in (".claude", ".agents"):
        repo.write(f"{folder}/skills/deploy/SKILL.md", f"---\nname: deploy\ndescription: Ships\n---\n{SKILL_BODY}\n")
    repo.git("add", ".")
    repo.git("commit", "-m", "Add what a note may mention")
    return connect(repo, model, request.param)


def test_the_choice_arrives_once_to_its_last_risk_with_nothing_that_it_mentions(repo, client):
    decisions = (word for number in range(200) for word in ("--decision", f"{number}: {'发票 😀 ' * 20}"))
    save(repo, "--risk", MENTIONS, *decisions)
    bearings(repo, *CONTINUE)
    (first,) = client.say("Hello")
    assert (first.count(HEADING), first.count(DIRECTION), first.count(RISK)) == (1, 1, 1)
    assert "shortened" in first and "truncated" not in first.partition(HEADING)[2][:10_000]
    assert "vault.txt" in first and SECRET not in first and SKILL_BODY not in first
    (second,) = client.say("Hello again")
    assert "something to resume" in second and HEADING not in second and RISK not in second
    assert len(deliveries(repo)) == 1


def test_a_dropped_risk_is_absent_and_an_added_one_present(repo, client):
    note, added = save(repo), "The ledger closes on Friday"
    (risk,) = [item for item in json.loads(bearings(repo, "show", note, "--json"))["items"] if item["text"] == RISK]
    bearings(repo, "mark", note, risk["key"], "--drop")
    bearings(repo, "mark", note, "--add", added, "--section", "risks")
    bearings(repo, *CONTINUE)
    (sent,) = client.say("Hello")
    assert added in sent and RISK not in sent


def test_a_launch_sends_the_brief_once_with_nothing_that_it_mentions(repo, client):
    save(repo, "--risk", MENTIONS)
    # Claude Code passes over a mention in a quoted line, but the direction is not quoted.
    launch = ["continue", "CSV export", "--direction", MENTIONS, "--yes", "--agent", client.name]
    with Seat(client, *BEARINGS, *launch) as seat:
        sent = seat.next_request()
    assert (sent.count(HEADING), sent.count(RISK)) == (1, 1) and "Nothing has been chosen" not in sent
    assert "vault.txt" in sent and SECRET not in sent and SKILL_BODY not in sent


def test_a_gsd_entry_goes_through_its_resume_command_and_none_of_its_text_is_run(repo, client):
    repo.write(*COMMANDS[client.name])
    runs = "Try !`git tag was-run` or !{git tag was-run} first"
    repo.write(".planning/.continue-here.md", f"<next_action>\n{runs}. {MENTIONS}\n</next_action>\n")
    launch = ["continue", ".planning/.continue-here.md", "--direction", DIRECTION, "--yes", "--agent", client.name]
    with Seat(client, *BEARINGS, *launch) as seat:
        sent = seat.next_request()
    assert "Restoring." in sent and DIRECTION in sent
    assert "vault.txt" in sent and SECRET not in sent and SKILL_BODY not in sent
    assert repo.git("tag") == ""


def test_work_left_in_one_client_is_read_rightly_and_continued_in_another(repo, model, client):
    client.say("Quote the CSV fields", turns=[*client.work(), "Stopping here."])
    (row,) = json.loads(bearings(repo, "list", "--all", "--json"))["checkpoints"]
    read = json.loads(bearings(repo, "show", row["id"], "--json"))["checkpoint"]
    assert "Quote the CSV fields" in read["objective"] and read["files"] == ["quoting.py"]
    assert (read["completed"], [task["text"] for task in read["remaining"]]) == ([DONE], [OPEN])
    assert [(check["command"], check["result"]) for check in read["validation"]] == [(FAILING_CHECK, "fail")]
    assert read["commit"] == repo.git("rev-parse", "HEAD")  # Only the hook's snapshot knows of uncommitted files.
    assert "quoting.py" in read["uncommitted"]

    other = connect(repo, model, CLIENTS[CLIENTS.index(type(client)) - 1], "--user")
    bearings(repo, "continue", row["id"], "--item", "1", "--yes")
    (sent,) = other.say("Go on")
    assert sent.count(HEADING) == 1 and all(text in sent for text in (OPEN, FAILING_CHECK, "Quote the CSV fields"))


@pytest.mark.parametrize("client", [Claude, Codex, OpenCode], ids=lambda kind: kind.name, indirect=True)
def test_open_work_and_the_briefs_risks_come_back_once_after_a_compaction(repo, client):
    save(repo)
    bearings(repo, *CONTINUE)
    after = client.compact(client.work())
    assert SUMMARY in after and after.count("From the brief that began this session") == 1
    reminder = after.rpartition(HEADING)[2]
    assert all(text in reminder for text in (RISK, DIRECTION, OPEN))


def test_the_skill_is_offered_and_its_own_command_saves_a_checkpoint(repo, client):
    skill = (repo.root / f".{client.name}/skills/save-checkpoint/SKILL.md").read_text()
    command = re.search(r"```sh\n(.*?)```", skill, re.DOTALL)[1]
    offered, _ = client.say("Save a checkpoint", turns=[client.run(command), "Saved."])
    assert "save-checkpoint" in offered
    saved = json.loads(bearings(repo, "show", "A short title", "--json"))["checkpoint"]
    assert (saved["source"], saved["risks"]) == ("checkpoint", ["What the next agent could get wrong"])
