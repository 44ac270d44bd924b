"""The JavaScript through which Codex's models call their tools. It is never run: only its literals are read."""

import re
from collections.abc import Iterator

from bearings.formats.records import Record

_STRING = r""""(?>(?:[^"\\\n]++|\\.)*)"|'(?>(?:[^'\\\n]++|\\.)*)'|`(?>(?:[^`\\]++|\\.)*)`"""
_TOKEN = re.compile(
    rf"""(?P<key>\b\w++|"\w++"|'\w++')\s*+:\s*+(?P<value>{_STRING})|{_STRING}|//[^\n]*+|/\*.*?(?:\*/|\Z)"""
    r"|(?P<call>\btools\.update_plan\s*+\()|(?P<bracket>[(){}])",
    re.DOTALL,
)
_COMMAND = re.compile(rf"""\bexec_command\(\s*+\{{[^{{}}]{{0,200}}?\bcmd["']?\s*+:\s*+({_STRING})""", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:u([\da-fA-F]{4})|(.))", re.DOTALL)
_FAILED_AT = re.compile(r"\.mjs:(\d{1,9}):(\d{1,9})")
_LONGEST = 200_000


def command_in(script: str) -> str:
    """The first shell command that it starts."""
    return _value(found[1]) if "exec_command" in script and (found := _COMMAND.search(script, 0, _LONGEST)) else ""


def left_running(output: str) -> bool:
    """Whether a command outlived the script. If it ends later, an event says how."""
    return '"session_id":' in output and '"exit_code":' not in output


def plan_set_by(script: str, output: str) -> Record | None:
    """The argument of the last `update_plan` that the script got past. A plan update leaves no other trace."""
    if "update_plan" not in script:
        return None
    plan: Record = {}
    steps: list[Record] = []
    for found in _objects_and_calls(script[: _reached(script, output)]):
        if found is None:
            plan, steps = ({**plan, "plan": steps} if steps else plan), []
        elif "step" in found and "status" in found:
            steps.append(found)
        elif "explanation" in found:
            plan["explanation"] = found["explanation"]
    return plan if "plan" in plan else None


def _reached(script: str, output: str) -> int:
    """How far into its text the script ran."""
    if output.startswith(("Script completed", "Script running")):
        return _LONGEST
    if not output.startswith("Script failed") or not (place := _FAILED_AT.search(output)):
        return 0
    return min(sum(len(line) + 1 for line in script.split("\n")[: int(place[1]) - 1]) + int(place[2]), _LONGEST)


def _objects_and_calls(script: str) -> Iterator[Record | None]:
    """The string values of each object as it closes, and None as a call of `update_plan` does."""
    opened: list[tuple[bool, Record]] = []
    for token in _TOKEN.finditer(script):
        if token["call"] or token["bracket"] in ("(", "{"):
            opened.append((bool(token["call"]), {}))
        elif token["bracket"] and opened:
            is_call, values = opened.pop()
            yield None if is_call else values
        elif token["key"] and opened:
            opened[-1][1][token["key"].strip("\"'")] = _value(token["value"])


def _value(literal: str) -> str:
    text = _ESCAPE.sub(_unescaped, literal[1:-1])
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else {"n": "\n", "t": "\t", "r": ""}.get(escape[2], escape[2])
