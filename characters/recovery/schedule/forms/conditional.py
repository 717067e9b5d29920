"""Forms whose fields come and go. shown-if.js is their other half."""

from django import forms


def segmented(label: str, choices: dict[str, str]) -> forms.ChoiceField:
    widget = forms.RadioSelect(attrs={"class": "segmented"})
    return forms.ChoiceField(label=label, choices=list(choices.items()), widget=widget)


class ConditionalForm(forms.Form):
    """Some fields apply only while another has certain values. The rest are never checked."""

    shown_if: dict[str, tuple[str, list[str]]]

    def applies(self, name: str) -> bool:
        other, wanted = self.shown_if.get(name, ("", []))
        return not other or self[other].value() in wanted

    def rows(self) -> list[tuple[forms.BoundField, str, str]]:
        conditions = {name: self.shown_if.get(name, ("", [])) for name in self.fields}
        return [
            (self[name], other, " ".join(values)) for name, (other, values) in conditions.items()
        ]

    def clean(self) -> None:
        for name in self.fields:
            if not self.applies(name):
                self.errors.pop(name, None)
                self.cleaned_data.pop(name, None)
