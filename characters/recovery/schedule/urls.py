from django.urls import path

from characters.recovery.schedule import views

urlpatterns = [
    path("", views.page, name="schedule"),
    path("new-rest/", views.new, {"kind": "rest"}, name="schedule_rest"),
    path("new-drift/", views.new, {"kind": "drift"}, name="schedule_drift"),
    path("<slug:job_id>/edit/", views.edit, name="edit_job"),
    path("<slug:job_id>/cancel/", views.cancel, name="cancel_job"),
    path("<slug:job_id>/run/", views.run_now, name="run_job"),
]
