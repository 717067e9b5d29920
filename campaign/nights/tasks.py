from celery import shared_task

from campaign.nights import mail, reminders


@shared_task(name="nights.remind")
def remind() -> None:
    reminders.remind_all()
    mail.send_in_background()
