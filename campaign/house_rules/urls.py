from django.urls import path

from campaign.house_rules import views

app_name = "house_rules"
urlpatterns = [
    path("", views.page, name="page"),
    path("set/", views.set_rule, name="set"),
    path("reset/", views.reset_rule, name="reset"),
]
