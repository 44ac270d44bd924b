"""Saving a checkpoint: a draft's words, with git's facts of this moment, in a file of its own."""

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count as numbers
from pathlib import Path

from bearings.formats.text import MAX_BYTES
from bearings.model.checkpoint import Content, Location
from bearings.model.display import count
from bearings.model.errors import BearingsError
from bearings.repo.git import GitError
from bearings.repo.project import Project
from bearings.save.git_snapshot import GitSnapshot, git_snapshot
from bearings.sources.checkpoint.layout import FOLDER
from bearings.sources.checkpoint.writing import GitSummary, to_markdown
from bearings.sources.walk import refuse
from bearings.state import atomic

_LONGEST_SLUG = 50


def save(project: Project, draft: Content, now: datetime) -> Path:
    """Where the draft says that it was saved is not used: that is here, and now."""
    if not draft.title.strip():
        raise BearingsError("A checkpoint needs a title. Give it a few words that say what the work is.")
    given = draft.overview
    draft = draft.with_overview(status=given.status or "paused", objective=given.objective or draft.title)
    at = now.astimezone()
    data = to_markdown(*_placed(draft, project), at).encode()
    if len(data) > MAX_BYTES:
        raise BearingsError(f"The checkpoint would be {len(data):,} bytes, over the limit of 2 MB. Shorten it.")
    folder = project.root / FOLDER
    if refusal := refuse(folder, project):
        raise BearingsError(f"Nothing was saved, because {refusal.path} is {refusal.reason}")
    try:
        return _create(folder, f"{at:%Y%m%d-%H%M%S}-{_slug(draft.title)}", data)
    except OSError as error:
        raise BearingsError(
            f"{folder}: the checkpoint could not be saved: {error.strerror}. "
            "Check that this is a folder that you can write to, and that the disk has room."
        ) from error


def _placed(draft: Content, project: Project) -> tuple[Content, GitSummary]:
    """The draft with where it is being saved, and what git says there."""
    try:
        git = git_snapshot(project)
        summary = _summary(git) if git else GitSummary("not a git repository")
    except GitError as error:  # The person's words matter more than the snapshot.
        git, summary = None, GitSummary(f"not recorded, because {error}")
    location = Location(
        branch=git.tree.branch if git else project.branch,
        worktree=str(project.root) if project.is_git else None,
        working_dir=str(project.cwd),
        commit=git.tree.head if git else None,
    )
    uncommitted, hashes = (tuple(git.uncommitted), git.file_hashes) if git else ((), {})
    references = replace(draft.references, uncommitted=uncommitted, hashes=hashes)
    return replace(draft, location=location, references=references), summary


def _summary(git: GitSnapshot) -> GitSummary:
    changed = len(git.uncommitted) + git.unlisted
    status = count(changed, "uncommitted file") if changed else "clean"
    return GitSummary(
        f"{status}, {git.unlisted:,} of them not listed" if git.unlisted else status,
        git.tree.diff_stat,
        [f"{commit.sha[:7]} {commit.subject}" for commit in git.tree.commits],
    )


def _slug(title: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", title).lower())
    slug = "-".join(words)[:_LONGEST_SLUG].rstrip("-")
    try:
        os.fsencode(slug)
    except UnicodeEncodeError:
        slug = ""
    return slug or "checkpoint"


def _create(folder: Path, stem: str, data: bytes) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers(1):
        with suppress(FileExistsError):
            atomic.create(path := folder / (f"{stem}.md" if number == 1 else f"{stem}-{number}.md"), data)
            break
    return path
