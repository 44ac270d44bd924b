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
    """All the lines, with those of the front matter left blank."""
    lost: str | None


def split_front_matter(lines: list[str], path: str | os.PathLike[str]) -> FrontMatter:
    """A title may stand above it, and tools stack a new block on an old one; the first value of a key wins."""
    start = next((index for index, line in enumerate(lines[:40]) if _RULE.fullmatch(line)), None)
    above = sum(bool(line.strip()) for line in lines[: start or 0])
    keys: dict[str, Tree] = {}
    if start is None or above > _LINES_ABOVE:
        return FrontMatter(_fenced_keys(lines, path), lines, None)
    end, lost = start, None
    for _ in range(_MOST_BLOCKS):
        # Anywhere but at the very top, the dashes may be a rule, so only flawless YAML counts.
        block = _block(lines, end, path, certain=not keys and not above)
        if not block:
            break
        keys, end, lost = block[0] | keys, block[1], block[2]
    if not keys:
        return FrontMatter(_fenced_keys(lines, path), lines, lost)
    return FrontMatter(keys, [*lines[:start], *[""] * (end - start), *lines[end:]], lost)


def _fenced_keys(lines: list[str], path: str | os.PathLike[str]) -> dict[str, Tree]:
    """A YAML fence right under the title serves as front matter. It stays in the body too, in case it is a sample."""
    start = next((index for index, line in enumerate(lines) if line.strip() and not line.startswith("# ")), 0)
    if lines[start].rstrip() not in ("```yaml", "```yml"):
        return {}
    tree, lost = load_yaml("\n".join(lines[start + 1 : fence_end(lines, start)]), path, start + 2)
    return tree if isinstance(tree, dict) and not lost else {}


def _block(
    lines: list[str], after: int, path: str | os.PathLike[str], *, certain: bool
) -> tuple[dict[str, Tree], int, str | None] | None:
    """The keys that follow `after`, where they end, and what was lost. A heading or tag ends an unclosed block."""
    rule = next((index for index in range(after, len(lines)) if lines[index].strip()), None)
    if rule is None or not _RULE.fullmatch(lines[rule]):
        return None
    end = next((index for index in range(rule + 1, len(lines)) if _ends_block(lines[index])), len(lines))
    inside = lines[rule + 1 : end]
    closed = end < len(lines) and not lines[end].startswith(("#", "<"))
    first = next((line for line in inside if line.strip() and not line.startswith("#")), "")
    if not _KEY.match(first.lstrip()) or not (certain or closed or first[0].islower()):
        return None
    tree, lost = load_yaml("\n".join(inside), path, rule + 2)
    if not isinstance(tree, dict) or (not certain and (lost or (not closed and end < len(lines)))):
        return None
    if closed:
        return tree, end + 1, lost and f"in its front matter, {lost}"
    return tree, end, "the end of its front matter" + (" and all that followed" if end == len(lines) else "")


def _ends_block(line: str) -> bool:
    return line.startswith(("## ", "### ", "<")) or line.rstrip() == "..." or bool(_RULE.fullmatch(line))
