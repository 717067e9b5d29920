"""A game's house rules as Inputs, read off the fields of its model."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ValidationError

from rulesets.core.inputs import Input, Number, Pick, Text, Toggle, Value, in_words
from rulesets.core.refusal import Refusal


@dataclass(frozen=True)
class Setting:
    # Its default is the present value.
    field: Input
    # What the game leaves open, and what this decides.
    explanation: str
    usual: Value

    @property
    def is_changed(self) -> bool:
        return self.field.default != self.usual

    @property
    def is_prose(self) -> bool:
        return isinstance(self.field, Text)

    @property
    def present_words(self) -> str:
        return in_words(self.field, self.field.default)

    @property
    def usual_words(self) -> str:
        return in_words(self.field, self.usual)


def settings_of(model: type[BaseModel], chosen: Mapping[str, Any]) -> dict[str, Setting]:
    """A field is a bool, an int with both bounds, a Literal with `labels` in its schema, or a
    str with a `max_length`, which may run to several lines.
    """
    present = model.model_validate(chosen)
    return {
        key: Setting(
            replace(_input(key, schema), default=getattr(present, key)),
            schema.get("description", ""),
            schema["default"],
        )
        for key, schema in model.model_json_schema()["properties"].items()
    }


def require_valid(model: type[BaseModel], chosen: Mapping[str, Any]) -> None:
    """Refuse what the game's own validators do, in their words."""
    try:
        model.model_validate(chosen)
    except ValidationError as invalid:
        raise Refusal(invalid.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _input(key: str, schema: Mapping[str, Any]) -> Input:
    if "enum" in schema:
        choices = tuple((value, schema["labels"][value]) for value in schema["enum"])
        return Pick(key, schema["title"], choices=choices)
    if schema["type"] == "boolean":
        return Toggle(key, schema["title"])
    if schema["type"] == "string":
        return Text(key, schema["title"], max_length=schema["maxLength"], multiline=True)
    return Number(key, schema["title"], low=schema["minimum"], high=schema["maximum"])
