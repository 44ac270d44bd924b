"""The JSON Schema of all that Bearings prints: `python -m bearings.cli.schema > docs/schema.json`."""

import json
import operator
from functools import reduce
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from bearings.cli.documents.assessment import Assessment, Continued, Diff, Marked
from bearings.cli.documents.listing import Listing, Overview
from bearings.cli.documents.records import Log, Record, Records, Saved

BY_COMMAND: dict[str, Any] = {
    "list": Listing,
    "overview": Overview,
    "show": Assessment,
    "diff": Diff,
    "mark": Marked,
    "continue": Continued,
    "ignore": Record | Records,
    "log": Log,
    "save": Saved,
}


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        """A key's title would only repeat the key."""
        return False


def json_schema() -> str:
    documents = TypeAdapter(reduce(operator.or_, BY_COMMAND.values()), config=ConfigDict(use_attribute_docstrings=True))
    schema = documents.json_schema(schema_generator=_Untitled)
    return json.dumps({"$schema": _Untitled.schema_dialect, "title": "What Bearings prints", **schema}, indent=2) + "\n"


if __name__ == "__main__":
    print(json_schema(), end="")
