"""Drift findings about a checkpoint's branch: gone, merged, rewritten, behind, or in the middle of an operation."""

from bearings.checks.baseline import Clock, Origins
from bearings.checks.later import LaterChanges
from bearings.checks.rewriting import find_rewrite
from bearings.checks.subject import Subject, other_branch_with
from bearings.checks.wording import evidence, git_command, some
from bearings.model.finding import Finding, Severity
from bearings.repo import edits, history
from bearings.repo.checkout import Checkout
from bearings.repo.disk import made_at, moved_at
from bearings.repo.markers import holder_of, is_branch_name, operation
from bearings.repo.merges import Merge, find_merge
from bearings.repo.project import Project
from bearings.repo.refs import USUAL_DEFAULTS, Branch


def branch_findings(subject: Subject, origins: Origins, clock: Clock, checkout: Checkout) -> list[Finding]:
    findings = (
        _gone(subject, origins, checkout),
        _merged(subject, origins, clock, checkout),
        _operation(subject, checkout),
    )
    return [finding for finding in findings if finding]


def _gone(subject: Subject, origins: Origins, checkout: Checkout) -> Finding | None:
    name = subject.recorded
    if not name or subject.branch or not is_branch_name(name) or holder_of(checkout.project, name):
        return None
    # A default branch is renamed, not deleted. And what is recorded as a branch may be a detached HEAD's commit.
    if (name in USUAL_DEFAULTS and checkout.refs.default) or checkout.ask(history.resolve, name):
        return None
    if not checkout.fetches_every_branch:
        return Finding(
            code="branch-unseen",
            severity=Severity.NOTE,
            message=f"Its branch {name} is not in this clone, which fetches only some branches",
        )
    recorded = origins.recorded
    unmerged = recorded if recorded and not checkout.contains(subject.tip, recorded) else None
    seen = [f"no local or remote branch is named {name}"]
    if recorded:
        seen.append(f"its commit {recorded[:7]} is {'not in' if unmerged else 'in'} {subject.label}")
    return Finding(
        code="branch-gone",
        severity=Severity.WARNING,
        message=f"Its branch {name} no longer exists",
        evidence=tuple(seen),
        fix=git_command(checkout.project, checkout.project.root, "branch", name, unmerged[:12]) if unmerged else None,
        advice="If the work was merged or dropped, ignore this checkpoint.",
    )


def _merged(subject: Subject, origins: Origins, clock: Clock, checkout: Checkout) -> Finding | None:
    branch, default = subject.branch, checkout.refs.default
    if not branch or not default or branch.name == default:
        return None
    saved = clock.saved
    if origins.saving and subject.tip == branch.tip:
        saved = min(saved, origins.saving.at - 1)  # The branch holds the checkpoint, so any merge of it came later.
    # The local default branch may be behind its remote. Where both are at one commit, the local one is asked.
    local_and_remote = checkout.refs.branches[default][:2]
    for into in {copy.tip: copy for copy in reversed(local_and_remote)}.values():
        merge = checkout.ask(find_merge, branch, into, int(saved))
        if merge and _merged_at(merge, into, checkout.project) > saved:
            return Finding(
                code="branch-merged",
                severity=Severity.WARNING,
                message=f"Its branch {branch.name} has since been merged into {into.label}",
                evidence=(f"{merge.how} at {merge.commit.sha[:7]} on {history.moment(merge.commit.at).date()}",),
                advice=f"If the work is finished, ignore this checkpoint. If not, go on from {default}.",
            )
    return None


def _merged_at(merge: Merge, into: Branch, project: Project) -> float:
    if merge.how == "fast-forwarded":  # It makes no commit.
        return moved_at(project, into.ref, merge.commit.at)
    return made_at(project, merge.commit)


def history_rewritten(later: LaterChanges) -> Finding | None:
    """Only if work went with its commit. A commit that was reworded, rebased or squashed lives on."""
    subject, checkout = later.subject, later.checkout
    old, branch = later.origins.recorded or later.base, subject.branch
    if checkout.shallow_edge or (subject.recorded and not branch):
        return None
    tip, label = (branch.tip, branch.label) if branch else (subject.tip, subject.label)
    if checkout.contains(tip, old):
        return None
    if branch:
        # A branch that has yet to be pulled is behind, not rewritten.
        remotes = [copy.tip for copy in checkout.refs.branches[branch.name][1:2]]
        never_had_it = all(move.sha != old for move in checkout.ask(history.reflog, branch.ref))
        if never_had_it and checkout.contains(old, tip) and any(checkout.contains(it, old) for it in remotes):
            return None
    elif (present := checkout.refs.find(subject.label)) and other_branch_with(old, present, checkout):
        return None
    kept = {*later.uncommitted, *later.saved_with_it, *later.own}
    if not (dropped := [path for path in find_rewrite(checkout, old, tip).dropped if path not in kept]):
        return None
    project = checkout.project
    return Finding(
        code="history-rewritten",
        severity=Severity.WARNING,
        message=f"Its commit {old[:7]} is no longer in the history of {label}",
        evidence=tuple(f"{commit.sha[:7]} {commit.subject}" for commit in checkout.ask(history.describe, (old,))),
        fix=git_command(project, project.root, "log", "--left-right", "--oneline", f"{old[:12]}...{tip[:12]}"),
        advice=f"The branch was reset or rewritten. Check what became of the work on {some(dropped)}.",
    )


def upstream_ahead(later: LaterChanges) -> Finding | None:
    """Commits that have been fetched but not pulled, and that touch its files."""
    checkout, tip = later.checkout, later.subject.tip
    branch = checkout.refs.find(later.subject.label)
    upstream = checkout.refs.upstream_of(branch) if branch else None
    fork = checkout.ask(history.merge_base, tip, upstream.tip) if upstream and later.followed else None
    if not upstream or not fork or fork == upstream.tip:
        return None
    theirs = checkout.ask(edits.between, fork, upstream.tip)
    # Until a rebased branch is pushed, its upstream holds the old copies of its own commits.
    if any(move.sha == upstream.tip for move in checkout.reflog(later.subject.home)):
        return None
    differing = checkout.ask(edits.between, tip, upstream.tip)
    if not (paths := [path for path in later.followed if path in theirs and path in differing]):
        return None
    span = f"{tip[:12]}..{upstream.tip[:12]}"
    return Finding(
        code="upstream-ahead",
        severity=Severity.WARNING,
        message=f"{upstream.label} has commits that you have not pulled, and they change {some(paths)}",
        evidence=evidence(f"{path} ({theirs[path].kind})" for path in paths),
        fix=git_command(checkout.project, later.folder, "log", "--oneline", span, paths=paths),
        advice="Pull before you go on.",
    )


def _operation(subject: Subject, checkout: Checkout) -> Finding | None:
    worktree = (holder_of(checkout.project, subject.recorded) if subject.recorded else None) or subject.home
    under_way = operation(worktree)
    if not under_way:
        return None
    name = under_way.name
    return Finding(
        code="git-operation",
        severity=Severity.WARNING,
        message=f"A git {name} is under way",
        evidence=(f"in {worktree.path}" + (f", on {under_way.branch}" if under_way.branch else ""),),
        fix=git_command(checkout.project, worktree.path, name, "reset" if name == "bisect" else "--continue"),
        advice="Finish it or abort it before an agent starts.",
    )
