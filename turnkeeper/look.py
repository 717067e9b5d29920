"""What every page shares: the chosen theme and the way that forms are drawn."""

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


def theme(request: HttpRequest) -> dict[str, str]:
    """The theme comes from a cookie, so the first paint is already right."""
    chosen = request.COOKIES.get("theme", "")
    return {"theme": chosen if chosen in ("light", "dark") else "system"}


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
