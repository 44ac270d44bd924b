"""Drift: whether a checkpoint is still true, with the findings and the verdict."""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Protocol

from bearings.checks.baseline import find_origins, read_clock
from bearings.checks.branch import branch_findings, history_rewritten, upstream_ahead
from bearings.checks.concern import Concern
from bearings.checks.evidence.traces import trace_items
from bearings.checks.files import file_findings, file_missing
from bearings.checks.fingerprint import fingerprint, uncommitted_fingerprint
from bearings.checks.later import NEWEST, OLDEST, LaterChanges, look_ahead
from bearings.checks.lost_work import lost_work_findings
from bearings.checks.named import Paths, find_named
from bearings.checks.older_items import carried_items, since_first_saved, since_first_written
from bearings.checks.subject import find_subject
from bearings.checks.validation import validation_stale
from bearings.checks.verdict import by_findings, judge
from bearings.checks.wording import evidence, git_command
from bearings.model.checkpoint import Checkpoint
from bearings.model.drift import BaselineOrigin, Commit, Drift, Trace
from bearings.model.finding import Finding, Severity, Verdict
from bearings.model.item import Item, Section
from bearings.repo import disk, history
from bearings.repo.checkout import Checkout
from bearings.repo.git import GitError
from bearings.repo.history import Tree, read_tree

_MOST_COMMITS = 10


class Store(Protocol):
    """Where results are kept between runs, each with the fingerprint of what it rests on."""

    def get(self, name: str) -> tuple[bytes, Drift] | None: ...

    def put(self, name: str, value: tuple[bytes, Drift]) -> None: ...


def drift(
    checkpoint: Checkpoint,
    checkout: Checkout,
    now: datetime,
    thread: Sequence[Checkpoint] = (),
    store: Store | None = None,
) -> Drift:
    """`thread` has later checkpoints of the same work. A fault of the repository gives `unknown`, with the reason."""
    try:
        if store is None or not checkout.project.is_git or (checkpoint.saved.at or now) >= now:
            return _drift(checkpoint, checkout, now, thread)
        name, inputs = f"{checkpoint.path}#{checkpoint.part}", fingerprint(checkpoint, checkout, thread)
        kept = store.get(name)
        # Only a result that may still hold is worth waiting for the status. Otherwise git does both at once.
        if kept and kept[0].startswith(inputs) and kept[0] == inputs + uncommitted_fingerprint(checkpoint, checkout):
            return kept[1]
        found = _drift(checkpoint, checkout, now, thread)
        inputs += uncommitted_fingerprint(checkpoint, checkout)
    except GitError as error:
        return Drift(reason=f"The history cannot be read: {error}.")
    store.put(name, (inputs, found))
    return found


def _drift(checkpoint: Checkpoint, checkout: Checkout, now: datetime, thread: Sequence[Checkpoint]) -> Drift:
    project = checkout.project
    subject = find_subject(checkpoint, checkout) if project.is_git else None
    if not subject:
        findings = _missing_from_disk(checkpoint, checkout, Tree(), Path(checkpoint.root or project.root))
        why = "This branch has no commits yet." if project.is_git else "This folder is not in a git repository."
        return _without_history(findings, why)
    if checkpoint.saved.last_commit and subject.committed and not checkpoint.location.exact:
        look_ahead(checkout, checkpoint.saved.last_commit, subject.tip)  # That is nearly always the baseline.
    clock = read_clock(checkpoint, subject, project, now)
    origins = find_origins(checkpoint, subject, clock, checkout)
    if origins.worded_at:  # Its file's time, and any date taken from that, are the formatter's or the rebase's.
        clock = replace(clock, saved=min(clock.saved, origins.worded_at), written=None)
    findings = branch_findings(subject, origins, clock, checkout)
    if not origins.baseline:
        if subject.worktree and not subject.committed:
            findings += _missing_from_disk(checkpoint, checkout, checkout.ask(read_tree, subject.tip), subject.folder)
        return _without_history(findings, origins.remark)
    return _with_history(
        LaterChanges(checkpoint, checkout, subject, clock, origins, origins.baseline.sha), findings, thread
    )


def _with_history(own: LaterChanges, findings: list[Finding], thread: Sequence[Checkpoint]) -> Drift:
    checkpoint = own.checkpoint
    carried = since_first_saved(own)
    later = carried or own
    outdated = validation_stale(own, Concern(own))
    found = [
        *(
            finding
            for each in filter(None, (carried, own))
            for finding in (history_rewritten(each), *file_findings(each))
        ),
        *lost_work_findings(own),
        upstream_ahead(own),
        outdated,
        _commits_since(later),
    ]
    for finding in filter(None, found):
        if all(finding.code != other.code for other in findings):
            findings.append(finding)
    next_action = checkpoint.overview.next_action
    next_step = Item(Section.REMAINING, next_action) if next_action else None
    traces: dict[Item, Trace] = {}
    for changes in (*([carried] if carried else since_first_written(own)), own):
        extra = [next_step] if next_step and changes is later else []
        traces |= trace_items(
            [item for item in (*changes.checkpoint.items, *extra) if item not in traces], changes, thread
        )
    verdict, reason = judge(findings, later, [traces[item] for item in checkpoint.items])
    if carried_items(checkpoint) and not carried and verdict == Verdict.CURRENT:
        verdict, reason = Verdict.UNKNOWN, "Its items were carried forward from a checkpoint whose commit is not known."
    remarks = [reason, later.origins.remark]
    if len(later.log) < len(later.commits):
        remarks.append(f"Only the first {OLDEST} and the last {NEWEST} commits were looked into.")
    return Drift(
        verdict=verdict,
        reason=" ".join(filter(None, remarks)),
        findings=tuple(findings),
        baseline=later.origins.baseline,
        judged_on=later.subject.label,
        commit_count=len(later.commits),
        commits=tuple(Commit(it.sha, it.subject, it.author, history.moment(it.at)) for it in later.log[:NEWEST]),
        traces={item: traces[item] for item in checkpoint.items},
        next_trace=traces[next_step] if next_step else None,
        checks_outdated=outdated is not None,
    )


def _missing_from_disk(checkpoint: Checkpoint, checkout: Checkout, tree: Tree, folder: Path) -> list[Finding]:
    """With no history, all that can be told is whether the files that it depends on are there."""
    declared = find_named(checkpoint, Paths(checkpoint, checkout.project, folder, tree)).declared
    missing = [path for path in declared if not os.path.lexists(folder / path)]
    if checkout.project.is_git:
        ignored = disk.ignored(folder, missing)
        missing = [path for path in missing if path not in ignored]
    return [file_missing(missing)] if missing else []


def _commits_since(later: LaterChanges) -> Finding | None:
    if not later.commits:
        return None
    origins, message, listed = later.origins, later.counted, later.log[:_MOST_COMMITS]
    if origins.cut_short:
        message += ", where this shallow clone begins"
    elif origins.baseline and origins.baseline.origin == BaselineOrigin.INFERRED:
        message += ", which is inferred from its saved time"
    span = f"{later.base[:12]}..{later.subject.tip[:12]}"
    return Finding(
        code="commits-since",
        severity=Severity.NOTE,
        message=message,
        evidence=evidence(f"{commit.sha[:7]} {commit.subject}" for commit in listed),
        unlisted=len(later.commits) - len(listed),
        fix=git_command(later.checkout.project, later.checkout.project.root, "log", "--oneline", span),
    )


def _without_history(findings: list[Finding], why: str) -> Drift:
    verdict, reason = by_findings(findings)
    return Drift(verdict=verdict, reason=f"{reason} {why}".strip(), findings=tuple(findings))
