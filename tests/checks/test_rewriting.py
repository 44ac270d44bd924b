"""A checkpoint is as old as its words, whatever git has done to its commit or its file."""

import hashlib
import os
import random
from dataclasses import replace
from datetime import timedelta

import pytest

from bearings.model.checkpoint import Carried
from bearings.model.item import keys_of
from bearings.model.time_origin import TimeOrigin
from tests.support import building
from tests.support.drift import AFTER, BEFORE, SAVED, clone, code, edit, hours_ago, judge, save, seed, warnings

EXPORT = "src/export.py"
NOTE = "# Export\n\n## Next steps\n1. Quote line breaks in `src/export.py`\n1. Tell support\n"
FORMATTED = (
    "Export\n======\n\nNext steps\n----------\n\n1.  Quote line breaks in\n    `src/export.py`\n2.  Tell support\n"
)


class Story:
    """A handoff that is committed on a branch, and what may happen next. Each step takes an hour."""

    def __init__(self, repo):
        self.repo, self.note, self.at = repo, "HANDOFF.md", SAVED
        seed(repo, EXPORT, "src/other.py")
        repo.git("switch", "-c", "csv", at=BEFORE)
        edit(repo, "src/quote.py", at=hours_ago(150))
        repo.commit("Pause", {self.note: NOTE}, at=SAVED)

    def git(self, *args):
        self.at += timedelta(hours=1)
        return self.repo.git(*args, at=self.at)

    def commit(self, *options):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Step", *options)

    def delete(self):
        self.git("rm", EXPORT)
        self.commit()

    def delete_by_amending(self):
        self.git("rm", EXPORT)
        self.amend()

    def delete_on_main(self):
        self.rebase(self.delete)

    def rebase(self, on_main=None):
        self.git("switch", "main")
        (on_main or self.commit)()
        self.git("rebase", "main", "csv")

    def squash(self):
        self.git("switch", "main")
        self.git("merge", "--squash", "csv")
        self.commit()
        self.git("switch", "--force-create", "csv")

    def amend(self):
        self.commit("--amend")

    def reformat(self, commit=True):
        self.repo.write(self.note, NOTE if self.text == FORMATTED else FORMATTED)
        if commit:
            self.commit()

    def move(self, commit=True):
        old, self.note = self.note, f"{self.at:%d%H}-HANDOFF.md"
        (self.repo.root / old).rename(self.repo.root / self.note)
        if commit:
            self.commit()

    @property
    def text(self):
        return (self.repo.root / self.note).read_text()

    @property
    def checkpoint(self):
        """It gives no date, so it has its last commit's."""
        path, tasks = str(self.repo.root / self.note), [f"Quote line breaks in `{EXPORT}`"]
        place = {"path": path, "paths": [path], "root": str(self.repo.root)}
        return building.checkpoint(at=self.at, edited_in_place=True, remaining=tasks, **place)

    def judged(self):
        return judge(self.repo, self.checkpoint)


RENEWALS = [Story.rebase, Story.squash, Story.amend, Story.reformat, Story.move]
DELETIONS = [Story.delete, Story.delete_by_amending, Story.delete_on_main]


@pytest.fixture
def story(repo):
    return Story(repo)


@pytest.mark.parametrize("renew", RENEWALS)
def test_nothing_renews_a_checkpoint_and_nothing_ages_it(story, renew):
    renew(story)
    assert story.judged().verdict == "current"
    story.delete()
    renew(story)
    assert warnings(story.judged()) == ["file-missing"]


@pytest.mark.parametrize("seed", range(12))
def test_a_checkpoint_whose_file_is_gone_is_never_current(story, seed):
    chance = random.Random(seed)
    for step in chance.choices(RENEWALS, k=chance.randint(0, 3)):
        step(story)
    assert story.judged().verdict == "current"
    for step in (chance.choice(DELETIONS), *chance.choices(RENEWALS, k=chance.randint(1, 3))):
        step(story)
    assert story.judged().verdict == "stale"


@pytest.mark.parametrize("renew", [Story.reformat, Story.move])
def test_nor_does_a_formatter_or_a_move_that_is_not_yet_committed(story, renew):
    story.delete()
    renew(story, commit=False)
    assert story.judged().verdict == "stale"


def test_nor_does_a_linter_that_changes_its_case_or_names_a_fences_language(story):
    story.repo.write(story.note, f"{NOTE}\n```\nmake\n```\n")
    story.commit()
    story.delete()
    story.repo.write(story.note, f"{NOTE.replace('steps', 'Steps')}\n```sh\nmake\n```\n")
    story.commit()
    assert story.judged().verdict == "stale"


@pytest.mark.parametrize(("first", "verdict"), [(NOTE, "unknown"), ("# Export\n\nTo be planned.\n", "current")])
def test_new_words_do_renew_it_but_an_old_line_on_a_removed_file_leaves_a_doubt(story, first, verdict):
    story.repo.write(story.note, first)
    story.commit()
    story.delete()
    story.repo.write(story.note, NOTE.replace("Tell support", "Tell sales"))
    story.commit()
    found = story.judged()
    assert (found.verdict, found.commit_count, EXPORT in found.reason) == (verdict, 0, verdict == "unknown")


def test_in_a_clone_the_dates_show_what_a_rebase_put_under_it(story):
    story.delete_on_main()
    found = judge(*clone(story.repo, checkpoint=story.checkpoint))
    assert (found.verdict, warnings(found)) == ("stale", ["file-missing"])


def test_in_a_clone_an_amended_commit_that_removes_its_file_is_unknown(story):
    story.delete_by_amending()
    found = judge(*clone(story.repo, checkpoint=story.checkpoint))
    assert (found.verdict, f"{EXPORT} was removed" in found.reason) == ("unknown", True)


def test_in_a_clone_a_squash_with_its_own_message_that_removes_its_file_is_unknown(story):
    story.delete()
    story.squash()
    found = judge(*clone(story.repo, checkpoint=story.checkpoint))
    assert (found.verdict, f"{EXPORT} was removed" in found.reason) == ("unknown", True)


@pytest.mark.parametrize(("path", "verdict"), [(EXPORT, "unknown"), ("src/other.py", "current")])
def test_in_a_clone_an_amended_commit_that_changes_its_file_is_unknown(story, path, verdict):
    story.repo.write(path, "rewritten")
    story.amend()
    assert judge(*clone(story.repo, checkpoint=story.checkpoint)).verdict == verdict


@pytest.mark.parametrize(("path", "verdict"), [(EXPORT, "unknown"), ("src/other.py", "current")])
def test_a_note_that_only_its_files_time_dates_is_unknown_if_its_file_was_removed_before(repo, path, verdict):
    seed(repo, EXPORT, "src/other.py")
    repo.git("rm", path)
    repo.git("commit", "-m", "Remove it", at=hours_ago(150))
    checkpoint = save(repo, remaining=[f"Quote line breaks in `{EXPORT}`"])
    undated = replace(checkpoint, saved=replace(checkpoint.saved, origin=TimeOrigin.MTIME))
    assert judge(repo, undated).verdict == verdict


def squash_of(repo, text, *options, cloning=(), **fields):
    """A clone whose last commit holds both a note and this text of the file that it names."""
    seed(repo, EXPORT)
    checkpoint = save(repo, remaining=[f"Quote line breaks in `{EXPORT}`"], **fields)
    repo.write(EXPORT, text)
    repo.git("add", "--all")
    repo.git("commit", "--message", "Export as CSV", *options, at=SAVED)
    return clone(repo, *cloning, checkpoint=checkpoint)


def test_in_a_clone_a_commit_that_holds_it_and_rewrites_its_file_may_be_a_squash(repo):
    found = judge(*squash_of(repo, code("streaming")))
    assert (found.verdict, f"{EXPORT} was rewritten" in found.reason) == ("unknown", True)


def test_a_partial_clone_that_lacks_the_old_text_cannot_rule_that_out(repo):
    repo.git("config", "uploadpack.allowFilter", "true")
    found = judge(*squash_of(repo, code("streaming"), cloning=["--filter=blob:none"]))
    assert (found.verdict, "partial clone cannot tell" in found.reason) == ("unknown", True)


@pytest.mark.parametrize("text", [code(EXPORT, 1), code(EXPORT, lines=200), code(EXPORT).replace(" ", "  ")])
def test_in_a_clone_work_committed_with_it_is_otherwise_known_to_it(repo, text):
    assert judge(*squash_of(repo, text)).verdict == "current"


def test_where_it_was_written_it_knows_of_a_rewrite_that_was_committed_with_it(repo):
    _, checkpoint = squash_of(repo, code("streaming"))
    path = str(repo.root / ".claude/checkpoints/export.md")
    assert judge(repo, replace(checkpoint, path=path, paths=(path,), root=str(repo.root))).verdict == "current"


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        (["--author", "A teammate <mate@example.com>"], {}),
        (["--message", "Squashed commit of the following:"], {}),
        ([], {"commit": "0123abc"}),
    ],
)
def test_any_sign_of_a_squash_puts_a_small_change_in_doubt(repo, options, fields):
    found = judge(*squash_of(repo, code(EXPORT, 1), *options, **fields))
    assert (found.verdict, f"changes to {EXPORT}" in found.reason) == ("unknown", True)


@pytest.mark.parametrize("commits", [True, False])
@pytest.mark.parametrize(
    ("created", "text", "verdict"),
    [(160, code("streaming"), "unknown"), (160, code(EXPORT, 1), "current"), (100, code("streaming"), "current")],
)
def test_an_undated_note_that_is_older_than_a_rewrite_of_its_file_is_unknown(repo, commits, created, text, verdict):
    seed(repo, EXPORT)
    repo.write(EXPORT, text, hours_ago(150))
    if commits:
        repo.commit("Stream", at=hours_ago(150))
    checkpoint = save(repo, remaining=[f"Quote line breaks in `{EXPORT}`"])
    os.utime(repo.root / ".claude/checkpoints", (hours_ago(created).timestamp(),) * 2)
    undated = replace(checkpoint, saved=replace(checkpoint.saved, origin=TimeOrigin.MTIME))
    assert judge(repo, undated).verdict == verdict


def lying(repo, **fields):
    seed(repo, EXPORT, "src/other.py")
    return save(repo, remaining=[f"Quote line breaks in `{EXPORT}`"], **fields)


def test_a_note_that_lay_uncommitted_is_judged_from_when_it_was_written(repo):
    checkpoint = lying(repo)
    repo.git("rm", EXPORT)
    repo.git("commit", "-m", "Remove it", at=hours_ago(99))
    repo.commit("Sweep up", at=hours_ago(98))
    assert judge(repo, checkpoint).verdict == "stale"
    assert judge(*clone(repo, checkpoint=checkpoint)).verdict == "unknown"


def test_an_undated_note_is_as_old_as_its_file_however_late_it_is_committed(repo):
    checkpoint = lying(repo, saved_at=hours_ago(10))
    edit(repo, EXPORT)
    repo.commit("Sweep up", at=hours_ago(10))
    undated = replace(checkpoint, saved=replace(checkpoint.saved, origin=TimeOrigin.GIT))
    assert warnings(judge(repo, undated)) == ["files-changed"]


@pytest.mark.parametrize(("rewritten", "verdict"), [(101, "current"), (99, "unknown")])
def test_a_rewrite_that_is_committed_with_it_counts_only_if_it_came_later(repo, rewritten, verdict):
    checkpoint = lying(repo)
    repo.write(EXPORT, code("streaming"), hours_ago(rewritten))
    repo.commit("Sweep up", at=hours_ago(98))
    assert judge(repo, checkpoint).verdict == verdict


def test_a_note_that_came_back_from_a_stash_is_no_newer(repo):
    checkpoint = lying(repo, saved_at=hours_ago(1))
    blob = repo.git("hash-object", checkpoint.path)
    repo.git("stash", "--include-untracked", at=SAVED)
    os.utime(repo.root / ".git/objects" / blob[:2] / blob[2:], (SAVED.timestamp(),) * 2)
    edit(repo, EXPORT)
    repo.git("stash", "pop")
    os.utime(checkpoint.path, (hours_ago(1).timestamp(),) * 2)  # The tests' clock is not git's.
    undated = replace(checkpoint, saved=replace(checkpoint.saved, origin=TimeOrigin.MTIME))
    assert warnings(judge(repo, undated)) == ["files-changed"]


@pytest.mark.parametrize("name", ["HANDOFF.md", "copy-HANDOFF.md"])
def test_old_words_that_are_brought_back_or_copied_stay_old(story, name):
    story.repo.write(story.note, "# Something else\n")
    story.commit()
    story.delete()
    story.note = name
    story.repo.write(name, NOTE)
    story.commit()
    assert story.judged().verdict == "stale"


@pytest.mark.parametrize("wrong", ["HEAD~2", "HEAD"])
def test_a_last_commit_that_the_scan_got_wrong_is_not_believed(story, wrong):
    story.repo.write(story.note, NOTE.replace("Tell support", "Tell sales"))
    story.commit()
    story.commit()
    sha = story.repo.git("rev-parse", wrong)
    checkpoint = replace(story.checkpoint, saved=replace(story.checkpoint.saved, last_commit=sha))
    assert judge(story.repo, checkpoint).commit_count == 1


@pytest.fixture
def work(repo):
    seed(repo, EXPORT)
    repo.git("switch", "-c", "csv", at=BEFORE)
    edit(repo, "src/rows.py", at=hours_ago(160))
    return edit(repo, "src/quote.py", at=hours_ago(150))


@pytest.mark.parametrize("records", [True, False])
@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ([("commit", "--amend", "-m", "Better words")], "current"),
        ([("reset", "--soft", "HEAD~2"), ("commit", "-m", "Squashed")], "current"),
        ([("reset", "--soft", "HEAD~")], "current"),
        ([("rebase", "--force-rebase", "main")], "current"),
        ([("reset", "--hard", "HEAD~")], "stale"),
    ],
)
def test_a_rewritten_commit_matters_only_if_work_went_with_it(repo, work, records, steps, verdict):
    checkpoint = save(repo, commit=work if records else None)
    for step in steps:
        repo.git(*step, at=AFTER)
    found = judge(repo, checkpoint)
    assert (found.verdict, found.commit_count) == (verdict, 0)


def test_what_bearings_recorded_outranks_the_commit_that_holds_it(repo, work):
    checkpoint = save(repo, commit=work, exact=True, files=[EXPORT])
    repo.write(EXPORT, code(EXPORT, 1), BEFORE)
    repo.commit("Pause", at=SAVED)
    found = judge(repo, checkpoint)
    assert (found.baseline.sha, warnings(found)) == (work, ["files-changed"])


def test_work_that_bearings_hashed_is_not_drift_when_committed_with_it(repo, work):
    repo.write(EXPORT, "half done")
    hashes = {EXPORT: hashlib.sha256(b"half done").hexdigest()}
    checkpoint = save(repo, commit=work, exact=True, uncommitted=[EXPORT], hashes=hashes)
    repo.commit("Pause", at=SAVED)
    found = judge(*clone(repo, checkpoint=checkpoint))
    assert (found.verdict, found.findings) == ("current", ())


def carried(repo, commit, old, new=()):
    checkpoint = save(repo, at=hours_ago(1), commit=repo.git("rev-parse", "HEAD"), exact=True, remaining=[*old, *new])
    return replace(
        checkpoint, carried=Carried("old.md", commit, SAVED, frozenset(keys_of(checkpoint.items)[len(old) :]))
    )


def test_carried_items_keep_their_baseline_and_evidence_and_new_ones_start_afresh(repo, work):
    edit(repo, EXPORT, "src/rows.py", "src/dialect.py")
    found = judge(repo, carried(repo, work, ["Create src/dialect.py", f"Mend {EXPORT}"], ["Mend src/rows.py"]))
    assert (found.baseline.sha, found.findings[0].evidence) == (work, (EXPORT,))
    assert [trace.since for trace in found.traces.values()] == ["likely_done", "touched", "no_sign"]


@pytest.mark.parametrize("commit", [None, "0" * 40])
def test_items_carried_from_no_known_commit_are_never_current(repo, work, commit):
    assert judge(repo, carried(repo, commit, ["Tell support"])).verdict == "unknown"
    assert judge(repo, carried(repo, commit, [], ["Tell support"])).verdict == "current"


def test_a_note_padded_with_blank_lines_has_the_same_words(story):
    story.delete()
    story.repo.write(story.note, NOTE + "\n" * 400_000 + ".")
    assert story.judged().verdict == "stale"
