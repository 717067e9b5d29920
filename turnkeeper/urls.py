from django.urls import include, path

from turnkeeper import health, home

within_a_campaign = [
    path("", home.campaign_home, name="campaign_home"),
    path("chronicle/", include("campaign.chronicle.urls")),
    path("live/", include("campaign.live.urls")),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", health.healthz, name="healthz"),
    path("c/<slug:campaign_id>/", include(within_a_campaign)),
]
