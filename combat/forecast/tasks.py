from celery import shared_task

from combat.forecast import progress
from combat.forecast.models import Forecast
from combat.forecast.playing import slices
from combat.forecast.runner import TASK


@shared_task(name=TASK)
def play(forecast_pk: int) -> None:
    """Play one slice and go to the back of the queue, so that the schedule never waits long."""
    if not (job := progress.job_for(forecast_pk)):
        return
    try:
        tally = next(slices(job))
    except Exception:
        progress.end(forecast_pk, Forecast.Status.FAILED)
        raise
    if progress.record(forecast_pk, tally):
        play.delay(forecast_pk)
