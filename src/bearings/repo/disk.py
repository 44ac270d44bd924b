"""Facts about a worktree's files as they lie on disk. Paths are from the worktree's top, as git writes them."""

import hashlib
import marshal
import os
from collections.abc import Collection, Iterable
from itertools import accumulate
from pathlib import Path

from bearings.repo.edits import Edit, Logged
from bearings.repo.git import fields, git
from bearings.repo.history import Link
from bearings.repo.project import Project


def touched_at(root: Path, path: str) -> float:
    """When a file was last written. For one that is absent, the latest that it can have been removed."""
    try:
        return os.lstat(os.path.join(root, path)).st_mtime
    except (OSError, ValueError):
        return touched_at(root, os.path.dirname(path)) if path.strip("/") else 0.0


def stamp(path: str | Path) -> tuple[int, int, int] | None:
    """What changes when a file or a link does; None if it is not there."""
    try:
        about = os.lstat(path)
    except (OSError, ValueError):
        return None
    return about.st_size, about.st_mtime_ns, about.st_ctime_ns


def digest_of(root: Path, edits: Iterable[Edit]) -> bytes:
    """It changes when one of these files is written again."""
    digest = hashlib.sha256()
    for edit in edits:
        digest.update(marshal.dumps((*edit, stamp(f"{root}/{edit.path}") or touched_at(root, edit.path)), 2))
    return digest.digest()


def made_at(project: Project, commit: Link | Logged) -> float:
    """When a commit was made. Git keeps whole seconds; the file of one made here tells the fraction."""
    return _with_fraction(commit.at, Path(project.common_dir or "", "objects", commit.sha[:2], commit.sha[2:]))


def stored_at(project: Project, blob: str) -> float | None:
    """When git last stored this content, unless it has packed it since."""
    try:
        return os.stat(Path(project.common_dir or "", "objects", blob[:2], blob[2:])).st_mtime
    except OSError:
        return None


def moved_at(project: Project, ref: str, at: int) -> float:
    """The same for a move that a ref's log dates `at`, if it was the last."""
    return _with_fraction(at, Path(project.common_dir or "", "logs", ref))


def _with_fraction(second: int, witness: Path) -> float:
    try:
        written = os.stat(witness).st_mtime
    except OSError:
        return second
    return written if second - 0.5 < written < second + 1.5 else second


def is_plain_file(root: Path, path: str) -> bool:
    """Whether it is a regular file, reached through no link."""
    _, *steps = accumulate(parts := path.split("/"), "{}/{}".format, initial=str(root))
    return ".." not in parts and os.path.isfile(steps[-1]) and not any(map(os.path.islink, steps))


def content_hash(root: Path, path: str) -> str | None:
    """A file's SHA-256: "" if it is absent, and None if it is nothing that may be read."""
    if not os.path.lexists(root / path):
        return ""
    if not is_plain_file(root, path):
        return None
    try:
        with open(root / path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def blob_id(root: Path, path: str, like: str) -> str | None:
    """The id that git would give a file's bytes, in the hash that the id `like` is in."""
    if not is_plain_file(root, path):
        return None
    try:
        header = b"blob %d\0" % os.path.getsize(root / path)
        digest = hashlib.new("sha256" if len(like) == 64 else "sha1", header, usedforsecurity=False)
        with open(root / path, "rb") as file:
            return hashlib.file_digest(file, lambda: digest).hexdigest()
    except OSError:
        return None


def ignored(root: Path, paths: Collection[str]) -> set[str]:
    """Those of `paths` that git would not track: ignored ones, and any that lie beyond a link."""
    beyond_link = {path for path in paths if os.path.realpath(folder := (root / path).parent) != str(folder)}
    # This one command refuses the literal switch. It matches no globs, and `./` keeps a leading colon plain.
    listing = "".join(f"./{path}\0" for path in paths if path not in beyond_link)
    if not listing:
        return beyond_link
    check = ("check-ignore", "--no-index", "-z", "--stdin")
    answer = git(root, *check, stdin=listing, ok=(0, 1), env={"GIT_LITERAL_PATHSPECS": "0"})
    return beyond_link | {path.removeprefix("./") for path in fields(answer)}
