"""Mailing reminders, outside any transaction and in a thread of their own."""

import logging
import threading
from datetime import timedelta
from smtplib import SMTPException

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import connections
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from campaign.nights.models import Letter
from campaign.nights.reminders import reminder_for
from campaign.nights.telling import start_for

logger = logging.getLogger(__name__)

# A letter that was taken but not sent, whether it failed or its sender died, is due again by then.
RETRY = timedelta(minutes=10)
THREAD = "reminder-mail"


def send_in_background() -> None:
    """A worker runs one task at a time, so a mail server that hangs would hold up the rest."""
    is_sending = any(thread.name == THREAD for thread in threading.enumerate())
    if settings.SENDS_MAIL and not is_sending and _due().exists():
        threading.Thread(target=_send_and_close, name=THREAD, daemon=True).start()


def send_all() -> None:
    for pk in list(_due().order_by("due_at").values_list("pk", flat=True)):
        # Of two senders, only one's update finds it due.
        if not _due().filter(pk=pk).update(due_at=timezone.now() + RETRY):
            continue
        taken = Letter.objects.filter(pk=pk)
        for letter in taken.select_related("night__campaign", "member__user"):
            if not _still_holds(letter) or _send(letter):
                taken.delete()


def _due() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__lte=timezone.now())


def _send_and_close() -> None:
    try:
        send_all()
    except Exception:
        logger.exception("Mailing reminders failed, and will be tried again.")
    finally:
        connections.close_all()


def _still_holds(letter: Letter) -> bool:
    night = letter.night
    is_on = night.is_ahead and not (night.cancelled or night.deleted or night.campaign.is_archived)
    return is_on and night.starts_at == letter.starts_at and bool(letter.member.user.email)


def _send(letter: Letter) -> bool:
    try:
        _message(letter).send()
    except (OSError, ValueError, SMTPException) as error:
        logger.error("Could not mail a reminder to %s: %s", letter.member.user.username, error)
        return False
    return True


def _message(letter: Letter) -> EmailMessage:
    night, member = letter.night, letter.member
    # No request is at hand, so only a configured address can make a link.
    url = settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{night.get_absolute_url()}"
    context = {"member": member, "reminder": reminder_for(member, night), "url": url}
    subject = f"{night.campaign.name}: {night.title}, {start_for(member, night.starts_at)}"
    # The same on every try, so that a mailbox can tell a repeat.
    identity = f"{night.public_id}.{member.public_id}.{night.stamp}"
    return EmailMessage(
        " ".join(subject.split()),
        render_to_string("nights/reminder_mail.txt", context),
        to=[member.user.email],
        headers={"Message-ID": f"<{identity}@turnkeeper.invalid>"},
    )
