"""Running git, through GitPython: read-only, lock-free, offline and with a time limit."""

import os
import subprocess
import threading
from collections.abc import Container, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from bearings.model.errors import BearingsError
from bearings.repo.gitdir import common_dir_of, git_dir_of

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
_REDIRECTS = {
    "GIT_WORK_TREE": "{top}",
    "GIT_DIR": "{git_dir}",
    "GIT_INDEX_FILE": "{git_dir}/index",
    "GIT_COMMON_DIR": "{common_dir}",
    "GIT_OBJECT_DIRECTORY": "{common_dir}/objects",
    "GIT_SHALLOW_FILE": "{common_dir}/shallow",
    "GIT_NAMESPACE": "",
}

Root = str | os.PathLike[str]


class GitError(BearingsError):
    """Git gave no answer. The message says why, in words that can follow a colon."""


def git(
    root: Root,
    command: str,
    *args: str,
    stdin: str = "",
    ok: Container[int] = (0,),
    env: Mapping[str, str] | None = None,
    settings: Sequence[str] = (),
) -> str:
    """What `git command args…` prints in `root`."""
    # Into a pipe, git would write each commit by itself, and wake us for it.
    with _running(root, command, args, {"GIT_FLUSH": "0", **(env or {})}, settings) as process:
        try:
            out, err = process.communicate(stdin.encode("utf-8", "surrogateescape"), timeout=TIME_LIMIT)
        except subprocess.TimeoutExpired as error:
            raise _too_slow(command) from error
    if process.returncode not in ok:
        raise _failure(command, err)
    return _decode(out)


def fields(output: str) -> list[str]:
    """The parts of an answer asked for with `-z`."""
    return output.split("\0")[:-1]


def readable(text: str) -> str:
    """Git's words fit to store as JSON. Bytes that are not UTF-8 are kept until now so that paths still work."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def stream(root: Root, command: str, *args: str) -> Generator[str, None, None]:
    """The `fields` of `git command args…` as they come. Closing the generator stops git."""
    rest = b""
    with closing(_chunks(root, command, args)) as chunks:
        for chunk in chunks:
            *whole, rest = (rest + chunk).split(b"\0")
            yield from map(_decode, whole)


def first_bytes(root: Root, limit: int, command: str, *args: str) -> tuple[str, bool]:
    """The first `limit` bytes that git prints, and whether that was all."""
    output = b""
    with closing(_chunks(root, command, args)) as chunks:
        for chunk in chunks:
            if len(output := output + chunk) > limit:
                break
    return _decode(output[:limit]), len(output) <= limit


def _chunks(root: Root, command: str, args: Sequence[str]) -> Generator[bytes, None, None]:
    with _running(root, command, args, {"GIT_FLUSH": "1"}, ()) as process:
        assert process.stdout and process.stderr
        timer = threading.Timer(TIME_LIMIT, process.kill)
        timer.start()
        try:
            while chunk := os.read(process.stdout.fileno(), 1 << 16):
                yield chunk
            if process.wait():
                complaint = process.stderr.read()
                raise _failure(command, complaint) if complaint else _too_slow(command)
        finally:
            timer.cancel()


@contextmanager
def _running(
    root: Root, command: str, args: Sequence[str], env: Mapping[str, str], settings: Sequence[str]
) -> Iterator["subprocess.Popen[bytes]"]:
    """Git at work. GitPython's own time limit needs `ps` and its own input needs a file, so we take the process."""
    try:
        from git import Git, GitCommandNotFound  # Slow to import, and many commands never run git.
    except ImportError as error:
        raise GitError("git is not on PATH") from error

    if not os.path.isdir(root):  # GitPython would quietly use the working directory.
        raise GitError(f"{os.fspath(root)} is gone")
    run = getattr(Git(root)(c=[*_SETTINGS, *settings]), command)
    try:
        running = run(*args, as_process=True, istream=subprocess.PIPE, env={**_ENVIRONMENT, **_redirects(root), **env})
    except GitCommandNotFound as error:
        raise GitError("git is not on PATH") from error
    except OSError as error:
        raise GitError(f"git could not be started: {error.strerror}") from error
    with running.proc as process:
        try:
            yield process
        finally:
            process.kill()


def _redirects(root: Root) -> dict[str, str]:
    """A git hook or alias passes on variables that point at its own repository. Point those back at `root`."""
    if not any(name in os.environ for name in _REDIRECTS):
        return {}
    top = next((folder for folder in (Path(root), *Path(root).parents) if git_dir_of(folder)), Path(root))
    git_dir = git_dir_of(top) or top / ".git"
    places = {"top": top, "git_dir": git_dir, "common_dir": common_dir_of(git_dir)}
    return {name: place.format_map(places) for name, place in _REDIRECTS.items()}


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


def read_config(root: Root) -> dict[str, str]:
    """Every setting in force. Of one that is given twice, the last."""
    entries = (entry.partition("\n") for entry in fields(git(root, "config", "--list", "-z")))
    return {key: value for key, _, value in entries}


def subsections(config: dict[str, str], section: str, key: str) -> dict[str, str]:
    """Each `section.NAME.key` by its NAME."""
    prefix, suffix = f"{section}.", f".{key}"
    return {
        name[len(prefix) : -len(suffix)]: value
        for name, value in config.items()
        if name.startswith(prefix) and name[len(prefix) :].endswith(suffix)
    }


def is_partial(config: dict[str, str]) -> bool:
    """Whether it is a clone that fetches contents only as they are needed."""
    return any(key.endswith((".promisor", ".partialclone")) for key in config)


def without_filters(config: dict[str, str]) -> list[str]:
    """Settings that switch off every clean filter. A filter is a program, and Git LFS's writes to `.git`."""
    names = {*subsections(config, "filter", "clean"), *subsections(config, "filter", "process")}
    return [f"filter.{name}.{setting}" for name in sorted(names) for setting in ("clean=", "process=", "required=0")]
