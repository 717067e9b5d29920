from django.urls import include, path

from combat.prep import views

app_name = "prep"

of_a_fight = [
    path("", views.page, name="page"),
    path("rename/", views.rename, name="rename"),
    path("duplicate/", views.copy, name="copy"),
    path("notes/", views.read_notes, name="read_notes"),
    path("notes/write/", views.write_notes, name="write_notes"),
    path("waves/hold-back/", views.hold_back, name="hold_back"),
    path("waves/<slug:wave_id>/call-in/", views.call_in, name="call_in"),
    path("loot/add/", views.add_loot, name="add_loot"),
    path("loot/lay-out/", views.lay_out, name="lay_out"),
    path("loot/stash/", views.stash_all, name="stash_all"),
    path("loot/<slug:loot_id>/give/", views.give, name="give"),
    path("loot/<slug:loot_id>/split/", views.split, name="split"),
    path("loot/<slug:loot_id>/remove/", views.remove_loot, name="remove_loot"),
]

urlpatterns = [path("<slug:encounter_id>/", include(of_a_fight))]
