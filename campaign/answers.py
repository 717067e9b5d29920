"""Reading what templates/rules/inputs.html sends back."""

from django.http import QueryDict

PREFIX = "v."


def raw_values(data: QueryDict) -> dict[str, str]:
    """By each Input's key. The last of a name counts, which is how a checkbox says "off"."""
    return {name[len(PREFIX) :]: data.get(name, "") for name in data if name.startswith(PREFIX)}
