"""What all documents share. Only declared keys are taken from the model, so that no field becomes a promise."""

from collections.abc import Iterable
from typing import Any, Final, Literal, TypeVar, cast

from typing_extensions import TypedDict  # Before Python 3.12, pydantic takes no other.

SCHEMA: Final = 1

Declared = TypeVar("Declared")


class Document(TypedDict):
    schema: Literal[1]


class Problem(TypedDict):
    path: str
    message: str


def make(kind: type[Declared], *holders: object, **given: Any) -> Declared:
    """A document of this kind. Each key that is not given is the attribute of the first holder that has it."""
    given["schema"] = SCHEMA
    keys = [key for key in kind.__annotations__ if key in given or key in cast(Any, kind).__required_keys__]
    for key in keys:
        if key not in given:
            given[key] = next(getattr(holder, key) for holder in holders if hasattr(holder, key))
    return cast(Declared, {key: given[key] for key in keys})


def each(kind: type[Declared], holders: Iterable[object]) -> list[Declared]:
    return [make(kind, holder) for holder in holders]
