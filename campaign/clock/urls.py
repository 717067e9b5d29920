from django.urls import path

from campaign.clock import views

app_name = "clock"

urlpatterns = [
    path("step/", views.step, name="step"),
    path("set/", views.set_time, name="set"),
]
