"""Writing to the terminal. Results go to standard output and all else to standard error; a file's text stays text."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from bearings.catalog.row import Listing
from bearings.model.display import visible

_WORTH_COUNTING = 200
_ASTRAY = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def result(text: str) -> None:
    print(visible(text.rstrip("\n")))


def remark(*lines: str) -> None:
    for line in lines:
        print(visible(line), file=sys.stderr)


def document(body: Mapping[str, object]) -> None:
    """JSON escapes the C0 controls by itself. The others that can steer a terminal are escaped here."""
    readable = sys.stdout.isatty()
    text = json.dumps(body, ensure_ascii=not readable, indent=2 if readable else None, default=asdict)
    print(_ASTRAY.sub(lambda match: f"\\u{ord(match[0]):04x}", text) if readable else text)


@contextmanager
def scan_progress() -> Iterator[Callable[[Listing], None] | None]:
    """A line on the terminal, if there is one, that counts down a long scan and then goes away."""

    def show(listing: Listing) -> None:
        if listing.unread > _WORTH_COUNTING:
            print(f"\rReading checkpoints: {listing.unread:,} to go\x1b[K", end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield show
    finally:
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def short_path(path: str | Path, cwd: Path) -> str:
    """From the working directory or the home folder, where it lies in one."""
    path = Path(path)
    if path.is_relative_to(cwd):
        return str(path.relative_to(cwd))
    return str("~" / path.relative_to(Path.home())) if path.is_relative_to(Path.home()) else str(path)
