"""Where Claude Code keeps a project's transcripts and memory."""

import os
import unicodedata
from pathlib import Path
from string import ascii_lowercase, digits

_LONGEST_NAME = 200


def config_dir() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def project_folders(directory: Path) -> list[Path]:
    """The folders under `projects/` that may belong to `directory`. Names collide, so confirm by content."""
    spellings = (str(directory), *(unicodedata.normalize(form, str(directory)) for form in ("NFC", "NFD")))
    return [config_dir() / "projects" / name for name in dict.fromkeys(map(folder_name, spellings))]


def folder_name(directory: str) -> str:
    """The client is JavaScript, so it works in UTF-16 units and hashes in signed 32 bits."""
    units = memoryview(directory.encode("utf-16", "surrogatepass")).cast("H")[1:]
    name = "".join(chr(unit) if unit < 128 and chr(unit).isalnum() else "-" for unit in units)
    if len(name) <= _LONGEST_NAME:
        return name
    total = 0
    for unit in units:
        total = (31 * total + unit + 2**31) % 2**32 - 2**31
    return f"{name[:_LONGEST_NAME]}-{_base36(abs(total))}"


def _base36(number: int) -> str:
    rest, last = divmod(number, 36)
    return (_base36(rest) if rest else "") + (digits + ascii_lowercase)[last]
