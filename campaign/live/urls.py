from django.urls import path

from campaign.live import views

urlpatterns = [path("", views.stream, name="live")]
