from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from campaign.accounts.models import HostSettings, User


def has_host() -> bool:
    return User.objects.filter(is_host=True).exists()


def sign_up_is_open() -> bool:
    return not has_host() or HostSettings.load().open_sign_up


def claim_host(user: User) -> bool:
    """Make this user the host unless there is one. A unique constraint settles a race."""
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(is_host=True)
    except IntegrityError:
        return False
    user.is_host = True
    return True


def password_reset_path(user: User) -> str:
    """A link that works until it is used, the user signs in, or three days pass."""
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse(
        "accounts:set_password", args=[user_id, default_token_generator.make_token(user)]
    )
