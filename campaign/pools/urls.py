from django.urls import path

from campaign.pools import views

app_name = "pools"

urlpatterns = [path("move/", views.move, name="move")]
