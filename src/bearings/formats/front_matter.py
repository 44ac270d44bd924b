"""The front matter of a Markdown file, and the body without it."""

import os
import re
from typing import NamedTuple

from bearings.formats.blocks import fence_end
from bearings.formats.tree import Tree
from bearings.formats.yaml_text import load_yaml

_LINES_ABOVE = 3
_MOST_BLOCKS = 8
_RULE = re.compile(r"-{3,}+\s*+")
_KEY = re.compile(r"""["']?\w[\w .-]{0,60}+["']?:(?:\s|$)""")


class FrontMatter(NamedTuple):
    keys: dict[str, Tree]
    body: list[str]
    lost: str | None


def split_front_matter(lines: list[str], path: str | os.PathLike[str]) -> FrontMatter:
    """A title may stand above it, and tools stack a new block on an old one; the first value of a key wins."""
    start = next((index for index, line in enumerate(lines[:40]) if _RULE.fullmatch(line)), None)
    above = lines[:start]
    keys: dict[str, Tree] = {}
    if start is None or sum(bool(line.strip()) for line in above) > _LINES_ABOVE:
        return FrontMatter(_fenced_keys(lines, path), lines, None)
    rest, lost = lines[start:], None
    for _ in range(_MOST_BLOCKS):
        # Anywhere but at the very top, the dashes may be a rule, so only flawless YAML counts.
        block = _block(rest, path, certain=not keys and not "".join(above).strip())
        if not block:
            break
        keys, rest, lost = {**block.keys, **keys}, block.body, block.lost
    return FrontMatter(keys, above + rest, lost) if keys else FrontMatter(_fenced_keys(lines, path), lines, lost)


def _fenced_keys(lines: list[str], path: str | os.PathLike[str]) -> dict[str, Tree]:
    """A YAML fence right under the title serves as front matter. It stays in the body too, in case it is a sample."""
    start = next((index for index, line in enumerate(lines) if line.strip() and not line.startswith("# ")), 0)
    if lines[start].rstrip() not in ("```yaml", "```yml"):
        return {}
    tree, lost = load_yaml("\n".join(lines[start + 1 : fence_end(lines, start)]), path)
    return tree if isinstance(tree, dict) and not lost else {}


def _block(lines: list[str], path: str | os.PathLike[str], *, certain: bool) -> FrontMatter | None:
    """The block of keys that `lines` start with. A heading or tag ends one whose closing dashes were lost."""
    start = next((index for index, line in enumerate(lines) if line.strip()), None)
    if start is None or not _RULE.fullmatch(lines[start]):
        return None
    lines = lines[start + 1 :]
    end = next((index for index, line in enumerate(lines) if _ends_block(line)), len(lines))
    closed = end < len(lines) and not lines[end].startswith(("#", "<"))
    first = next((line for line in lines[:end] if line.strip() and not line.startswith("#")), "")
    if not _KEY.match(first.lstrip()) or not (certain or closed or first[0].islower()):
        return None
    tree, lost = load_yaml("\n".join(lines[:end]), path)
    if not isinstance(tree, dict) or (not certain and (lost or (not closed and end < len(lines)))):
        return None
    if closed:
        return FrontMatter(tree, lines[end + 1 :], lost and f"in its front matter, {lost}")
    lost = "the end of its front matter" + (" and all that followed" if end == len(lines) else "")
    return FrontMatter(tree, lines[end:], lost)


def _ends_block(line: str) -> bool:
    return line.startswith(("## ", "### ", "<")) or line.rstrip() == "..." or bool(_RULE.fullmatch(line))
