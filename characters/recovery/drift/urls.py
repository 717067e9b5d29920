from django.urls import path

from characters.recovery.drift import views

urlpatterns = [
    path("", views.page, name="drift"),
    path("of/<slug:character_id>/", views.page, name="drift_of"),
    path("adjust/", views.adjust, name="adjust_drift"),
    path("thresholds/add/", views.add_threshold, name="add_threshold"),
    path("thresholds/<slug:threshold_id>/remove/", views.remove_threshold, name="remove_threshold"),
]
