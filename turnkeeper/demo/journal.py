"""A few linked pages, with a secret passage and a hidden name."""

from campaign.chronicle.changes import changing
from campaign.journal.models import Audience, Kind, Page
from campaign.journal.services import write
from campaign.models import Member

FACTOR = """Buys salt that nobody has dug, and pays in coin that is still warm.

- **Wants** the caravan to miss the new moon.
- **Fears** still water, which shows her true age.
- **Offers** a year of memories back, for the toll ledger of [[Brinewell]]."""

TOWN = """The last sweet water before the flats. Its houses stand on stilts, against a tide that \
went out two hundred years ago.

## Worth a visit

| Where | For |
|---|---|
| The Dry Anchor | Beds, rumours and eel pie |
| The toll house | Passes, sold by [[Odile Thorne|a veiled factor]] |

:::secret
The well is a door. It opens at the new moon, from below.
:::

Nobody here will speak of [[The Drowned Bell]]."""

QUEST = """Six wagons left [[Brinewell]] and only the mules came back. The carters' guild pays \
40 silver for the wagons, and 10 for the truth.

:::secret
[[Odile Thorne]] has the carters asleep in her salt cellar.
:::"""

LETTER = """> If you are reading this, the mules knew the way. Do not drink at the ford, and \
do not answer if the reeds use your name.

Found in a saddlebag outside [[Brinewell]]."""

NOTES = "The reeds moved against the wind. Ask in [[Brinewell]] who else has seen that."


def build(gm: Member, player: Member) -> None:
    for author, title, kind, audience, tags, text in (
        (gm, "Odile Thorne", Kind.PERSON, Audience.GM, ["villain"], FACTOR),
        (gm, "Brinewell", Kind.PLACE, Audience.ALL, ["salt road", "town"], TOWN),
        (gm, "The missing caravan", Kind.QUEST, Audience.ALL, ["salt road"], QUEST),
        (gm, "A carter’s letter", Kind.HANDOUT, Audience.GM, ["clue"], LETTER),
        (player, "Things that don’t add up", Kind.NOTE, Audience.ALL, ["clue"], NOTES),
    ):
        with changing(author) as change:
            write(change, Page(), text, title=title, kind=kind, audience=audience, tags=tags)
