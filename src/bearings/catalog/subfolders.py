"""Looking for repositories just below a folder, without following anything that could hang."""

import os
import queue
import threading
from contextlib import suppress
from itertools import islice
from pathlib import Path

DEPTH = 2
_MOST_SUBFOLDERS = 500


def holds_repositories(folder: Path, patience: float = 0.5) -> bool:
    """A repository's own submodules and worktrees do not count. A folder that hangs is taken for a project."""
    is_repository, answer = os.path.lexists(folder / ".git"), queue.SimpleQueue[bool]()

    def below(above: Path, depth: int) -> bool:
        level = subfolders(above) if depth else []
        is_marked = os.path.isdir if is_repository else os.path.lexists
        return any(is_marked(each / ".git") for each in level) or any(below(each, depth - 1) for each in level)

    threading.Thread(target=lambda: answer.put(below(folder, DEPTH)), daemon=True).start()
    try:
        return answer.get(timeout=patience)
    except queue.Empty:
        return not is_repository


def subfolders(folder: Path) -> list[Path]:
    with suppress(OSError), os.scandir(folder) as entries:
        # Links are taken unseen: following one could hang.
        found = (entry for entry in entries if entry.is_symlink() or entry.is_dir())
        names = (entry.name for entry in found if not entry.name.startswith(".") and entry.name != "node_modules")
        return [folder / name for name in sorted(islice(names, _MOST_SUBFOLDERS))]
    return []
