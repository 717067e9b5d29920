from django.urls import path

from characters.checks import views

app_name = "checks"

urlpatterns = [
    path("call/", views.call_for, name="call"),
    path("close/", views.close, name="close"),
    path("<slug:character_id>/", views.compose, name="compose"),
    path("<slug:character_id>/roll/", views.roll, name="roll"),
]
