from celery import shared_task

from characters.recovery.schedule import sweep as due_work


@shared_task(name="recovery.sweep")
def sweep() -> None:
    due_work.sweep()
