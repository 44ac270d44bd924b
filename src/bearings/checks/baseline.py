"""When a checkpoint was saved, and at which commit. Most formats record no commit."""

import os
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path

from bearings.checks.rewriting import Saving, find_saving
from bearings.checks.subject import Subject
from bearings.model.checkpoint import Checkpoint
from bearings.model.drift import Baseline, BaselineOrigin
from bearings.model.time_origin import TimeOrigin
from bearings.repo import history
from bearings.repo.checkout import Checkout
from bearings.repo.disk import blob_id, made_at, stored_at
from bearings.repo.edits import Logged, up_to
from bearings.repo.project import Project

HOUR = 3600
DAY = 24 * HOUR

_WIDEST_ZONE = 14 * HOUR
_LATE_NIGHT = 6 * HOUR  # Work that runs past midnight keeps the day it began on.
_WRITING = 300  # From looking up the time to writing the file.
_SKEW = 60

_ABOUT_A_DAY = DAY + 12 * HOUR  # The saved time may be in any zone.
_ONE_SECONDS_COMMITS = 200


@dataclass(frozen=True)
class Clock:
    """When a checkpoint was saved. Its file's time corrects a date that has no hour, no zone or a rounded minute."""

    saved: float
    written: float | None
    """Its file's time. A clone, a copy or a checkout makes this later than it really was."""
    in_future: bool = False
    remark: str = ""

    def is_later(self, touched: float) -> bool:
        """Whether a file that was touched then was surely touched after the checkpoint was saved."""
        # Files written in one tick of the system's clock have equal times.
        return touched > self.saved and touched >= (self.written or 0)


def read_clock(checkpoint: Checkpoint, subject: Subject, project: Project, now: datetime) -> Clock:
    present = now.timestamp()
    written = _written(checkpoint.path, present)
    if written and not subject.committed:  # Coming back from a stash renews a file, but not git's copy of it.
        blob = blob_id(Path(checkpoint.path).parent, Path(checkpoint.path).name, like=subject.tip)
        written = min(written, (blob and stored_at(project, blob)) or written)
    said = checkpoint.saved.at or now
    start = said.timestamp()
    whole_day = not checkpoint.saved.precise or said.time() == time.min
    if written and written < start and checkpoint.saved.origin in (TimeOrigin.GIT, TimeOrigin.MTIME):
        return Clock(written, written)
    if written is not None and -_WIDEST_ZONE <= written - start <= (DAY + _LATE_NIGHT if whole_day else _WRITING):
        if not whole_day and start > present + _SKEW:
            return Clock(written, written, remark="Its saved time is in the future, so its file's is used.")
        return Clock(written, written)
    if start > present + _SKEW:
        return Clock(written or present, written, in_future=True)
    # It may have been saved as late as the end of the day, or the second, that it names.
    return Clock(start + (DAY if whole_day else 1) - 0.001, written)


def _written(path: str, present: float) -> float | None:
    try:
        about = os.stat(path)
    except (OSError, ValueError):
        return None
    # A file that is written whole and then moved into place arrives a moment after its mtime.
    arrived = about.st_ctime if 0 < about.st_ctime - about.st_mtime < 0.05 else about.st_mtime
    return arrived if arrived <= present + _SKEW else None


@dataclass(frozen=True)
class Origins:
    """Each commit that could be the baseline, and the one that is."""

    baseline: Baseline | None
    recorded: str | None
    """The commit that it records, if the repository has it."""
    saving: Logged | None
    """The commit that saved this version of it, however much later."""
    remark: str = ""
    """What the person should know about the choice, or why there was none."""
    cut_short: bool = False
    """The baseline is only where a shallow clone begins. What came later is drift, but there may be more."""
    worded_at: float | None = None
    """When its words were first committed, if its file has been moved, reformatted or committed again since."""


def find_origins(checkpoint: Checkpoint, subject: Subject, clock: Clock, checkout: Checkout) -> Origins:
    recorded = checkout.ask(history.resolve, checkpoint.location.commit) if checkpoint.location.commit else None
    found, is_prompt = _saving_commit(checkpoint, subject, clock, checkout)
    saving = found.present if found else None
    worded_at = made_at(checkout.project, found.first) if found and found.is_renewed else None

    def at(sha: str, origin: BaselineOrigin, remark: str, cut_short: bool = False) -> Origins:
        return Origins(Baseline(sha, origin), recorded, saving, remark, cut_short, worded_at)

    is_exact = recorded and checkpoint.location.exact
    # The oldest commit of a shallow clone seems to add every file.
    if saving and saving.sha in checkout.shallow_edge and not is_exact:
        remark = f"This is a shallow clone that begins at {saving.sha[:7]}, so it may have been saved before that."
        return at(saving.sha, BaselineOrigin.INFERRED, remark, cut_short=True)
    if found and is_prompt and not is_exact:
        return at(found.first.sha, BaselineOrigin.COMMITTED, _disagreement(checkpoint, found.first))
    if recorded:
        remark = "Its saved time is in the future, so only the commit that it records is used."
        return at(recorded, BaselineOrigin.RECORDED, remark if clock.in_future else "")
    lacking = "The commit that it records is not in this repository. " if checkpoint.location.commit else ""
    if clock.in_future:
        return Origins(None, None, saving, f"{lacking}Its saved time is in the future, so no commit can be tied to it.")
    if inferred := _tip_when_saved(subject, clock, checkout):
        remark = f"{lacking}Its commit is inferred from the saved time. {clock.remark}".strip()
        return at(inferred, BaselineOrigin.INFERRED, remark)
    if found:
        return at(found.first.sha, BaselineOrigin.COMMITTED, _disagreement(checkpoint, found.first))
    if checkout.shallow_edge:
        return Origins(None, None, None, "This is a shallow clone, and its history stops short of the saved time.")
    return Origins(None, None, None, f"{lacking}It was saved before the first commit of {subject.label}.")


def _saving_commit(
    checkpoint: Checkpoint, subject: Subject, clock: Clock, checkout: Checkout
) -> tuple[Saving | None, bool]:
    """The commit that saved its words, and whether that was soon enough after its saved time to stand for it."""
    found = None
    # The files of one pause may be committed one by one. If one came much later, only the main file counts.
    for paths in dict.fromkeys((subject.committed, subject.committed[:1])):
        if not paths or not (found := find_saving(checkout, subject.tip, paths, checkpoint.saved.last_commit)):
            break
        if _lay_uncommitted(found.first, clock, checkout):
            break
        if checkpoint.rank.edited_in_place or min(found.first.authored, found.first.at) - clock.saved <= _ABOUT_A_DAY:
            return found, True
    return found, False


def _lay_uncommitted(saving: Logged, clock: Clock, checkout: Checkout) -> bool:
    """Whether other commits were made between the writing of its file and the commit that took that in."""
    if not clock.written or saving.authored - clock.written < _WRITING:
        return False
    return any(commit.authored - clock.written > _WRITING for commit in checkout.ask(up_to, saving.sha)[1:2])


def _tip_when_saved(subject: Subject, clock: Clock, checkout: Checkout) -> str | None:
    # A rebase gives every commit a new date. The reflog remembers where the branch stood before.
    if line := checkout.refs.find(subject.label):
        then = next((move for move in checkout.ask(history.reflog, line.ref) if move.at <= clock.saved), None)
        if then and not checkout.contains(subject.tip, then.sha):
            return then.sha
    until = ("--first-parent", f"--max-count={_ONE_SECONDS_COMMITS}", f"--min-age={max(int(clock.saved), 0)}")
    links = checkout.ask(history.links, *until, subject.tip)
    return next((link.sha for link in links if made_at(checkout.project, link) <= clock.saved), None)


def _disagreement(checkpoint: Checkpoint, saving: Logged) -> str:
    said = checkpoint.saved.at
    if (
        not said
        or checkpoint.saved.origin in (TimeOrigin.GIT, TimeOrigin.MTIME)
        or abs(saving.at - said.timestamp()) <= 2 * DAY
    ):
        return ""
    return f"It is dated {said.date()}, but this version was committed on {history.moment(saving.at).date()}."
