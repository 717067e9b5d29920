from django.urls import path

from campaign.chronicle import views

app_name = "chronicle"
urlpatterns = [
    path("", views.page, name="page"),
    path("before/<slug:before>/", views.page, name="older"),
    path("<slug:entry_id>/undo/", views.undo, name="undo"),
    path("<slug:entry_id>/redo/", views.redo, name="redo"),
]
