from tests.characters.recovery.scheduling import scheduled_rest
from tests.urls.roles import GM, MEMBERS

ACCESS = {
    "recovery:add_threshold": GM,
    "recovery:adjust_drift": GM,
    "recovery:ask_rest": MEMBERS,
    "recovery:cancel_job": GM,
    "recovery:dismiss_rest": MEMBERS,
    "recovery:dreams": MEMBERS,
    "recovery:drift": MEMBERS,
    "recovery:drift_of": MEMBERS,
    "recovery:edit_job": GM,
    "recovery:preview_rest": MEMBERS,
    "recovery:remove_threshold": GM,
    "recovery:rest": MEMBERS,
    "recovery:run_job": GM,
    "recovery:schedule": MEMBERS,
    "recovery:schedule_drift": GM,
    "recovery:schedule_rest": GM,
    "recovery:take_rest": GM,
    "recovery:write_dream": MEMBERS,
}


ARGUMENTS = {
    "dream_id": lambda cast: "gone",
    "request_id": lambda cast: "gone",
    "job_id": lambda cast: scheduled_rest(cast.gm).public_id,
    "threshold_id": lambda cast: cast.campaign.threshold_set.create(name="Far", value=3).public_id,
}
