import hashlib
import json
import os
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from bearings.agents.snapshot import snapshot_checkpoint, take_snapshot
from bearings.catalog.catalog import Catalog
from bearings.model.errors import Unreadable
from bearings.repo.project import locate
from bearings.resume.assess import Assessor
from bearings.state import snapshots
from tests.support import views
from tests.support.transcripts import Claude, Codex

RELEASED = Path(__file__).parents[1] / "fixtures/release-0.1/snapshot.json"


@pytest.fixture
def session(repo):
    repo.write("tax.py", "RATE = 19\n")
    return Claude(repo.root, "s-1").prompt("Add tax").todos({"Round": "pending"}).edit("tax.py").bash("pytest")


def take(repo, session, trigger="SessionEnd"):
    return take_snapshot(repo.project, session.session_id, str(session.write()), trigger)


def assessed(repo):
    catalog = Catalog(repo.project)
    (row,) = catalog.scan().rows
    return Assessor(catalog).assess(row)


def test_a_snapshot_holds_the_session_and_gits_facts(repo, session, now):
    take(repo, session)
    checkpoint = snapshot_checkpoint(repo.project, "s-1")
    assert (checkpoint.id, checkpoint.source, checkpoint.title) == ("s-1", "session", "Add tax")
    assert (checkpoint.references.files, views.remaining(checkpoint)) == (("tax.py",), ["Round"])
    assert (checkpoint.location.commit, checkpoint.location.branch) == (repo.git("rev-parse", "HEAD"), "main")
    assert checkpoint.references.hashes == {"tax.py": hashlib.sha256(b"RATE = 19\n").hexdigest()}
    assert abs(checkpoint.saved.at - now) < timedelta(minutes=1)
    assert snapshot_checkpoint(repo.project, "s-2") is None


def test_a_snapshot_and_its_transcript_are_one_entry_with_exact_drift(repo, session):
    take(repo, session)
    assert (assessed(repo).verdict, assessed(repo).warnings) == ("current", [])
    repo.write("tax.py", "RATE = 20\n")
    assert "files-changed" in [finding.code for finding in assessed(repo).findings]


def test_a_session_that_went_on_is_read_from_its_transcript_alone(repo, session):
    take(repo, session, "PreCompact")
    session.edit("later.py").write()
    checkpoint = assessed(repo).checkpoint
    assert (checkpoint.references.files, checkpoint.location.commit) == (("tax.py", "later.py"), None)


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_text("")])
def test_a_snapshot_outlives_its_transcript(repo, session, lose):
    take(repo, session)
    lose(session.default_path())
    assert views.remaining(assessed(repo).checkpoint) == ["Round"]


def test_a_session_without_its_transcript_cannot_be_resumed_natively(repo, session):
    take(repo, session)
    session.default_path().unlink()
    assert assessed(repo).checkpoint.session.agent is None


def test_reopening_and_closing_a_session_does_not_make_it_current(repo, session):
    take(repo, session)
    repo.commit("Change the rate", {"tax.py": "RATE = 20\n"})
    take(repo, session)
    assert assessed(repo).verdict == "drifted"
    take(repo, session.prompt("Look again").bash("pytest"))
    assert assessed(repo).verdict == "current"


def test_an_empty_session_saves_none(repo):
    assert take(repo, Claude(repo.root).prompt("<command-name>/exit</command-name>")) is None
    assert take_snapshot(repo.project, "never-written", str(repo.root / "absent.jsonl"), "SessionEnd") is None
    assert not snapshots.folder(repo.project.key).exists()


@pytest.mark.parametrize("agent", [Claude, Codex])
@pytest.mark.parametrize("said", [None, "/wrong/folder/s-1.jsonl"])
def test_the_transcript_is_found_when_the_event_does_not_say_where(repo, agent, said):
    agent(repo.root / "src", "s-1").prompt("Add tax").write()
    take_snapshot(repo.project, "s-1", said, "SessionEnd")
    assert snapshots.newest(repo.project.key).title == "Add tax"


@pytest.mark.parametrize(("trigger", "status"), [("SessionEnd", "interrupted"), ("PreCompact", None)])
def test_an_unanswered_call_is_flagged_only_at_the_end(repo, session, trigger, status):
    take(repo, session.call("Bash", command="make"), trigger)
    assert snapshot_checkpoint(repo.project, "s-1").overview.status == status


def test_it_works_outside_git(tmp_path):
    project = locate(tmp_path)
    take_snapshot(project, "s-1", str(Claude(project.root, "s-1").prompt("Go").edit("a.py").write()), "SessionEnd")
    assert snapshot_checkpoint(project, "s-1").references.files == ("a.py",)


def test_it_works_when_git_gives_no_answer(repo, session):
    (repo.root / ".git/index").write_text("damaged")
    take(repo, session)
    checkpoint = snapshot_checkpoint(repo.project, "s-1")
    assert (checkpoint.references.files, checkpoint.location.branch, checkpoint.location.commit) == (
        ("tax.py",),
        "main",
        None,
    )


@pytest.mark.skipif(os.name != "posix" or os.uname().sysname == "Darwin", reason="needs file names of any bytes")
def test_a_file_name_that_is_not_utf8_is_kept(repo, session):
    repo.write(name := os.fsdecode(b"caf\xe9.txt"), "x")
    take(repo, session)
    assert name in snapshot_checkpoint(repo.project, "s-1").references.hashes


@pytest.mark.parametrize("damage", ["{", '{"schema": 1, "session": 3}'])
def test_a_damaged_snapshot_is_reported_beside_its_transcript_and_replaced_by_the_next(repo, session, damage):
    path = take(repo, session)
    path.write_text(damage)
    assert "damaged" in assessed(repo).checkpoint.problems[0]
    with pytest.raises(Unreadable, match="damaged"):
        snapshot_checkpoint(repo.project, "s-1")
    take(repo, session)
    assert assessed(repo).checkpoint.problems == ()


def test_keys_that_a_later_release_adds_are_passed_over(repo, session):
    path = take(repo, session)
    stored = json.loads(path.read_text())
    for part in (
        stored,
        stored["git"],
        stored["session"],
        stored["session"]["remaining"][0],
        stored["session"]["checks"][0],
    ):
        part["novel"] = 1
    path.write_text(json.dumps(stored))
    assert snapshot_checkpoint(repo.project, "s-1").title == "Add tax"


def test_a_snapshot_of_the_first_release_still_opens(repo):
    path = snapshots.path_for(repo.project.key, "released")
    path.parent.mkdir(parents=True)
    shutil.copy(RELEASED, path)
    checkpoint = assessed(repo).checkpoint
    assert snapshots.newest(repo.project.key).title == checkpoint.title == "Tax lines"
    assert (checkpoint.overview.objective, checkpoint.overview.summary) == (
        "Add tax lines to invoices",
        "The rate is modelled.",
    )
    assert views.states(checkpoint) == [
        ("Round", "in_progress"),
        ("Print", "blocked"),
    ]
    assert (views.texts(checkpoint, "completed"), views.results(checkpoint)[0][1]) == (["Model the rate"], "fail")
    assert (checkpoint.location.branch, checkpoint.overview.status, list(checkpoint.references.hashes)) == (
        "main",
        "interrupted",
        ["tax.py"],
    )
