from django.urls import include, path

from turnkeeper import home

within_a_campaign = [
    path("", home.campaign_home, name="campaign_home"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("c/<slug:campaign_id>/", include(within_a_campaign)),
]
