"""Drift findings about a checkpoint's branch: gone, merged, rewritten, or in the middle of an operation."""

from bearings.checks.baseline import Clock, Origins
from bearings.checks.subject import Subject, other_branch_with
from bearings.checks.wording import git_command
from bearings.model.finding import Finding, Severity
from bearings.repo import history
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
        _rewritten(subject, origins, checkout),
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
    evidence = [f"no local or remote branch is named {name}"]
    if recorded:
        evidence.append(f"its commit {recorded[:7]} is {'not in' if unmerged else 'in'} {subject.label}")
    return Finding(
        code="branch-gone",
        severity=Severity.WARNING,
        message=f"Its branch {name} no longer exists",
        evidence=tuple(evidence),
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


def _rewritten(subject: Subject, origins: Origins, checkout: Checkout) -> Finding | None:
    recorded, branch = origins.recorded, subject.branch
    if not recorded or checkout.shallow_edge or (subject.recorded and not branch):
        return None
    tip, label = (branch.tip, branch.label) if branch else (subject.tip, subject.label)
    if checkout.contains(tip, recorded):
        return None
    if branch:
        # A branch that has yet to be pulled is behind, not rewritten.
        remotes = [copy.tip for copy in checkout.refs.branches[branch.name][1:2]]
        never_had_it = all(move.sha != recorded for move in checkout.ask(history.reflog, branch.ref))
        if never_had_it and checkout.contains(recorded, tip) and any(checkout.contains(it, recorded) for it in remotes):
            return None
    elif not (present := checkout.refs.find(subject.label)) or other_branch_with(recorded, present, checkout):
        return None
    return Finding(
        code="history-rewritten",
        severity=Severity.WARNING,
        message=f"Its commit {recorded[:7]} is no longer in the history of {label}",
        evidence=tuple(f"{commit.sha[:7]} {commit.subject}" for commit in checkout.ask(history.describe, (recorded,))),
        fix=git_command(
            checkout.project, checkout.project.root, "log", "--left-right", "--oneline", f"{recorded[:12]}...{tip[:12]}"
        ),
        advice="The branch was rebased, amended or reset. Check that the work survived.",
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
