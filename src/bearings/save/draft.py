"""Drafts of a new checkpoint: carried forward from an entry, or taken from the JSON that `show` prints."""

import json
import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import ValidationError

from bearings.formats.data import unfenced
from bearings.model.drift import Drift
from bearings.model.errors import BearingsError
from bearings.model.legacy import LISTS, Checkpoint, CheckResult, SectionRole, TaskState

_TEXTS = (
    *("title", "status", "objective", "summary", "next_action"),
    *("next_command", "next_command_reason", "next_command_preconditions"),
)
# Only what is named here is carried, which is what keeps a journal's personal sections out.
_CARRIED = (*_TEXTS, *LISTS, "reading", "progress", "facts", "sections")
_DONE = "done"
_SYNONYMS = {
    **dict.fromkeys(("pending", "todo", "not_started"), "open"),
    **dict.fromkeys(("completed", "complete", "finished"), _DONE),
    **dict.fromkeys(("passed", "passing", "ok"), "pass"),
    **dict.fromkeys(("failed", "failing"), "fail"),
    **dict.fromkeys(("skipped", "not_yet_run"), "not_run"),
}
_EXAMPLE = '{"objective": "…", "remaining": ["…"], "risks": ["…"]}'


def carry_forward(checkpoint: Checkpoint, drift: Drift | None = None) -> Checkpoint:
    """A draft with all that the entry says of the work, and nothing of where or when it was saved."""
    draft = Checkpoint.model_validate(checkpoint.model_dump(include={*_CARRIED, "says_none"}))
    draft.status = "blocked" if checkpoint.is_blocked else "paused"
    if checkpoint.id:
        draft.facts["Carried from"] = checkpoint.id
    # Saved at today's commit, an outdated pass would look like a fresh one.
    for check in draft.validation if drift and drift.checks_outdated else ():
        if check.result == "pass":
            check.result = "not_run"
            check.detail = "; ".join(filter(None, ["passed before the code changed", check.detail]))
    return draft


def draft_from_json(text: str) -> Checkpoint:
    """The whole output of `show --json`, its `checkpoint` object, or any of that object's keys."""
    given = _checkpoint_object(text)
    fields: dict[str, Any] = {key: _text(given.get(key), key) for key in _TEXTS}
    fields["title"] = fields["title"] or ""
    for key, read in _ITEM_READERS.items():
        items = (read(value, f"{key}[{number}]") for number, value in enumerate(_list(given.get(key))))
        fields[key] = list(filter(None, items))
    fields["completed"] += [task["text"] for task in fields["remaining"] if task["state"] == _DONE]
    fields["remaining"] = [task for task in fields["remaining"] if task["state"] != _DONE]
    unrecorded = _list(given.get("unrecorded"))
    fields["says_none"] = {key for key in LISTS if given.get(key) is not None and key not in unrecorded}
    try:
        return Checkpoint(**fields, progress=given.get("progress"), facts=given.get("facts") or {})
    except ValidationError as error:
        first = error.errors()[0]
        raise _refusal(f"`{'.'.join(map(str, first['loc']))}`: {first['msg']}. Mend it or leave it out.") from error


def _checkpoint_object(text: str) -> dict[str, Any]:
    if not text.strip():
        raise _refusal(f"it is empty. Pipe in the output of `bearings show --json`, or an object like {_EXAMPLE}.")
    try:
        given = json.loads(unfenced(text.removeprefix("\ufeff")), strict=False, parse_float=str)
    except (ValueError, RecursionError) as error:
        raise _refusal(f"it is not JSON ({error}). Give one object, like {_EXAMPLE}.") from error
    if isinstance(given, dict) and "checkpoint" in given:
        given = given["checkpoint"]
    if not isinstance(given, dict):
        raise _refusal(f"it holds no checkpoint. Give one JSON object, like {_EXAMPLE}.")
    # `show` prints keys that mean nothing to a new checkpoint. In anything else, a stray key is a slip that loses text.
    if not {"id", "source"} <= given.keys():
        _require_known(given, "", _CARRIED, harmless=(*Checkpoint.model_fields, "unrecorded", "schema"))
    return given


def _require_known(
    given: Mapping[str, Any], where: str, known: tuple[str, ...], harmless: tuple[str, ...] = ()
) -> None:
    for key in given:
        if key not in (*known, *harmless):
            near = get_close_matches(key, known, n=1)
            way_out = f"Did you mean `{near[0]}`?" if near else f"The keys are: {', '.join(known)}."
            raise _refusal(f"`{where}{key}` is no key of a checkpoint. {way_out}")


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: object, where: str) -> str | None:
    if isinstance(value, dict | list | bool):
        raise _refusal(f"`{where}` must be a string. Write it as one.")
    return None if value in (None, "") else str(value)


def _parts(value: object, where: str, keys: tuple[str, ...]) -> dict[str, str | None] | None:
    """An item that is an object with these keys. A string stands for the first of them."""
    given = value if isinstance(value, dict) else {keys[0]: value}
    parts = {key: _text(given.get(key), f"{where}.{key}" if given is value else where) for key in keys}
    _require_known(given, f"{where}.", keys, harmless=("id",))
    return parts if any(parts.values()) else None


def _choice(value: str | None, where: str, choices: tuple[str, ...], default: str) -> str:
    word = re.sub(r"[ -]+", "_", (value or default).strip().casefold())
    if (word := _SYNONYMS.get(word, word)) not in choices:
        raise _refusal(f"`{where}` is “{value}”. Make it one of: {', '.join(choices)}.")
    return word


def _task(value: object, where: str) -> dict[str, str] | None:
    parts = _parts(value, where, ("text", "state"))
    if not parts or not parts["text"]:
        return None
    state = _choice(parts["state"], f"{where}.state", (*get_args(TaskState), _DONE), "open")
    return {"text": parts["text"], "state": state}


def _check(value: object, where: str) -> dict[str, str | None] | None:
    if parts := _parts(value, where, ("check", "result", "detail", "command")):
        parts["check"] = parts["check"] or parts["command"] or "Check"
        parts["result"] = _choice(parts["result"], f"{where}.result", get_args(CheckResult), "unknown")
    return parts


def _section(value: object, where: str) -> dict[str, str] | None:
    if not (parts := _parts(value, where, ("text", "title", "role"))):
        return None
    role = _choice(parts["role"], f"{where}.role", get_args(SectionRole), "other")
    return {"title": parts["title"] or "Notes", "text": parts["text"] or "", "role": role}


def _refusal(reason: str) -> BearingsError:
    return BearingsError(f"Nothing was saved. Standard input: {reason}")


_ITEM_READERS: dict[str, Callable[[object, str], object]] = {
    **dict.fromkeys((*LISTS, "reading"), _text),
    "remaining": _task,
    "validation": _check,
    "sections": _section,
}
