"""The text of many files at once, from git or from the disk. Binary and very large files are left out."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bearings.repo.disk import is_plain_file
from bearings.repo.edits import Edit
from bearings.repo.git import GitError, Root, git
from bearings.repo.gitdir import small_file

LARGEST = 1 << 19
_IN_ALL = 1 << 23


def read_blobs(root: Root, blobs: Sequence[str]) -> dict[str, str]:
    """By id. A partial clone may lack some or all of them."""
    wanted, room = [], _IN_ALL
    for blob, size in zip(blobs, _ask(root, "--batch-check", blobs).splitlines(), strict=False):
        if size.isdigit() and int(size) <= min(LARGEST, room):
            wanted.append(blob)
            room -= int(size)
    return {blob: data.decode("utf-8", "surrogateescape") for blob, data in _read(root, wanted) if b"\0" not in data}


def read_files(root: Path, paths: Iterable[str]) -> dict[str, str]:
    texts, room = {}, _IN_ALL
    for path in paths:
        if room > 0 and is_plain_file(root, path) and "\0" not in (text := small_file(root / path, LARGEST)):
            texts[path] = text
            room -= len(text)
    return texts


def content_hashes(root: Root, made: Sequence[Edit]) -> dict[str, str]:
    """The SHA-256 of what each edit left; "" for a deletion. A content that the clone lacks is left out."""
    kept = [edit for edit in made if edit.kind != "deleted"]
    hashes = {blob: hashlib.sha256(data).hexdigest() for blob, data in _read(root, [edit.blob for edit in kept])}
    deleted = {edit.path: "" for edit in made if edit.kind == "deleted"}
    return deleted | {edit.path: hashes[edit.blob] for edit in kept if edit.blob in hashes}


def _read(root: Root, blobs: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    output = io.BytesIO(_ask(root, "--batch", blobs).encode("utf-8", "surrogateescape"))
    for blob in blobs:
        if (size := output.readline().strip()).isdigit():
            yield blob, output.read(int(size) + 1)[:-1]


def _ask(root: Root, mode: str, blobs: Sequence[str]) -> str:
    try:
        return git(root, "cat-file", f"{mode}=%(objectsize)", stdin="\n".join([*blobs, ""])) if blobs else ""
    except GitError:
        return ""
