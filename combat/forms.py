import re
from typing import Any

from django import forms

from rulesets.core.combatant import Side
from rulesets.core.creature import MAX_NAME
from rulesets.core.ground.base import Ground
from rulesets.core.tools.presence import DEFAULT_HABIT

MOST_AT_ONCE = 50
# Leaves room for the number that tells copies apart.
MAX_STEM = MAX_NAME - 5
COUNTED = [
    re.compile(r"(?P<name>.+?)(?:\s*[×*]\s*|\s+x\s*)(?P<count>-?\d+)", re.IGNORECASE),
    re.compile(r"(?P<count>-?\d+)(?:\s*[×*]\s*|\s*x\s+|\s+)(?P<name>.+)", re.IGNORECASE),
]


class EncounterForm(forms.Form):
    name = forms.CharField(label="Name", max_length=80, required=False)


class FoesForm(forms.Form):
    foes = forms.CharField(
        label="Name, and how many",
        max_length=MAX_STEM + 12,
        widget=forms.TextInput(
            {"placeholder": "Raider × 4", "autofocus": True, "autocomplete": "off"}
        ),
    )
    gap = forms.TypedChoiceField(label="From the other side", coerce=int)
    side = forms.TypedChoiceField(
        label="Side",
        coerce=Side,
        choices=[(Side.FOES.value, "Foes"), (Side.PARTY.value, "The party")],
    )
    alias = forms.CharField(label="Players know it as", max_length=MAX_STEM, required=False)
    hidden = forms.BooleanField(label="Hidden until revealed", required=False)
    answers_itself = forms.BooleanField(label="Answers its own questions", required=False)

    def __init__(self, ground: Ground, *args: Any) -> None:
        super().__init__(*args)
        gaps, field = ground.starting_gaps(), self.fields["gap"]
        assert isinstance(field, forms.ChoiceField)
        field.choices, field.initial = sorted(gaps.items()), next(iter(gaps))

    def clean_foes(self) -> tuple[str, int]:
        """Read "Raider × 4", "Raider x4" or "4 Raider" as a name and a count."""
        text = " ".join(self.cleaned_data["foes"].split())
        match = next(filter(None, (pattern.fullmatch(text) for pattern in COUNTED)), None)
        name, count = (match["name"], int(match["count"])) if match else (text, 1)
        if "×" in name:
            raise forms.ValidationError("Give a name and a whole number, like Raider × 4.")
        if not 1 <= count <= MOST_AT_ONCE:
            raise forms.ValidationError(f"Add 1 to {MOST_AT_ONCE} at a time, not {count}.")
        if len(name) > MAX_STEM:
            raise forms.ValidationError(f"A name can have at most {MAX_STEM} characters.")
        return name, count

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("side") is Side.PARTY and (data.get("hidden") or data.get("alias")):
            raise forms.ValidationError("Only foes can be hidden or go by an alias.")
        return data | {"habit": DEFAULT_HABIT if data.get("answers_itself") else ""}
