from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from campaign.accounts.models import User
from campaign.accounts.services import password_reset_path


class Command(BaseCommand):
    help = "Print the path of a one-time link at which a user chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            raise CommandError(
                f"There is no account named {username!r} in {settings.DATA_DIR}."
            ) from None
        if not user.is_active:
            raise CommandError(f"The account {username!r} is disabled. A host can enable it.")
        self.stdout.write(password_reset_path(user))
