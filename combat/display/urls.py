"""The GM's side of the table display. The screen itself has no campaign in its URL."""

from django.urls import path

from combat.display import views

app_name = "display"
urlpatterns = [
    path("", views.link, name="link"),
    path("make/", views.make, name="make"),
    path("revoke/", views.revoke, name="revoke"),
]
