from django.urls import path

from turnkeeper.archive import views

app_name = "archive"
urlpatterns = [
    path("", views.page, name="page"),
    path("export/campaign/", views.export_campaign, name="export"),
    path("export/readable/", views.export_copy, name="export_copy"),
    path("import/character/", views.import_character, name="import_character"),
    path("export/characters/<slug:character_id>/", views.export_character, name="export_character"),
    path("places/", views.former_members, name="places"),
    path("places/give/", views.give_place, name="give_place"),
]
