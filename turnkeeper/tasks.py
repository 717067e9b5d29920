"""Celery imports this wherever tasks run."""

from typing import Any

from celery import Task
from celery.signals import task_success

from characters.recovery.tasks import sweep
from turnkeeper import pulse


@task_success.connect
def note_sweep(sender: Task, **_: Any) -> None:
    if sender.name == sweep.name:
        pulse.note_sweep()
