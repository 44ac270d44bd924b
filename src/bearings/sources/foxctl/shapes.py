"""foxctl's JSON. A value of the wrong shape is read as well as it can be, and reported."""

from collections.abc import Callable
from typing import Annotated, Any, Generic, NamedTuple, TypeVar

from pydantic import AfterValidator, BaseModel, ValidationError, ValidationInfo, WrapValidator, model_validator

from bearings.formats.data import load_object
from bearings.formats.tree import Tree, as_list, as_text


def _mended(shape: str, mend: Callable[[Tree], object]) -> WrapValidator:
    def validate(value: Tree, handler: Callable[[object], object], info: ValidationInfo) -> object:
        try:
            return handler(value)
        except ValidationError:
            if value and info.context is not None:
                info.context.append(f"`{info.field_name}` should be {shape}, so it may be misread.")
            return handler(mend(value))

    return WrapValidator(validate)


_Value = TypeVar("_Value")
Text = Annotated[str, AfterValidator(str.strip), _mended("text", lambda value: as_text(value) or "")]
Many = Annotated[tuple[_Value, ...], _mended("a list", as_list)]


class Task(BaseModel):
    id: Text = ""
    title: Annotated[Text, AfterValidator(lambda title: " ".join(title.split()))] = ""
    status: Text = ""
    description: Text = ""
    notes: Text = ""
    gotchas: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _may_be_a_bare_title(cls, value: Tree) -> Tree:
        return value if isinstance(value, dict) else {"title": value}


class Plan(BaseModel):
    title: Text = ""
    file_name: Text = ""
    file_path: Text = ""
    sections: Many[Any] = ()
    linked_tasks: Text = ""


class Snapshot(BaseModel):
    snapshot_id: Text = ""
    workspace: Text = ""
    timestamp: Text = ""
    trigger: Text = ""
    summary: Text = ""
    active_task: Task | None = None
    active_plan: Annotated[Plan | None, _mended("an object", lambda _: None)] = None
    pending_todos: Many[Task] = ()
    decisions: Many[Any] = ()
    insights: Many[Any] = ()


class Handoff(BaseModel):
    task_id: Text = ""
    phase: Text = ""
    outcome: Text = ""
    summary: Text = ""
    created_at: Text = ""
    next_actions: Many[Any] = ()
    tensions: Many[Any] = ()
    files_touched: Many[Any] = ()
    file_refs: Many[Any] = ()
    observations: Many[Any] = ()
    promotion_candidates: Many[Any] = ()
    evidence_refs: Many[Any] = ()


Shape = TypeVar("Shape", bound=BaseModel)


class Parsed(NamedTuple, Generic[Shape]):
    value: Shape
    tree: dict[str, Tree]
    lost: str | None
    problems: list[str]


def parse(shape: type[Shape], text: str, path: str) -> Parsed[Shape]:
    """Raises `Unreadable` if nothing can be saved."""
    tree, lost = load_object(text, path)
    problems: list[str] = []
    return Parsed(shape.model_validate(tree, context=problems), tree, lost, problems)
