"""What only one client does."""

import os

import pytest

from tests.agent.clients import Claude, Codex, Gemini, OpenCode
from tests.agent.model import SUMMARY, Full
from tests.agent.person import BEARINGS, CONTINUE, HEADING, RISK, Seat, bearings, connect, deliveries, save

pytestmark = [pytest.mark.agent, pytest.mark.timeout(600)]


@pytest.mark.parametrize("kind", [Codex, Gemini])
@pytest.mark.parametrize("scope", [[], ["--user"]], ids=["project", "user"])
def test_the_choice_waits_until_the_person_gives_trust_and_doctor_says_so(repo, model, kind, scope):
    client = kind(model, repo.root)
    assert "Left to do" in bearings(repo, "setup", "--agent", kind.name, *scope)
    assert "installed, connected, not trusted" in bearings(repo, "doctor")
    save(repo)
    bearings(repo, *CONTINUE)
    if kind is Codex:  # Gemini CLI refuses to run headless in a folder that it does not trust.
        assert RISK not in client.say("Hello")[0]
    client.trust()
    assert "installed, connected, trusted" in bearings(repo, "doctor")
    assert RISK in client.say("Hello")[0]


def test_codex_finds_the_hook_in_a_linked_worktree(repo, model):
    linked = repo.add_worktree("csv", "feature/csv")
    client = Codex(model, repo.root)
    client.directory = linked.root
    bearings(linked, "setup", "--agent", "codex")
    client.trust()
    assert "installed, connected, trusted" in bearings(linked, "doctor")
    save(linked)
    bearings(linked, *CONTINUE)
    assert RISK in client.say("Hello")[0]


def test_each_launch_through_codexs_background_server_gets_the_brief_alone(repo, model):
    client = connect(repo, model, Codex)
    choose = ("continue", save(repo), "--item", "1", "--yes")
    with client.background_server():
        for _ in range(2):
            with Seat(client, *BEARINGS, *choose, "--agent", "codex", "--force") as seat:
                sent = seat.next_request()
            assert sent.count(RISK) == 1 and "Nothing has been chosen" not in sent
        assert os.listdir(client.home / ".codex/app-server-control")
        bearings(repo, *choose)
        with Seat(client, client.program, "Hello") as seat:
            assert seat.next_request().count(RISK) == 1
    assert len(deliveries(repo)) == 3


def test_gemini_gets_the_choice_after_a_clear_and_its_risks_after_a_compression(repo, model):
    client = connect(repo, model, Gemini)
    save(repo)
    long_reply = " ".join(f"Invoice {number * 7919} is due." for number in range(300))
    with Seat(client, client.program, "-i", "Hello", turns=["Hello.", long_reply, Full("Next.", 20_000)]) as seat:
        assert RISK not in seat.next_request()
        bearings(repo, *CONTINUE)
        seat.enter("/clear")
        seat.drain(5)
        assert deliveries(repo) == []
        seat.enter("Get going")
        assert seat.next_request().count(RISK) == 1
        seat.enter("And then?")
        assert seat.next_request().count(RISK) == 1
        seat.enter("/compress")
        seat.wait_for("compressed", 60)
        seat.enter("Where were we?")
        after = seat.next_request()
        assert SUMMARY in after and after.count(RISK) == 1 and "From the brief that began this session" in after
        seat.enter("Thanks")
        assert seat.next_request().count(HEADING) == 1


@pytest.mark.parametrize("tokens", [190_000, 990_000])
def test_a_claude_session_that_compacts_as_it_is_resumed_is_reminded_once(repo, model, tokens):
    client = connect(repo, model, Claude)
    if tokens < 200_000:
        os.environ["CLAUDE_CODE_DISABLE_1M_CONTEXT"] = "1"
    save(repo)
    bearings(repo, *CONTINUE)
    client.say("Get going", turns=[*client.work(), Full("Paused.", tokens)])
    after = client.say("Go on", "--continue", turns=[f"<summary>{SUMMARY}</summary>", "Going on."])[-1]
    assert SUMMARY in after and after.count(HEADING) == after.count(RISK) == 1


def test_a_codex_session_is_reopened_with_the_brief(repo, model):
    client = connect(repo, model, Codex)
    client.say("CSV export", turns=[*client.work(), "Stopping at the tax lines."])
    with Seat(client, *BEARINGS, *CONTINUE, "--resume") as seat:
        sent = seat.next_request()
    assert "Stopping at the tax lines." in sent.partition(HEADING)[0] and sent.count(HEADING) == 1


@pytest.mark.parametrize(("kind", "options"), [(Gemini, ["--resume", "latest"]), (OpenCode, ["--continue"])])
def test_a_session_that_the_person_reopens_gets_the_choice(repo, model, kind, options):
    client = connect(repo, model, kind)
    client.say("CSV export", turns=["Stopping at the tax lines."])
    bearings(repo, "continue", "1", *CONTINUE[2:])
    with Seat(client, client.program, *options) as seat:
        seat.wait_for("tax lines")
        seat.enter("Go on")
        sent = seat.next_request()
    assert "Stopping at the tax lines." in sent.partition(HEADING)[0] and sent.count(HEADING) == 1
