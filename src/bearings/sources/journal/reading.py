"""Reading an entry if it is one of this project's handoffs. A journal in the home folder holds every project's."""

import os
from dataclasses import replace
from pathlib import Path

from bearings.model.checkpoint import Content
from bearings.model.errors import Unreadable
from bearings.repo.project import Project, locate
from bearings.sources.base import Candidate, NotACheckpoint
from bearings.sources.journal.entries import Handoff, read_handoff
from bearings.sources.journal.roots import UNLISTED, is_named_for


def read(candidate: Candidate, project: Project) -> Content:
    return _read_unlisted(candidate.path) if candidate.part == UNLISTED else _read_if_ours(candidate, project)


def _read_if_ours(candidate: Candidate, project: Project) -> Content:
    try:
        handoff = read_handoff(candidate.path)
    except Unreadable as error:
        if candidate.root or is_named_for(Path(candidate.path).parent.parent.name, project):
            raise
        raise NotACheckpoint(f"in a shared journal, and whose it is cannot be told: {error.reason}") from error
    if not candidate.root and not _belongs(handoff, project):
        raise NotACheckpoint("another project's handoff")
    return handoff.content


def _read_unlisted(path: str) -> Content:
    """One that no listing has, and that the person has asked for by its ID or path."""
    try:
        content, slugs = read_handoff(path)
    except NotACheckpoint as refusal:
        # Left to the general reader, an ordinary entry would be shown with its personal sections.
        raise Unreadable(path, str(refusal), "`bearings list` shows the handoffs.") from refusal
    project = next((slug for slug in slugs if not slug.startswith(".")), None)
    return replace(content, location=replace(content.location, project=project))


def is_listed(candidate: Candidate, project: Project) -> bool:
    try:
        _read_if_ours(candidate, project)
    except (NotACheckpoint, Unreadable):
        return False
    return True


def _belongs(handoff: Handoff, project: Project) -> bool:
    """The paths that it records decide. The slug is unreliable, so it counts only when they lead nowhere."""
    location = handoff.content.location
    for recorded in filter(None, (location.worktree, location.working_dir)):
        path = os.path.expanduser(recorded.replace("\0", ""))
        if not os.path.isabs(path):
            continue
        if os.path.isdir(path):
            there = locate(path)
            return there.main == project.main or (not there.is_git and bool(project.root_of(there.cwd)))
        if project.root_of(os.path.realpath(path)):
            return True
    return any(is_named_for(slug, project) for slug in handoff.slugs)
