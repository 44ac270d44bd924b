"""The paths and commands that a piece of prose names."""

from bearings.formats.patterns import lazy_regex

_CODE_SPAN = lazy_regex(r"`([^`\n]{1,300}+)`")
_LINK = lazy_regex(r"\]\(([^()\s]{1,300}+)\)")
_POSITION = lazy_regex(r"(?::L?\d[\d:,+L–~-]*|::.*|#.*|(?<=\w\w):[A-Za-z_][\w.]*(?:\(\))?)$")
_NOT_IN_A_PATH = lazy_regex(r"://|[<>|\"=$;{}]|^[-@]\w+$|\(\)")
_EXTENSION = lazy_regex(r"\.([A-Za-z][A-Za-z0-9]{0,9})$")
_TOKEN_BORDER = lazy_regex(r"[\s,;，、：（）]++")
_ANNOTATION = lazy_regex(r"\s(?:[(#←→]|[-–—]+>?\s|[–—])|:\s|（")
# With no folder to go by, only the extension tells `export.py` from `invoice.total`.
_KNOWN_EXTENSION = lazy_regex(
    "c|cc|cfg|[cm]?js|conf|cpp|cs|s?css|csv|dart|exs?|go|gradle|h|hpp|html|ini|ipynb|java|json|jsx|kts?|lock|lua|mdx?"
    "|mod|php|prisma|proto|ps1|py|rb|rs|rst|scala|sh|sql|svelte|swift|tf|toml|tsx?|txt|vue|xml|ya?ml|zig"
)
_BARE_NAMES = frozenset({"Makefile", "Dockerfile", "Gemfile", "Justfile", "LICENSE", ".gitignore"})
_PROGRAM = lazy_regex(
    r"(?:\S*/)?(?:bash|bun|bundle|cargo|cat|cd|claude|cmake|codex|composer|ctest|curl|dart|deno|docker|dotnet|echo"
    r"|eslint|flutter|gh|git|go|gradlew?|grep|jest|just|kubectl|ls|make|mix|mvn|mypy|node|npm|npx|php|pip|pnpm|poetry"
    r"|pyright|pytest|python3?|rake|rg|rspec|ruff|sh|source|swift|terraform|tox|tsc|uvx?|vitest|wc|xcodebuild|yarn"
    r"|bazel|bunx|cabal|dbt|hatch|julia|ninja|nox|nx|pdm|phpunit|pixi|playwright|pwsh|Rscript|sbt|shellcheck|zig)"
    r"(?:\.cmd|\.exe|\.\d+)?"
)
_BEFORE_PROGRAM = lazy_regex(r"^(?:\$ )?(?>(?:[A-Z_]++=\S*+ )*)")
_SLASH_COMMAND = lazy_regex(r"[/$][a-z][\w:-]++(?: |$)")
_BARE_SLASH_COMMAND = lazy_regex(r"(?<!\S)/[a-z]\w*+[:-][\w:-]++(?: \d[\d.]*(?<!\.))?(?![\w/]|\.\w)")
_PROSE_AFTER = lazy_regex(r" (?:[→—–(#]|-+>? |(?:to|then|and|or|for|first|when|if|in|after) )|[.,;](?: |$)")


def without_position(path: str) -> str:
    """Less a line, an anchor or a symbol: `:40-52`, `#L40`, `::test_totals`."""
    return _POSITION.sub("", path)


def without_annotation(entry: str) -> str:
    """An entry of a list of files, less a remark such as `(new)` or `- the writer`."""
    return _ANNOTATION.split(entry, 1)[0].rstrip()


def is_path(text: str) -> bool:
    if text.isalpha():
        return text in _BARE_NAMES
    path = without_position(text) if len(text) <= 300 else ""
    if not path or _NOT_IN_A_PATH.search(path) or is_command(path):
        return False
    extension = _EXTENSION.search(path)
    if "/" in path or "\\" in path:
        return bool(extension) or (path.endswith("/") and " " not in path and len(path) > 2)
    is_known = extension and extension.start() and _KNOWN_EXTENSION.fullmatch(extension[1])
    return path in _BARE_NAMES or bool(is_known and " " not in path)


def quoted_paths(text: str) -> list[str]:
    """The paths that stand in backticks or are the targets of links."""
    return [found for found in (*_CODE_SPAN.findall(text), *_LINK.findall(text)) if is_path(found)]


def listed_paths(text: str) -> list[str]:
    """The paths in an item of a list of files, where they need no backticks."""
    if quoted := quoted_paths(text):
        return quoted
    tokens = (token.strip("*`'\"()[]").rstrip(".:") for token in _TOKEN_BORDER.split(text))
    found = [token for token in tokens if is_path(token)]
    lead = without_annotation(text).strip("*` ")
    has_spaces = len(found) == 1 and "/" in lead.partition(" ")[0] and is_path(lead)
    return [lead] if has_spaces or (not found and "/" in lead and " " not in lead and "://" not in lead) else found


def is_command(text: str) -> bool:
    program, _, arguments = _BEFORE_PROGRAM.sub("", text[:200]).partition(" ")
    if _SLASH_COMMAND.match(text[:200]) or (arguments and program.startswith("./")):
        return True
    return bool(_PROGRAM.fullmatch(program)) and (bool(arguments) or "/" not in program)


def command_in(text: str) -> str | None:
    """The first command in backticks."""
    return next((span for span in _CODE_SPAN.findall(text) if is_command(span)), None)


def agent_command_in(text: str) -> str | None:
    """The first slash command, such as `/build`, that does more than clear the screen."""
    lines = (line.strip() for line in text.split("\n"))
    quoted = (span for span in _CODE_SPAN.findall(text) if _SLASH_COMMAND.match(span))
    leading = (_PROSE_AFTER.split(line, 1)[0] for line in lines if _SLASH_COMMAND.match(line))
    commands = (*quoted, *leading, *_BARE_SLASH_COMMAND.findall(text))
    return next((command for command in commands if command.partition(" ")[0] != "/clear"), None)
