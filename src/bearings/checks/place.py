"""Place findings: whether the person stands where a checkpoint was saved. Git is not run."""

import os
import shlex
from pathlib import Path

from bearings.checks.recorded import (
    HOME_FOLDER,
    local_folder,
    names_another_project,
    project_names,
    recorded_branch,
)
from bearings.model.checkpoint import Checkpoint
from bearings.model.display import squash
from bearings.model.finding import Finding, Severity
from bearings.repo.markers import branch_of, holder_of, may_have_branch, ref_tip
from bearings.repo.project import Project, locate


def place_findings(checkpoint: Checkpoint, project: Project, *, foreign_author: bool) -> list[Finding]:
    branch = recorded_branch(checkpoint, project)
    # With nothing recorded, the worktree that holds the file is all there is to go by.
    worktree = checkpoint.location.worktree or (None if branch or checkpoint.location.working_dir else checkpoint.root)
    folders = (
        ("worktree-mismatch", "Worktree", worktree, project.root),
        ("workdir-mismatch", "Directory", checkpoint.location.working_dir, project.cwd),
    )
    findings = [other_project(checkpoint, project), _branch(branch, checkpoint, project)]
    for code, noun, recorded, present in folders:
        if recorded and (saved := local_folder(recorded, checkpoint, project)) != present:
            findings.append(_folder(code, noun, saved, present, project, foreign_author))
    return [finding for finding in findings if finding]


def other_project(checkpoint: Checkpoint, project: Project) -> Finding | None:
    elsewhere = _other_repository(checkpoint, project)
    name = checkpoint.location.project or (elsewhere.name if elsewhere else None)
    if not name or not names_another_project(name, checkpoint, project):
        return None
    return Finding(
        code="other-project",
        severity=Severity.WARNING,
        message=f"It belongs to the project {name}, and this is {project.name}",
        fix=_cd(elsewhere.root) if elsewhere else None,
        advice=None if elsewhere else "Open it from that project, or ignore it here.",
        saved=name,
        present=project.name,
    )


def _other_repository(checkpoint: Checkpoint, project: Project) -> Project | None:
    recorded = checkpoint.location.worktree or checkpoint.location.working_dir
    if not recorded:
        return None
    folder = local_folder(recorded, checkpoint, project)
    if project.root_of(folder) or not os.path.isdir(folder):
        return None
    other = locate(folder)
    is_another_clone = not project_names(other).isdisjoint(project_names(project))
    return other if other.is_git and not is_another_clone else None


def _branch(branch: str | None, checkpoint: Checkpoint, project: Project) -> Finding | None:
    if not project.is_git:
        return None
    if not branch:
        return Finding(code="branch-unknown", severity=Severity.NOTE, message="It records no branch")
    here = project.worktrees[0]
    if branch_of(here) == branch or _is_detached_on(branch, checkpoint, project):
        return None
    present = here.branch or f"a detached HEAD at {(here.detached_at or '')[:7]}"
    holder = holder_of(project, branch)
    fix = _cd(holder.path) if holder else shlex.join(["git", "switch", branch])
    exists = holder is not None or may_have_branch(project, branch)
    return Finding(
        code="branch-mismatch",
        severity=Severity.WARNING,
        message=f"Branch mismatch: saved on {branch}, you are on {present}",
        evidence=(f"{branch} is checked out in {holder.path}",) if holder else (),
        fix=fix if exists else None,
        advice=None if exists else "This clone has no such branch. Fetch it, or go on here if this is the same work.",
        saved=branch,
        present=present,
    )


def _is_detached_on(branch: str, checkpoint: Checkpoint, project: Project) -> bool:
    """Whether HEAD is detached at the branch's tip or at the commit that the checkpoint records."""
    head = project.worktrees[0].detached_at
    if not head:
        return False
    tip = ref_tip(project, f"refs/heads/{branch}") or ref_tip(project, f"refs/remotes/origin/{branch}")
    recorded = (checkpoint.location.commit or "").lower()
    return head == tip or (len(recorded) >= 7 and head.startswith(recorded))


def _folder(code: str, noun: str, saved: Path, present: Path, project: Project, foreign_author: bool) -> Finding:
    exists = os.path.isdir(saved)
    other_machine = not exists and _is_this_project_elsewhere(saved, project)
    # A worktree that was removed from inside this one is not a folder of this one.
    same_worktree = project.root_of(saved) == project.root and (exists or code == "workdir-mismatch")
    remark = "" if exists else " (on another machine)" if other_machine else " (which is gone)"
    return Finding(
        code=code,
        severity=Severity.NOTE if same_worktree or foreign_author or other_machine else Severity.WARNING,
        message=f"{noun} mismatch: saved in {saved}{remark}, you are in {present}",
        fix=_cd(saved) if exists else None,
        advice=None if exists else "Go on here if this is the same work.",
        saved=str(saved),
        present=str(present),
    )


def _is_this_project_elsewhere(folder: Path, project: Project) -> bool:
    """Whether `folder` is in a checkout of this project, under a home that this machine lacks."""
    path = str(folder).replace("\\", "/")
    home = HOME_FOLDER.match(path)
    if not home or os.path.isdir(home[0]):
        return False
    return bool(project_names(project) & set(map(squash, path[home.end() :].split("/"))))


def _cd(folder: Path) -> str:
    return shlex.join(["cd", str(folder)])
