"""The draft that `save --stdin` is given. Agents write it, so whatever they plainly meant is taken."""

import json
import re
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from bearings.formats.data import unfenced
from bearings.model.checkpoint import Content, Extra, Overview, Progress, References, Role
from bearings.model.errors import BearingsError
from bearings.model.item import Check, Item, Result, Section, State, parse_item

_EXAMPLE = '{"objective": "…", "remaining": ["…"], "risks": ["…"]}'
_SYNONYMS = {
    **dict.fromkeys(("pending", "todo", "not_started"), "open"),
    **dict.fromkeys(("completed", "complete", "finished"), "done"),
    **dict.fromkeys(("passed", "passing", "ok"), "pass"),
    **dict.fromkeys(("failed", "failing"), "fail"),
    **dict.fromkeys(("skipped", "not_yet_run"), "not_run"),
}


def _usual_word(value: object) -> object:
    word = re.sub(r"[ -]+", "_", str(value).strip().casefold())
    return _SYNONYMS.get(word, word)


def _as_list(value: object) -> list[object]:
    return ["" if each is None else each for each in (value if isinstance(value, list) else [value])]


_T = TypeVar("_T")
_Word = Annotated[_T, BeforeValidator(_usual_word)]
_List = Annotated[list[_T], BeforeValidator(_as_list)]


class _Object(BaseModel):
    """A bare string stands for the first key, null or "" for an absent one, and a stray key is an error."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    harmless: ClassVar[tuple[str, ...]] = ("id",)

    @model_validator(mode="before")
    @classmethod
    def _tidied(cls, value: object) -> dict[str, Any]:
        keys = list(cls.model_fields)
        given = value if isinstance(value, dict) else {keys[0]: value}
        # `show` prints keys that mean nothing to a new checkpoint. In anything else, a stray key would lose text.
        if not {"id", "source"} <= given.keys() and (stray := given.keys() - {*keys, *cls.harmless}):
            near = get_close_matches(key := min(stray), keys, n=1)
            way_out = f"Did you mean `{near[0]}`?" if near else f"The keys are: {', '.join(keys)}."
            raise PydanticCustomError(
                "stray_key", "is no key of a checkpoint. {way_out}", {"key": key, "way_out": way_out}
            )
        return {key: each for key, each in given.items() if each not in (None, "")}


class _Task(_Object):
    text: str = ""
    state: _Word[Literal["open", "in_progress", "blocked", "done"]] = "open"

    def item(self) -> Item:
        if self.state == "done":
            return parse_item(Section.COMPLETED, self.text)
        return parse_item(Section.REMAINING, self.text, state=State(self.state))


class _Check(_Object):
    check: str = ""
    result: _Word[Result] = Result.UNKNOWN
    detail: str | None = None
    command: str | None = None

    def item(self) -> Item:
        check = Check(self.result, self.detail, self.command)
        return parse_item(Section.VALIDATION, self.check or self.command or "Check", check=check)


class _Extra(_Object):
    text: str = ""
    title: str = "Notes"
    role: _Word[Role] = Role.OTHER


class _Draft(_Object):
    harmless = (
        *("schema", "id", "source", "path", "part", "paths", "root", "digest", "author", "project", "branch"),
        *("worktree", "working_dir", "commit", "saved_at", "saved_at_origin", "saved_at_precise", "session_id"),
        *("uncommitted", "declared", "file_hashes", "says_none", "all_done", "recap", "survey", "memories", "restored"),
        *("shelved", "hint", "latest", "edited_in_place", "work", "resume_prompt", "resumes_with"),
        *("text", "personal_text", "findings", "problems"),
    )

    title: str = ""
    status: str | None = None
    objective: str | None = None
    summary: str | None = None
    next_action: str | None = None
    next_command: str | None = None
    next_command_reason: str | None = None
    next_command_preconditions: str | None = None
    progress: Progress | None = None
    remaining: _List[_Task] = []
    validation: _List[_Check] = []
    completed: _List[str] = []
    decisions: _List[str] = []
    blockers: _List[str] = []
    risks: _List[str] = []
    files: _List[str] = []
    reading: _List[str] = []
    facts: dict[str, str] = {}
    sections: _List[_Extra] = []
    unrecorded: _List[str] = []

    def content(self) -> Content:
        recorded = self.model_fields_set - set(self.unrecorded)
        plain = (Section.COMPLETED, Section.DECISIONS, Section.BLOCKERS, Section.RISKS)
        items = [parse_item(section, text) for section in plain for text in getattr(self, section) if text]
        items += [task.item() for task in self.remaining if task.text]
        items += [check.item() for check in self.validation if check.model_fields_set]
        files, reading = (tuple(filter(None, paths)) for paths in (self.files, self.reading))
        return Content(
            title=self.title,
            overview=Overview(**{name: value for name, value in self if name in Overview.__dataclass_fields__}),
            items=tuple(items),
            recorded=frozenset(section for section in Section if section in recorded),
            references=References(files, reading=reading, recorded="files" in recorded),
            facts=self.facts,
            extras=tuple(Extra(each.title, each.text, each.role) for each in self.sections if each.model_fields_set),
        )


def draft_from_json(text: str) -> Content:
    """The whole output of `show --json`, its `checkpoint` object, or any of that object's keys."""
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
    try:
        return _Draft.model_validate(given).content()
    except ValidationError as error:
        raise _refusal(_complaint(error.errors()[0])) from error


def _complaint(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    steps = (*error["loc"], context["key"]) if "key" in context else error["loc"]
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")
    match error["type"]:
        case "stray_key":
            return f"`{where}` {error['msg']}"
        case "string_type":
            return f"`{where}` must be a string. Write it as one."
        case "enum" | "literal_error":
            choices = ", ".join(re.findall(r"'(\w+)'", context["expected"]))
            return f"`{where}` is “{error['input']}”. Make it one of: {choices}."
    return f"`{where}`: {error['msg']}. Mend it or leave it out."


def _refusal(reason: str) -> BearingsError:
    return BearingsError(f"Nothing was saved. Standard input: {reason}")
