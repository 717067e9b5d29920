from django.urls import path

from campaign.inbox import views

app_name = "inbox"
urlpatterns = [
    path("", views.page, name="page"),
    path("before/<slug:notice_id>/", views.page, name="older"),
    path("read/", views.read_all, name="read_all"),
]
