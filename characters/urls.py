from django.urls import include, path

from characters import views
from characters.sheet import conditions, fields, harm, heading, table

app_name = "characters"

on_a_sheet = [
    path("", views.sheet, name="sheet"),
    path("name/", heading.rename, name="rename"),
    path("track/", harm.change_track, name="change_track"),
    path("conditions/add/", conditions.add, name="add_condition"),
    path("conditions/remove/", conditions.remove, name="remove_condition"),
    path("field/", fields.set_field, name="set_field"),
    path("real-dice/", table.set_real_dice, name="real_dice"),
    path("runner/", table.hand_over, name="hand_over"),
    path("delete/", table.delete, name="delete"),
]

urlpatterns = [
    path("", views.party, name="list"),
    path("mine/", views.mine, name="mine"),
    path("new/", views.new, name="new"),
    path("<slug:character_id>/", include(on_a_sheet)),
]
