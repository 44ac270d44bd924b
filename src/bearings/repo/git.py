"""The one way git is run: read-only, lock-free, offline and against the clock."""

import os
import subprocess
import threading
from collections.abc import Container, Generator, Mapping, Sequence
from typing import cast

from bearings.model.errors import BearingsError

TIME_LIMIT = 10.0

# Each of these would run a program, write a file or change the form of an answer.
_SETTINGS = (
    "color.ui=false",
    "core.fsmonitor=false",
    "core.quotePath=false",
    "diff.autoRefreshIndex=false",
    f"diff.orderFile={os.devnull}",
    "i18n.logOutputEncoding=UTF-8",
    "log.follow=false",
    "log.showRoot=true",
    "log.showSignature=false",
)
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_GLOB_PATHSPECS": "0",
    "GIT_NOGLOB_PATHSPECS": "0",
    "GIT_ICASE_PATHSPECS": "0",
    "GIT_DIFF_OPTS": "",
    "GIT_NO_LAZY_FETCH": "1",
    # Older git lacks the switch above; with no protocol allowed, a partial clone still cannot fetch.
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_TERMINAL_PROMPT": "0",
}
# Set when Bearings is started from a git hook or alias. They would point git at another repository.
_REDIRECTS = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_NAMESPACE",
    "GIT_SHALLOW_FILE",
    "GIT_CONFIG",
)

Root = str | os.PathLike[str]


class GitError(BearingsError):
    """Git gave no answer. The message says why, in words that can follow a colon."""


def git(
    root: Root,
    *args: str,
    stdin: str = "",
    ok: Container[int] = (0,),
    env: Mapping[str, str] | None = None,
    settings: Sequence[str] = (),
) -> str:
    """What `git args…` prints in `root`."""
    running, process = _start(root, args, env or {}, settings)
    try:
        out, err = process.communicate(stdin.encode("utf-8", "surrogateescape"), timeout=TIME_LIMIT)
    except subprocess.TimeoutExpired as error:
        process.kill()
        raise _too_slow(args[0]) from error
    finally:
        del running
    if process.returncode not in ok:
        raise _failure(args[0], err)
    return _decode(out)


def fields(output: str) -> list[str]:
    """The parts of an answer asked for with `-z`."""
    return output.split("\0")[:-1]


def readable(text: str) -> str:
    """Git's words fit to store as JSON. Bytes that are not UTF-8 are kept until now so that paths still work."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def stream(root: Root, *args: str) -> Generator[str, None, None]:
    """The `fields` of `git args…` as they come. Closing the generator stops git, so a long walk can end early."""
    running, process = _start(root, args, {}, ())
    assert process.stdout and process.stderr
    clock = threading.Timer(TIME_LIMIT, process.kill)
    clock.start()
    try:
        rest = b""
        while chunk := os.read(process.stdout.fileno(), 1 << 16):
            *whole, rest = (rest + chunk).split(b"\0")
            yield from map(_decode, whole)
        if process.wait():
            complaint = process.stderr.read()
            raise _failure(args[0], complaint) if complaint else _too_slow(args[0])
    finally:
        clock.cancel()
        del running


def _start(
    root: Root, args: Sequence[str], env: Mapping[str, str], settings: Sequence[str]
) -> tuple[object, "subprocess.Popen[bytes]"]:
    """The process, and GitPython's handle on it, which ends it when let go."""
    # GitPython can add to the environment but not take from it.
    for name in _REDIRECTS:
        os.environ.pop(name, None)
    try:
        from git import Git, GitCommandNotFound
    except ImportError as error:
        raise GitError("git is not on PATH") from error

    if not os.path.isdir(root):  # GitPython would quietly use the working directory.
        raise GitError(f"{os.fspath(root)} is gone")
    command = ["git", *(word for setting in (*_SETTINGS, *settings) for word in ("-c", setting)), *args]
    try:
        running = Git(root).execute(command, as_process=True, istream=subprocess.PIPE, env={**_ENVIRONMENT, **env})
    except GitCommandNotFound as error:
        raise GitError("git is not on PATH") from error
    except (OSError, ValueError) as error:
        raise GitError("git could not be started") from error
    return running, cast("subprocess.Popen[bytes]", running.proc)


def _decode(output: bytes) -> str:
    return output.decode("utf-8", "surrogateescape")


def _too_slow(command: str) -> GitError:
    return GitError(f"git {command} took more than {TIME_LIMIT:.0f} s")


def _failure(command: str, stderr: bytes) -> GitError:
    lines = stderr.decode("utf-8", "replace").strip().splitlines() or ["no reason given"]
    complaint = next((line for line in lines if line.startswith("fatal: ")), lines[0]).removeprefix("fatal: ")
    if "dubious ownership" in complaint:
        return GitError("git distrusts this repository, which another user owns (see safe.directory in git's manual)")
    if "promisor remote" in complaint:
        return GitError("this partial clone lacks the part that is needed, and Bearings never fetches")
    return GitError(f"git {command} failed: {complaint}")
