"""Reading and writing an installation's data. Each function runs inside a site: see `Site.call`."""

from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command

from campaign import uploads
from campaign.accounts.models import User
from campaign.chronicle.changes import changing
from campaign.models import Campaign
from tests.conftest import make_user
from turnkeeper.demo import ensure_demo


def fill():
    ensure_demo()
    uploads.keep(Campaign.objects.earliest("pk"), b"a picture", "maps")


def everything():
    """Every row and upload, and the key."""
    rows = {
        model._meta.label: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models()
    }
    root = Path(settings.MEDIA_ROOT)
    files = {str(path.relative_to(root)): path.read_bytes() for path in root.rglob("*.webp")}
    return rows, files, settings.SECRET_KEY


def add_account(name):
    User.objects.create_user(name)


def keep_writing(stop_file):
    """Each step adds an entry and counts it in the campaign's name, in one transaction."""
    gm = Campaign.objects.earliest("pk").members.first()
    steps = 0
    while not stop_file.exists():
        steps += 1
        with changing(gm) as change:
            change.tell("Time passes.")
            Campaign.objects.filter(pk=gm.campaign_id).update(name=str(steps))
        stop_file.with_name("writing").touch()


def migrate_back():
    """As an older release would have left the database: without one app's table."""
    call_command("migrate", "sessions", "zero", verbosity=0)


def add_a_host():
    return make_user("Hana", is_host=True).username
