"""The Celery app. Due work is rows in the database, so a task is only a nudge to look at them."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnkeeper.settings")

SWEEP_SECONDS = 3

app = Celery("turnkeeper")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.beat_schedule = {
    "sweep": {
        "task": "recovery.sweep",
        "schedule": SWEEP_SECONDS,
        # A sweep that waited in the queue has nothing to add to the next one.
        "options": {"expires": 2 * SWEEP_SECONDS},
    },
}
app.autodiscover_tasks()
