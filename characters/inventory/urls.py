from django.urls import include, path

from characters.inventory.views import commands, own_items, pages

app_name = "inventory"

of_a_holder = [
    path("catalogue/", pages.catalogue, name="catalogue"),
    path("item/", pages.item, name="item"),
    path("add/", commands.add, name="add"),
    path("quantity/", commands.quantity, name="quantity"),
    path("move/", commands.move, name="move"),
    path("split/", commands.split, name="split"),
    path("merge/", commands.merge, name="merge"),
    path("give/", commands.give, name="give"),
    path("use/", commands.use, name="use"),
    path("wear/", commands.wear, name="wear"),
    path("edit/", commands.edit, name="edit"),
    path("delete/", commands.delete, name="delete"),
]

urlpatterns = [
    path("", pages.stash, name="stash"),
    path("own/", own_items.form, name="own_form"),
    path("own/save/", own_items.save, name="save_own"),
    path("own/delete/", own_items.delete, name="delete_own"),
    path("of/<slug:holder_id>/", include(of_a_holder)),
]
