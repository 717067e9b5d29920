"""A game's house rules as Inputs, read off the fields of its model."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel

from rulesets.core.inputs import Input, Number, Pick, Toggle, Value, in_words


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
    def present_words(self) -> str:
        return in_words(self.field, self.field.default)

    @property
    def usual_words(self) -> str:
        return in_words(self.field, self.usual)


def settings_of(model: type[BaseModel], chosen: Mapping[str, Any]) -> dict[str, Setting]:
    """A field is a bool, an int with both bounds, or a Literal with `labels` in its schema."""
    present = model.model_validate(chosen)
    return {
        key: Setting(
            replace(_input(key, schema), default=getattr(present, key)),
            schema.get("description", ""),
            schema["default"],
        )
        for key, schema in model.model_json_schema()["properties"].items()
    }


def _input(key: str, schema: Mapping[str, Any]) -> Input:
    if "enum" in schema:
        choices = tuple((value, schema["labels"][value]) for value in schema["enum"])
        return Pick(key, schema["title"], choices=choices)
    if schema["type"] == "boolean":
        return Toggle(key, schema["title"])
    return Number(key, schema["title"], low=schema["minimum"], high=schema["maximum"])
