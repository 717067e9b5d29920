from django.urls import reverse

from campaign.chronicle.changes import changing
from campaign.journal import services
from campaign.journal.models import Page

HTMX = {"HX-Request": "true"}


def write(member, title, body="", audience="all", **fields):
    with changing(member) as change:
        return services.write(change, Page(), body, title=title, audience=audience, **fields)


def url(name, page, *more):
    return reverse(f"journal:{name}", args=[page.campaign.public_id, page.public_id, *more])


def read(client, page):
    """The HTML of a page's text."""
    return client.get(url("page", page)).text.split('id="journal-text">')[1].split("</article>")[0]


def open_editor(client, page):
    """What the editor would send back if nothing were typed."""
    context = client.get(url("edit", page)).context
    return {field.name: field.value() for field in context["form"]} | {"seen": context["seen"]}


def save(client, page, fields):
    response = client.post(url("save", page), fields, headers=HTMX)
    page.refresh_from_db()
    return response


def edit(client, page, **changes):
    response = save(client, page, open_editor(client, page) | changes)
    assert "HX-Redirect" in response, response.text
