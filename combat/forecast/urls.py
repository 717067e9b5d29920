from django.urls import path

from combat.forecast import views

app_name = "forecast"
urlpatterns = [
    path("check/", views.check, name="check"),
    path("take-down/", views.take_down, name="take_down"),
    path("<slug:encounter_id>/", views.page, name="page"),
    path("<slug:encounter_id>/start/", views.start, name="start"),
    path("<slug:encounter_id>/beside/<slug:beside>/", views.page, name="beside"),
    path("<slug:encounter_id>/<slug:forecast_id>/cancel/", views.cancel, name="cancel"),
    path("<slug:encounter_id>/<slug:forecast_id>/show/", views.show, name="show"),
]
