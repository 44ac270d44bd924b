"""Where the files that have gone since a checkpoint's baseline live on."""

import posixpath
from collections.abc import Collection, Sequence
from pathlib import Path

from bearings.repo import disk, edits
from bearings.repo.checkout import Checkout
from bearings.repo.edits import Edit, Logged

_MOST_UNTRACKED = 200


def committed_renames(checkout: Checkout, base: str, tip: str, log: Sequence[Logged]) -> dict[str, str]:
    """Each old path with its new one. `log` has the commits from `base` to `tip`, newest first."""
    whole = checkout.ask(edits.between, base, tip, renames=True)
    renames = {edit.old_path: edit.path for edit in whole.values() if edit.old_path}
    # A file that was renamed and then rewritten is no longer like its old self. Only the steps show the way.
    began_as: dict[str, str] = {}
    deleting = tuple(commit.sha for commit in log if any(edit.kind == "deleted" for edit in commit.edits))
    for made in reversed(checkout.ask(edits.by_commit, deleting, renames=True).values()):
        began_as |= {edit.path: began_as.pop(edit.old_path, edit.old_path) for edit in made if edit.old_path}
    return renames | {old: new for new, old in began_as.items() if new in whole and whole[new].kind != "deleted"}


def uncommitted_renames(folder: Path, head: str, found: Collection[Edit]) -> dict[str, str]:
    """Git sees no rename until it is staged. An untracked file with the same content, or the same name, is one."""
    renames = {edit.old_path: edit.path for edit in found if edit.old_path}
    untracked = [edit.path for edit in found if edit.kind == "untracked"][:_MOST_UNTRACKED]
    by_content = {disk.blob_id(folder, path, like=head): path for path in untracked}
    for edit in found:
        if edit.kind == "deleted" and edit.path not in renames:
            namesakes = [path for path in untracked if posixpath.basename(path) == posixpath.basename(edit.path)]
            if moved := by_content.get(edit.blob) or (namesakes[0] if len(namesakes) == 1 else None):
                renames[edit.path] = moved
    return renames
