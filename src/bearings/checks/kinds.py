"""What kind of file a path is: an agent's bookkeeping, a document, or something that a check could depend on."""

import re

# Rewritten at every pause or step, so a change to one says nothing about the work.
_BOOKKEEPING = re.compile(
    r"""(^|/)(
        (checkpoints|handoffs?|ledgers|memory-bank|\.private-journal|\.serena/memories)/.*\.(md|ya?ml|json)
      | (\.continue-here|continuity_)[^/]*\.md
      | ([^/]*[-_.])?hand-?off([-_.][^/]*)?\.md
      | (\.planning|\.gsd)/(.*/)?((state|roadmap|requirements|[^/]*continue)\.md|handoff\.json)
      | docs/features/[^/]+/state\.json
    )$""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_CODE = re.compile(
    r"""^(docs?|documentation|thoughts)/
      | (^|/)\.(planning|gsd|claude|agents|serena|private-journal|foxctl|agentctl|codex|gemini|cursor|idea|vscode)/
      | \.(md|mdx|markdown|rst|adoc|org|log)$
      | (^|/)(readme|licen[cs]e|copying|notice|authors|changelog|changes|history|todo|notes|codeowners)(\.txt)?$
      | (^|/)\.(gitignore|mailmap|ds_store|bearings[^/]*)$""",
    re.IGNORECASE | re.VERBOSE,
)
_SOURCE = re.compile(
    r"\.(py|pyi|[cm]?[jt]sx?|vue|svelte|go|rs|rb|php|java|kts?|scala|swift|dart|cs|fs|[ch](c|pp|xx)?|mm?|zig|exs?|erl"
    r"|hs|ml|clj|lua|pl|r|jl|sh|sql|proto|tf)$",
    re.IGNORECASE,
)


def is_bookkeeping(path: str) -> bool:
    return bool(_BOOKKEEPING.search(path))


def is_code(path: str, *, tracked: bool) -> bool:
    """Whether a change to it could change a check's result. Of untracked files, mostly litter, only source counts."""
    if _NOT_CODE.search(path) or is_bookkeeping(path):
        return False
    return tracked or bool(_SOURCE.search(path))
