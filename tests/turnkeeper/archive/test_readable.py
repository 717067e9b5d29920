from django.utils import timezone

from campaign.chronicle.changes import changing
from campaign.nights.models import Night
from characters.models import Character
from characters.services import set_private_notes
from tests.campaign.journal.kit import write
from tests.characters.party import make_character
from tests.combat.kit import Fight
from tests.turnkeeper.archive import kit


def test_a_players_copy_holds_what_they_see_and_no_secret(gm, player, other_player):
    campaign = gm.campaign
    shown, portrait, *hidden = (
        kit.keep_picture(campaign, colour) for colour in ("red", "blue", "green", "black")
    )
    hidden.append(kit.keep_picture(campaign, "white", "maps"))
    mara, bram = make_character(player, "Mara"), make_character(other_player, "Bram")
    gone = make_character(gm, "Gone")
    Character.objects.update(gm_notes="ZZ gm notes", biography="OPEN life", portrait=portrait)
    Character.objects.filter(pk=gone.pk).update(deleted=True, biography="ZZ deleted")
    set_private_notes(bram, player, "OPEN own note")
    set_private_notes(mara, other_player, "ZZ their note")
    set_private_notes(mara, gm, "ZZ the GM's own note")
    write(gm, "ZZ lair", f"ZZ ![](picture:{hidden[0]})", audience="gm")
    write(gm, "ZZ for Otto", "ZZ", audience="chosen", readers=[other_player.public_id])
    write(gm, "For Pia", "OPEN letter", audience="chosen", readers=[player.public_id])
    secret = f":::secret\nZZ passage ![](picture:{hidden[1]})\n:::"
    write(gm, "Town", f"OPEN town [[ZZ lair]] ![](picture:{shown})\n{secret}")
    times = dict.fromkeys(("starts_at", "opens_at", "closes_at"), timezone.now())
    Night.objects.create(campaign=campaign, draft="ZZ draft", recap="OPEN recap", **times)
    with changing(gm) as change:
        change.tell("OPEN event")
        change.tell("ZZ aside", secret=True)
    Fight(gm, "ZZ prepared").add_foes("ZZ foe")
    fight = Fight(gm)
    fight.add_foes("ZZ vampire", alias="OPEN stranger")
    fight.add_foes("ZZ lurker", hidden="on")
    fight.start("ZZ vampire", "Mara", "Bram", "ZZ lurker")

    files = kit.unzipped(kit.downloaded(player, "export_copy"))
    every_byte = b"".join([*map(str.encode, files), *files.values()])
    for secret in ("ZZ ", "zz-", "Can fly", *hidden):
        assert secret.encode() not in every_byte
    for words in ("life", "own note", "letter", "town", "recap", "event", "stranger"):
        assert f"OPEN {words}".encode() in every_byte
    assert {name for name in files if "/" in name} == {
        *("journal/town.md", "journal/for-pia.md"),
        *("characters/mara.md", "characters/mara.json", "characters/bram.md"),
        *(f"pictures/{shown}.webp", f"pictures/{portrait}.webp"),
    }

    gms = b"".join(kit.unzipped(kit.downloaded(gm, "export_copy")).values())
    assert all(words in gms for words in (b"ZZ passage", b"ZZ gm notes", b"ZZ the GM's own"))
    assert not any(words in gms for words in (b"ZZ their note", b"OPEN own note"))
