from django.urls import include, path

from characters.recovery import dreams
from characters.recovery.rest_page import views as rests

app_name = "recovery"

urlpatterns = [
    path("", rests.page, name="rest"),
    path("rest/preview/", rests.preview, name="preview_rest"),
    path("rest/take/", rests.take, name="take_rest"),
    path("rest/ask/", rests.ask, name="ask_rest"),
    path("rest/requests/<slug:request_id>/dismiss/", rests.dismiss, name="dismiss_rest"),
    path("dreams/", dreams.page, name="dreams"),
    path("dreams/<slug:dream_id>/", dreams.write, name="write_dream"),
    path("drift/", include("characters.recovery.drift.urls")),
    path("schedule/", include("characters.recovery.schedule.urls")),
]
