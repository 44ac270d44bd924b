"""Gathering the files of GSD's phases, and which phase and plan a checkpoint paused in."""

import posixpath
import re

from bearings.checks.evidence.facts import PlanFile
from bearings.checks.evidence.words import words_of
from bearings.checks.later import LaterChanges
from bearings.model.checkpoint import Checkpoint
from bearings.model.item import Section
from bearings.repo import disk

_MOST_REPORTS = 300

# A quick task has a number too, but it is no phase.
_PLAN_FILE = re.compile(
    r"(?:^|/)\.planning/(?!.*\bquick/).*/(?:[A-Z]+-)?((\d+(?:\.\d+)?)(-\d+)?)"
    r"-(PLAN|SUMMARY|CONTEXT|RESEARCH|VERIFICATION)\.md$"
)
_PHASE_FOLDER = re.compile(r"\.planning/(?:.*/)?[^/]*phases/0*(\d+(?:\.\d+)?)-")
# The parts of a report that list what has not been done.
_LEFT_TO_DO = re.compile(
    r"(?im)^#+ (?:next|deferred|known|human verification|user setup).*\n(?:(?!##? ).*\n)*"
    r"|^human_verification:.*\n(?: .*\n)*"
)
_PASSED = re.compile(r"^status:\W*passed", re.M | re.I)
_NOT_OVER = re.compile(r"^status:\W*(?:blocked|halted|partial|paused|in.progress|incomplete|failed|gaps)", re.M | re.I)


def plan_files(later: LaterChanges, paused_in: str | None) -> list[PlanFile]:
    """Those of the phases at hand. Each milestone may number its phases afresh, so archived ones count only if new."""
    present = [path for path in (*later.tree.paths, *later.committed, *later.uncommitted) if ".planning/" in path]
    ignored = [] if any(map(_PLAN_FILE.search, present)) else _untracked_plan_files(later)
    known = {_phase_and_name(path) for path in present if path in later.tree.paths and "/milestones/" not in path}
    matches = {path: found for path in sorted({*present, *ignored}) if (found := _PLAN_FILE.search(path))}
    new = [
        path
        for path in matches
        if path not in later.tree.paths
        and _phase_and_name(path) not in known
        and (later.change(path) or (path in ignored and later.clock.is_later(disk.touched_at(later.folder, path))))
    ]
    reports = [path for path in new if matches[path][4] in ("SUMMARY", "VERIFICATION")][:_MOST_REPORTS]
    texts = later.read_now(reports)
    not_over = {path for path, text in texts.items() if _NOT_OVER.search(text[:3000])}
    return [
        PlanFile(
            phase=found[2].lstrip("0"),
            plan=found[1] if found[3] else None,
            kind=found[4],
            name=posixpath.basename(path),
            is_new=path in new,
            commit=later.first_commit_to(path),
            has_passed=found[4] == "VERIFICATION" and bool(_PASSED.search(texts.get(path, ""), 0, 3000)),
            words=_reported(texts.get(path, "")) if found[2].lstrip("0") == paused_in else frozenset(),
        )
        for path, found in matches.items()
        if path not in not_over and (path in new or "/milestones/" not in path)
    ]


def _reported(report: str) -> frozenset[str]:
    return words_of(_LEFT_TO_DO.sub("", f"{report[:20_000]}\n"))


def _untracked_plan_files(later: LaterChanges) -> list[str]:
    """Many projects keep GSD's folder out of git."""
    above, inside, _ = next(iter(later.own), "").partition(".planning/")
    files = (later.folder / above / inside).glob("phases/*/*.md") if inside and later.subject.worktree else ()
    return [file.relative_to(later.folder).as_posix() for file in files]


def _phase_and_name(path: str) -> tuple[str, ...]:
    return tuple(path.split("/")[-2:])


def own_phase(checkpoint: Checkpoint) -> str | None:
    found = _PHASE_FOLDER.search(checkpoint.path)
    return found[1] if found else None


def own_plan(checkpoint: Checkpoint) -> str | None:
    named = (*checkpoint.references.declared, *(item.path or "" for item in checkpoint.items_in(Section.REMAINING)))
    plans = {found[1] for path in named if (found := _PLAN_FILE.search(path)) and found[4] == "PLAN"}
    return plans.pop() if len(plans) == 1 else None
