"""What kind of file a path is: an agent's bookkeeping, a document, or something that a check could depend on."""

import re

from bearings.formats.patterns import lazy_regex

_PROJECT_STATE = lazy_regex(r"(^|/)(\.planning|\.gsd)/(.*/)?(state|roadmap|requirements)\.md$", re.IGNORECASE)
_AGENT_SETUP = lazy_regex(
    r"""(^|/)\.(
        claude/settings\.local\.json | codex/hooks\.json | gemini/settings\.json | opencode/plugins/bearings\.js
      | (claude|codex|gemini|opencode)/skills/save-checkpoint/SKILL\.md
    )$""",
    re.VERBOSE,
)
# Rewritten at every pause or step, so a change to one says nothing about the work.
_BOOKKEEPING = lazy_regex(
    r"""(^|/)(
        (checkpoints|handoffs?|ledgers|memory-bank|\.private-journal|\.serena/memories)/.*\.(md|ya?ml|json)
      | (\.continue-here|continuity_|next[-_]session|session[-_]notes)[^/]*\.md
      | ([^/]*[-_.])?hand-?off([-_.][^/]*)?\.(md|ya?ml)
      | (\.planning|\.gsd)/(.*/)?([^/]*continue\.md|handoff\.json)
      | docs/features/[^/]+/state\.json
    )$""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_CODE = lazy_regex(
    r"""^(docs?|documentation|thoughts)/
      | (^|/)\.(planning|gsd|claude|agents|serena|private-journal|foxctl|agentctl|codex|gemini|cursor|idea|vscode)/
      | \.(md|mdx|markdown|rst|adoc|org|log)$
      | (^|/)(readme|licen[cs]e|copying|notice|authors|changelog|changes|history|todo|notes|codeowners)(\.txt)?$
      | (^|/)\.(gitignore|mailmap|ds_store|bearings[^/]*)$""",
    re.IGNORECASE | re.VERBOSE,
)
_SOURCE = lazy_regex(
    r"\.(py|pyi|[cm]?[jt]sx?|vue|svelte|go|rs|rb|php|java|kts?|scala|swift|dart|cs|fs|[ch](c|pp|xx)?|mm?|zig|exs?|erl"
    r"|hs|ml|clj|lua|pl|r|jl|sh|sql|proto|tf)$",
    re.IGNORECASE,
)
_HANDOFF = lazy_regex(
    r"(^|/)((\.?checkpoints?|\.?handoffs?|ledgers|\.serena/memories)/.*|[^/]*(hand-?off|continue.here)[^/]*)\.(md|ya?ml)$",
    re.IGNORECASE,
)
_PLANNING = lazy_regex(
    r"""(^|/)(\.planning|\.gsd|\.kiro|\.specify|\.beads|openspec|thoughts)/
      | (^|/)(plans?|specs|design|research)/.*\.md$
      | (^|/)(todo|roadmap|backlog|progress|session|next.session|([^/]*[-_])?plan)[^/]*\.(md|txt)$""",
    re.IGNORECASE | re.VERBOSE,
)
_TEST = lazy_regex(r"(^|/)(tests?|__tests__|spec|e2e|fixtures)/|(^|/)test_[^/]*$|[._](test|spec)\.\w+$|conftest\.py$")
MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "Cargo.toml", "go.mod", "pom.xml", "build.gradle", "Gemfile")
_LOCK_FILE = lazy_regex(r"(^|/)(requirements[^/]*\.txt|go\.sum|[^/]*[-.]lock(b|\.json|\.yaml)?)$")


def is_handoff(path: str) -> bool:
    return bool(_HANDOFF.search(path))


def is_planning(path: str) -> bool:
    """Whether it talks about work instead of being it."""
    return bool(_PLANNING.search(path)) or is_handoff(path) or is_bookkeeping(path)


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))


def is_manifest(path: str) -> bool:
    return path.rpartition("/")[2] in MANIFESTS or bool(_LOCK_FILE.search(path))


def is_source(path: str) -> bool:
    return bool(_SOURCE.match(path, path.rfind(".")))


def is_bookkeeping(path: str) -> bool:
    return bool(_BOOKKEEPING.search(path)) or is_project_state(path) or is_agent_setup(path)


def is_project_state(path: str) -> bool:
    """Whether a tool keeps it up to date for as long as the project lasts, whatever is paused."""
    return bool(_PROJECT_STATE.search(path))


def is_agent_setup(path: str) -> bool:
    """Whether `bearings setup` writes it. The agent also rewrites its settings at each permission that it is given."""
    return bool(_AGENT_SETUP.search(path))


def is_code(path: str, *, tracked: bool) -> bool:
    """Whether a change to it could change a check's result. Of untracked files, mostly litter, only source counts."""
    return (tracked or is_source(path)) and not (_NOT_CODE.search(path) or is_bookkeeping(path))
