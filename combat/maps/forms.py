import re
from typing import Any

from django import forms

from combat.maps.editing import BRUSHES, Brush
from combat.maps.geometry import HEX_WIDTH, RADIUS, ROW_HEIGHT
from combat.maps.models import MAX_NAME
from rulesets.core.ground.hexes import Hex
from rulesets.core.ground.terrain import MAX_SIDE, MIN_SIDE, Backdrop, Terrain

SIDES = f"A map is {MIN_SIDE} to {MAX_SIDE} hexes each way."
HEX_KEY = re.compile(r"-?\d{1,3},\d{1,3}", re.ASCII)
FARTHEST = 5 * MAX_SIDE


def _side(label: str, initial: int) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        initial=initial,
        min_value=MIN_SIDE,
        max_value=MAX_SIDE,
        error_messages={"min_value": SIDES, "max_value": SIDES},
    )


def _in_hexes(label: str, least: int) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=least, max_value=FARTHEST)


class NameForm(forms.Form):
    name = forms.CharField(
        label="Name", max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "off"})
    )


class SizeForm(forms.Form):
    width = _side("Hexes across", 20)
    height = _side("Hexes down", 14)


class BlankMapForm(SizeForm):
    fogged = forms.BooleanField(label="Start under fog", required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            terrain = data["terrain"] = Terrain.blank(data["width"], data["height"])
            terrain.set_fog(terrain.hexes(), data["fogged"])
        return data


class NewMapForm(BlankMapForm, NameForm):
    pass


class StrokeForm(forms.Form):
    brush = forms.ChoiceField(label="Brush", choices=[(key, key) for key in BRUSHES])
    hexes = forms.CharField(label="Hexes", max_length=len("-39,79 ") * MAX_SIDE**2)

    def clean_brush(self) -> Brush:
        return BRUSHES[self.cleaned_data["brush"]]

    def clean_hexes(self) -> set[Hex]:
        keys = self.cleaned_data["hexes"].split()
        if not all(map(HEX_KEY.fullmatch, keys)):
            raise forms.ValidationError("They can’t be read. Reload the page and paint again.")
        return set(map(Hex.parse, keys))


class AlignForm(forms.Form):
    """Where the picture lies, in columns and rows from the map's top left corner."""

    left = _in_hexes("From the left", -FARTHEST)
    top = _in_hexes("From the top", -FARTHEST)
    across = _in_hexes("Width", 1)
    down = _in_hexes("Height", 1)

    @classmethod
    def showing(cls, backdrop: Backdrop) -> "AlignForm":
        numbers = {
            "left": backdrop.x / HEX_WIDTH + 0.5,
            "top": (backdrop.y + RADIUS) / ROW_HEIGHT,
            "across": backdrop.width / HEX_WIDTH,
            "down": backdrop.height / ROW_HEIGHT,
        }
        return cls(initial={name: f"{round(number, 3):g}" for name, number in numbers.items()})

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        return {
            "x": (data["left"] - 0.5) * HEX_WIDTH,
            "y": data["top"] * ROW_HEIGHT - RADIUS,
            "width": data["across"] * HEX_WIDTH,
            "height": data["down"] * ROW_HEIGHT,
        }
