import pytest
from django.urls import reverse
from django.utils import timezone

from campaign.chronicle.changes import changing
from campaign.chronicle.undo import redo, undo
from campaign.inbox import views
from campaign.inbox.feed import BellFeed
from campaign.inbox.models import Notice
from campaign.inbox.services import notify
from campaign.live.feeds import Viewer
from rulesets.core.refusal import Refusal
from tests.sample.models import Pawn


def send(gm, members, *texts, url=""):
    with changing(gm) as change:
        for text in texts:
            notify(change, members, text, url)


def bell(member, **viewer):
    viewer = Viewer(member.public_id, member.name, member.is_gm, **viewer)
    return BellFeed(member.campaign, "").personal(viewer)["unread"].partition("<")[0]


def url(name, member, *arguments):
    return reverse(f"inbox:{name}", args=[member.campaign.public_id, *arguments])


def test_each_member_named_gets_one_notice_and_nobody_else(gm, player, other_player, client_for):
    send(gm, [player, None, player], "<b>Mara</b> rested.", url="/somewhere/")
    assert (bell(gm), bell(player), bell(other_player)) == ("", "1", "")
    assert bell(player, borrowed=True) == ""
    assert "rested" not in client_for(gm).get(url("page", gm), {"as": player.public_id}).text
    page = client_for(player).get(url("page", player)).text
    assert '<a href="/somewhere/">&lt;b&gt;Mara&lt;/b&gt; rested.</a>' in page


def test_a_refused_step_leaves_no_notice(gm, player):
    with pytest.raises(Refusal), changing(gm) as change:
        notify(change, [player], "Mara rested.")
        raise Refusal("No.")
    assert not Notice.objects.exists()


def test_a_notice_shows_as_undone_while_its_step_is(gm, player, pawn, client_for):
    with changing(gm) as change:
        notify(change, [player], "The pawn was hurt.")
        change.load(Pawn.objects, pk=pawn.pk).harm = 2
    undo(gm, change.entry.public_id)
    assert "Undone" in client_for(player).get(url("page", player)).text
    redo(gm, change.entry.public_id)
    assert "Undone" not in client_for(player).get(url("page", player)).text


def test_a_page_marks_only_what_it_shows(gm, player, client_for, monkeypatch):
    monkeypatch.setattr(views, "PAGE_SIZE", 2)
    send(gm, [gm, player], "First.", "Second.", "Third.")
    client = client_for(player)
    newest = client.get(url("page", player))
    assert [notice.text for notice in newest.context["notices"]] == ["Third.", "Second."]
    assert (newest.text.count(">New<"), bell(player), bell(gm)) == (2, "1", "3")
    assert ">New<" not in client.get(url("page", player)).text
    older = url("older", player, newest.context["last"].public_id)
    assert [notice.text for notice in client.get(older).context["notices"]] == ["First."]
    assert bell(player) == ""


def test_all_can_be_marked_at_once_even_in_an_archived_campaign(gm, player, client_for):
    send(gm, [gm, player], *["Drift rose."] * 100)
    gm.campaign.archived_at = timezone.now()
    gm.campaign.save()
    client_for(player).post(url("read_all", player))
    assert (bell(player), bell(gm)) == ("", "99+")
