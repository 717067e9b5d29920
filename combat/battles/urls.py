from django.urls import path

from combat.battles import views

app_name = "battles"
urlpatterns = [
    path("new/", views.new, name="new"),
    path("<slug:battle_id>/", views.battle, name="battle"),
    path("<slug:battle_id>/act/", views.act, name="act"),
    path("<slug:battle_id>/choose/", views.choose, name="choose"),
    path("<slug:battle_id>/delete/", views.delete, name="delete"),
]
