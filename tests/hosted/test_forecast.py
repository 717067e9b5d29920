"""A forecast through a real server, Redis and a worker."""

from urllib.request import Request, urlopen

from django.urls import reverse

from campaign.chronicle.changes import changing
from campaign.live.feeds import Viewer
from campaign.live.pages import LivePage
from characters.models import Character
from combat import services
from combat.forecast.feed import ForecastFeed
from combat.table import playing
from tests.hosted.camp import make_camp
from tests.hosted.site import open_stream

TOKEN = "t" * 32


def prepare(camp):
    """Returns the paths that start a forecast and that follow it."""
    with changing(camp.gm) as change:
        key = services.prepare_encounter(change, "The Ford").public_id
        with playing(change, key) as table:
            services.bring_characters(table, change.load_all(Character.objects))
            rat = table.game.bestiary[0].as_foe(table.game.creature)
            services.bring_copies(table, rat, 1, gap=0)
    page = LivePage.paint(ForecastFeed, camp.gm, Viewer.of(camp.gm), key)
    return reverse("forecast:start", args=[camp.campaign.public_id, key]), page.stream_url


def test_with_redis_a_worker_plays_it_and_the_server_shows_it(site):
    server = site.start("serve", "--port", "0").ready()
    camp = site.call(make_camp)
    start, stream = site.call(prepare, camp)
    cookie = f"{camp.headers['Cookie']}; csrftoken={TOKEN}"
    headers = {"Cookie": cookie, "X-CSRFToken": TOKEN, "HX-Request": "true"}
    with open_stream(server.url + stream, camp.headers) as until:
        urlopen(Request(server.url + start, b"", headers)).close()
        until(">0 of 1000 fights")
        worker = site.start("worker").ready()
        assert "The party should win." in until(">1000 fights")
    assert "Traceback" not in server.output + worker.output
