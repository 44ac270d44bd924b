"""The survey: what has gone on around the work. It is made on request, since `gh` uses the network."""

import json
import os
import shutil
import subprocess

from bearings.model.assessment import Assessment
from bearings.model.checkpoint import Extra
from bearings.model.display import count, one_line
from bearings.model.errors import BearingsError
from bearings.repo.project import Project
from bearings.repo.status import default_branch_commits, working_tree

GH_TIME_LIMIT = 6.0

_COMMITS = 10
_PULL_REQUESTS = 30
_GH_ARGUMENTS = ("pr", "list", "--state", "open", "--json", "number,title,headRefName,isDraft")
_GH_QUIET = {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1", "NO_COLOR": "1", "CLICOLOR_FORCE": "0"}
_GH_SIGNED_OUT = 4
_LAST_COMMITS = 3


def survey(project: Project, assessment: Assessment | None) -> list[Extra]:
    """A part that cannot be had says why in one line, and costs none of the others."""
    own = assessment.checkpoint.context.survey if assessment else ()
    return [_commits(project), Extra(title="Open PRs", text=_pull_requests(project)), *own]


def checkout_summary(project: Project) -> list[str]:
    """What git alone can say of where things stand, for a project with no checkpoint."""
    if not project.is_git:
        return []
    try:
        tree = working_tree(project.root)
    except BearingsError as error:
        return [str(error)]
    where = f"On {tree.branch}" if tree.branch else "On no branch"
    state = "is clean" if tree.clean else f"has {count(len(tree.changed), 'changed file')}"
    commits = [f"  {commit.sha[:7]} {one_line(commit.subject)}" for commit in tree.commits[:_LAST_COMMITS]]
    return [f"{where}. The working tree {state}.", "Last commits:" if commits else "No commits yet.", *commits]


def _commits(project: Project) -> Extra:
    try:
        branch, commits = default_branch_commits(project, _COMMITS) if project.is_git else (None, [])
    except BearingsError as error:
        return Extra(title="Recent commits", text=f"Not known: {error}.")
    lines = [f"- {commit.sha[:7]} {commit.at:%Y-%m-%d} {one_line(commit.subject)}" for commit in commits]
    absent = "No default branch with commits was found." if project.is_git else "This is not a git repository."
    return Extra(title=f"Recent commits on {branch}" if branch else "Recent commits", text="\n".join(lines) or absent)


def _pull_requests(project: Project) -> str:
    gh = shutil.which("gh")
    if not gh:
        return "Not known: gh is not installed. Install the GitHub CLI to see them."
    try:
        done = subprocess.run(
            [gh, *_GH_ARGUMENTS, "--limit", str(_PULL_REQUESTS)],
            cwd=project.root,
            env=os.environ | _GH_QUIET,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=GH_TIME_LIMIT,
        )
    except subprocess.TimeoutExpired:
        return f"Not known: gh took more than {GH_TIME_LIMIT:g} s. Check the network, or run `gh pr list`."
    except OSError as error:
        return f"Not known: gh could not be started ({error.strerror})."
    return _failure(done) if done.returncode else _listed(done.stdout)


def _failure(done: subprocess.CompletedProcess[str]) -> str:
    # gh also suggests `gh auth login` when no remote is on GitHub, which signing in would not mend.
    if done.returncode == _GH_SIGNED_OUT or ("gh auth login" in done.stderr and "remotes" not in done.stderr):
        return "Not known: gh is signed out. Run `gh auth login`."
    complaint = one_line(done.stderr.strip().partition("\n")[0]) or f"exit status {done.returncode}"
    return f"Not known: gh failed ({complaint})."


def _listed(output: str) -> str:
    try:
        requests = json.loads(output)
        lines = list(map(_request_line, requests)) if isinstance(requests, list) else None
    except (ValueError, TypeError, KeyError, RecursionError):
        lines = None
    if lines is None:
        return "Not known: gh gave an answer that Bearings does not understand. Run `gh pr list`."
    if not lines:
        return "None open."
    more = ", and maybe more" if len(lines) == _PULL_REQUESTS else ""
    return "\n".join([f"{len(lines)} open{more}:", *lines])


def _request_line(request: dict[str, object]) -> str:
    line = f"- #{request['number']} {request['title']}"
    if branch := request.get("headRefName"):
        line += f" ({branch})"
    return one_line(f"{line}, a draft" if request.get("isDraft") else line)
