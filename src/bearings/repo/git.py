"""The one way git is run: read-only, lock-free, offline and against the clock."""

import os
import subprocess
from collections.abc import Container, Mapping
from typing import cast

from bearings.model.errors import BearingsError

TIME_LIMIT = 10.0

_SETTINGS = ("core.fsmonitor=false", "core.quotePath=false", "diff.autoRefreshIndex=false", "log.showSignature=false")
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    # Older git lacks the switch above; with no protocol allowed, a partial clone still cannot fetch.
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_TERMINAL_PROMPT": "0",
}


class GitError(BearingsError):
    """Git gave no answer. The message says why, in words that can follow a colon."""


def git(
    root: str | os.PathLike[str],
    *args: str,
    stdin: str = "",
    ok: Container[int] = (0,),
    env: Mapping[str, str] | None = None,
) -> str:
    """What `git args…` prints in `root`."""
    try:
        from git import Git, GitCommandNotFound
    except ImportError as error:
        raise GitError("git is not on PATH") from error

    command = ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *args]
    try:
        running = Git(root).execute(
            command, as_process=True, istream=subprocess.PIPE, env={**_ENVIRONMENT, **(env or {})}
        )
    except (GitCommandNotFound, OSError, ValueError) as error:
        raise GitError("git could not be started") from error
    process = cast("subprocess.Popen[bytes]", running.proc)
    try:
        out, err = process.communicate(stdin.encode("utf-8", "surrogateescape"), timeout=TIME_LIMIT)
    except subprocess.TimeoutExpired as error:
        process.kill()
        raise GitError(f"git {args[0]} took more than {TIME_LIMIT:.0f} s") from error
    if process.returncode not in ok:
        complaint = err.decode("utf-8", "replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise GitError(f"git {args[0]} failed: {complaint}")
    return out.decode("utf-8", "surrogateescape")
