from django.urls import path

from campaign.nights.views import calendar, planning, playing

app_name = "nights"
urlpatterns = [
    path("", planning.listing, name="list"),
    path("new/", planning.new, name="new"),
    path("start/", playing.start, name="start"),
    path("preview/", playing.preview, name="preview"),
    path("calendar/", calendar.page, name="calendar"),
    path("calendar/make/", calendar.make, name="make_link"),
    path("calendar/revoke/", calendar.revoke, name="revoke_link"),
    path("<slug:night_id>/", planning.page, name="night"),
    path("<slug:night_id>/edit/", planning.edit, name="edit"),
    path("<slug:night_id>/cancel/", planning.cancel, name="cancel"),
    path("<slug:night_id>/reinstate/", planning.reinstate, name="reinstate"),
    path("<slug:night_id>/extend/", planning.extend, name="extend"),
    path("<slug:night_id>/answer/", planning.answer, name="answer"),
    path("<slug:night_id>/ending/", playing.ending, name="ending"),
    path("<slug:night_id>/end/", playing.end, name="end"),
    path("<slug:night_id>/recap/", playing.write, name="recap"),
    path("<slug:night_id>/recap/withdraw/", playing.withdraw, name="withdraw"),
    path("<slug:night_id>/chronicle/", playing.chronicle, name="chronicle"),
    path("<slug:night_id>/chronicle/before/<slug:before>/", playing.chronicle, name="older"),
]
