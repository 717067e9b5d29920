import json
import re
import threading
from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.utils import timezone

from campaign import services, uploads
from campaign.accounts.models import User
from campaign.chronicle.changes import changing
from campaign.chronicle.models import Entry
from campaign.chronicle.undo import next_undo, redo, undo
from campaign.live.feeds import Viewer
from campaign.models import Campaign, Member, Role
from campaign.nights.models import Answer, Night
from characters.recovery.models import Job
from characters.recovery.schedule.sweep import sweep
from characters.services import hand_over, set_private_notes
from combat.models import Encounter
from rulesets.core.refusal import Refusal
from rulesets.games import GAMES
from tests.campaign.journal.kit import write
from tests.characters.party import make_character
from tests.characters.recovery.scheduling import pass_days
from tests.combat.kit import Fight
from tests.conftest import make_user
from tests.turnkeeper.archive import kit
from tests.turnkeeper.archive.kit import exported, imported, records_of, rejoin
from turnkeeper.archive import packing, places
from turnkeeper.demo import GAME, ensure_demo


def anonymous(content):
    """The records, with each id replaced by its record's number."""
    records = records_of(content)
    ids = {record["fields"].get("public_id"): f"#{n}" for n, record in enumerate(records)}
    text = re.sub(r"[a-z0-9]{12}", lambda m: ids.get(m[0], m[0]), json.dumps(records))
    return json.loads(text)


def shown(gm, player):
    """Every page as both see it in the fullest demo, and the game's own pages in the rest."""
    if gm.campaign.game == GAME:
        return kit.shown(gm) + kit.shown(player)
    pages = "/(characters|fights|gear|house-rules|designer|chronicle|bestiary)/|/camp/$"
    return kit.shown(gm, only=pages)


def test_every_games_demo_is_the_same_on_an_empty_server(db):
    ensure_demo()
    with time_machine.travel(timezone.now(), tick=False):
        before = {}
        for campaign in Campaign.objects.all():
            gm, player = campaign.members.order_by("pk")
            before[campaign.game] = exported(gm), shown(gm, player)
        assert before.keys() == GAMES.keys()
        Campaign.objects.all().delete()
        User.objects.all().delete()
        user = User.objects.create_user("gm", display_name="Demo GM")

        for content, saw in before.values():
            gm = imported(user, content)
            arrival = gm.campaign.entries.latest("pk")
            Entry.objects.filter(pk=arrival.pk).delete()
            assert anonymous(exported(gm)) == anonymous(content)
            player = rejoin(gm, "Demo Player")
            gm.campaign.entries.latest("pk").delete()
            assert shown(gm, player) == saw
            assert [status for status, _ in saw].count(200) > 5


def test_each_demo_fight_undoes_and_redoes_beside_the_original(db):
    ensure_demo()
    for old in list(Member.objects.filter(role=Role.GM)):
        content = exported(old)
        gm = imported(old.user, content)
        fight = Encounter.objects.get(campaign=gm.campaign, phase="running")
        undone = []
        while len(undone) < 2 and (step := next_undo(gm.campaign, fight.public_id)):
            undone.append(step.public_id)
            undo(gm, undone[-1])
        assert not Encounter.objects.filter(pk=fight.pk, phase="running", state=fight.state)
        for entry_id in reversed(undone):
            redo(gm, entry_id)
        assert Encounter.objects.get(pk=fight.pk).state == fight.state
        assert records_of(exported(old)) == records_of(content)


def test_a_paused_fight_plays_on(gm, player):
    make_character(player, "Mara")
    fight = Fight(gm)
    fight.add_foes("Wolf")
    fight.start("Mara", "Wolf")
    fight.do(gm, "pause")
    new_gm = imported(make_user("Nia"), exported(gm))
    pia = rejoin(new_gm, "Pia")

    fight.gm, fight.campaign = new_gm, new_gm.campaign
    fight.id = new_gm.campaign.encounter_set.get(phase="paused").public_id
    fight.do(new_gm, "resume")
    fight.do(pia, "end_turn")
    assert fight.acting == "Wolf"
    assert gm.campaign.encounter_set.get().phase == "paused"


def test_a_hand_over_undoes_to_whoever_took_the_place(gm, player, other_player):
    mara = make_character(player, "Mara")
    with changing(gm) as change:
        hand_over(change, change.load(gm.campaign.character_set, pk=mara.pk), other_player)
    new_gm = imported(gm.user, exported(gm))
    pia = rejoin(new_gm, "Pia", player.user)
    undo(new_gm, next_undo(new_gm.campaign, "").public_id)
    assert new_gm.campaign.character_set.get().runner == pia


def test_a_player_in_a_co_gms_place_cannot_undo_the_co_gms_steps(gm, co_gm):
    pass_days(co_gm, 2)
    cole = rejoin(imported(gm.user, exported(gm)), "Cole")
    with pytest.raises(Refusal, match="Only the GM"):
        undo(cole, cole.entries.get().public_id)


def test_a_step_that_involves_someone_who_left_stays_refused(gm, player, other_player):
    mara = make_character(player, "Mara")
    with changing(gm) as change:
        hand_over(change, change.load(gm.campaign.character_set, pk=mara.pk), other_player)
    services.leave(player)
    new_gm = imported(gm.user, exported(gm))
    with pytest.raises(Refusal, match="no longer here"):
        undo(new_gm, next_undo(new_gm.campaign, "").public_id)


def test_the_gm_sees_what_each_place_held_and_gives_it(gm, player, other_player):
    make_character(player, "Mara")
    write(gm, "Her letter", audience="chosen", readers=[player.public_id])
    now = timezone.now()
    night = Night.objects.create(campaign=gm.campaign, starts_at=now, opens_at=now, closes_at=now)
    Answer.objects.create(night=night, member=player, choice="yes", starts_at=now)
    client = kit.signed_in(make_user("Nia"))
    arrived = kit.sent(client, "/import/", exported(gm), request_key="once")
    assert kit.sent(client, "/import/", exported(gm), request_key="once").url == arrived.url
    assert all(word in client.get(arrived.url).text for word in ("Pia", "Mara", "Her letter"))

    new_gm = Member.objects.get(user__username="nia")
    campaign, seat = new_gm.campaign, places.vacant(new_gm.campaign).get(user__display_name="Pia")
    with pytest.raises(PermissionDenied):
        services.change_role(new_gm, seat, Role.GM)
    heir = services.join(campaign.invitations.get(), make_user("Pia2"))
    Answer.objects.create(night=campaign.night_set.get(), member=heir, choice="no", starts_at=now)
    assert not campaign.page_set.get().is_readable_by(Viewer.of(heir))
    give = kit.url("give_place", new_gm)
    wrong = client.post(give, {"seat": seat.public_id, "heir": player.public_id}, follow=True)
    assert "Choose someone who has joined the campaign." in wrong.text
    client.post(give, {"seat": seat.public_id, "heir": heir.public_id})

    assert campaign.character_set.get().runner == heir
    assert campaign.page_set.get().is_readable_by(Viewer.of(heir))
    assert heir.night_answers.get().choice == "no"
    assert [one.name for one in places.vacant(campaign)] == ["Otto"]
    assert gm.campaign.character_set.get().runner == player


def test_what_the_schedule_has_served_does_not_come_due_again(gm, player):
    mara = make_character(player, "Mara")
    start = (timezone.now() - timedelta(hours=25)).replace(tzinfo=None).isoformat()
    when = {"clock": "real", "start": start, "zone": "UTC", "every_days": 1}
    job = Job(
        campaign=gm.campaign, kind="drift", amount=1, cause="Time", when=when, series="a" * 12
    )
    job.plan()
    job.save()
    sweep()
    copy = imported(gm.user, exported(gm)).campaign.character_set.get()
    sweep()
    assert (mara.drift_lines.count(), copy.drift_lines.count()) == (2, 2)
    with time_machine.travel(timezone.now() + timedelta(days=1)):
        sweep()
    assert (mara.drift_lines.count(), copy.drift_lines.count()) == (3, 3)


def test_pictures_and_markdown_travel_but_notes_and_credentials_do_not(gm, player):
    picture, backdrop = kit.keep_picture(gm.campaign), kit.keep_picture(gm.campaign, "red", "maps")
    write(gm, "../Con", f"![](picture:{picture})\n:::secret\nA trapdoor.\n:::")
    set_private_notes(make_character(player), player, "I distrust Otto")
    token = gm.campaign.invitations.create().token
    services.set_archived(gm, True)
    files = kit.unzipped(kit.downloaded(gm, "export"))
    assert b"A trapdoor." in files["journal/con-2.md"]
    assert f"../pictures/{picture}.webp".encode() in files["journal/con-2.md"]
    assert not any(word in b"".join(files.values()) for word in (b"distrust", token.encode()))

    # As Finder zips a folder that it has unpacked.
    again = {f"My campaign/{name}": data for name, data in files.items()}
    again |= {f"__MACOSX/{name}": b"\0\5" for name in again} | {"My campaign/.DS_Store": b"\0"}
    copy = imported(gm.user, kit.zipped(again)).campaign
    assert uploads.kept(copy) == uploads.kept(gm.campaign)
    assert uploads.read(copy, backdrop, "maps") == uploads.read(gm.campaign, backdrop, "maps")
    assert Campaign.objects.get(pk=copy.pk).is_archived


@pytest.mark.django_db(transaction=True)
def test_play_goes_on_during_an_export_which_keeps_to_one_moment(gm, player, monkeypatch):
    make_character(player, "Mara")
    records = packing._records

    def play():
        make_character(player, "Late")
        connection.close()

    def interrupted(campaign):
        for number, record in enumerate(records(campaign)):
            if number == 0:
                (other := threading.Thread(target=play)).start()
                other.join()
            yield record

    monkeypatch.setattr(packing, "_records", interrupted)
    content = exported(gm)
    assert gm.campaign.character_set.count() == 2
    assert [one.name for one in imported(gm.user, content).campaign.character_set.all()] == ["Mara"]
