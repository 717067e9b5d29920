from django.urls import path

from characters.recovery import rest_views

app_name = "recovery"

urlpatterns = [
    path("", rest_views.page, name="rest"),
]
