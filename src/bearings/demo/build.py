"""The demo: a throw-away home with two git projects. The first has a checkpoint from every source."""

import os
import signal
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from bearings.demo.environment import demo_environment, swapped_environment
from bearings.demo.history import build_history
from bearings.demo.template import Template, sample, table
from bearings.model.errors import BearingsError
from bearings.sources.claude_home import folder_name
from bearings.state.signals import ENDING, exit_on, handling


class Demo(NamedTuple):
    project: Path
    env: dict[str, str]
    """The whole environment to run in, in place of the person's."""


def build(folder: Path, now: datetime) -> Demo:
    """`folder` becomes its home."""
    home = folder.resolve()
    project, storefront = home / "code/waybill", home / "code/storefront"
    env = demo_environment(home)
    values = {
        "project": project.as_posix(),
        "worktree": (home / "code/waybill-customs").as_posix(),
        "storefront": storefront.as_posix(),
        "home": home.as_posix(),
        "claude": (home / ".claude/projects" / folder_name(str(project))).as_posix(),
        "claude_storefront": (home / ".claude/projects" / folder_name(str(storefront))).as_posix(),
    }
    values |= build_history(project, "history.toml", env, Template(now, values))
    build_history(storefront, "history-storefront.toml", env, Template(now, values))
    for file in table("files.toml")["file"]:
        _place(file, Template(now, values).aged(file["age"]))
    return Demo(project, env)


@contextmanager
def demo_project() -> Iterator[Path]:
    """The demo's project, with this process moved into its environment. However the block ends, nothing is left."""
    with handling(ENDING, exit_on):
        scratch = None
        try:
            try:
                scratch = tempfile.TemporaryDirectory(prefix="bearings-")
                demo = build(Path(scratch.name), datetime.now(UTC))
            except (OSError, sqlite3.Error) as error:
                raise BearingsError(
                    f"The demo could not be built: {error}. Set TMPDIR to a writable folder."
                ) from error
            with swapped_environment(demo.env):
                yield demo.project
        finally:
            # An impatient second Ctrl+C must not leave half of it behind.
            with handling([signal.SIGINT, *ENDING], signal.SIG_IGN):
                if scratch:
                    scratch.cleanup()


def _place(file: Mapping[str, Any], template: Template) -> None:
    path = Path(template.fill(file["path"]))
    path.parent.mkdir(parents=True, exist_ok=True)
    text = sample(file["sample"]) if "sample" in file else file["text"]
    if path.suffix == ".db":
        with closing(sqlite3.connect(path)) as database:
            database.executescript(template.fill(text, escape=lambda value: value.replace("'", "''")))
    else:
        path.write_bytes(template.fill(text).encode())
    os.utime(path, (template.at.timestamp(), template.at.timestamp()))
