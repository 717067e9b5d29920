import csv
import io
from collections.abc import Iterable

from characters.bestiary.files.columns import Columns, guarded
from characters.bestiary.profile import Profile
from rulesets.core.game import Game


def as_csv(game: Game, profiles: Iterable[Profile]) -> bytes:
    columns, text = Columns(game).all, io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(guarded(column.heading) for column in columns)
    writer.writerows(
        [column.write(foe[column.field.key]) for column in columns] for foe in profiles
    )
    # Without the mark, Excel takes the file for the system's own encoding.
    return text.getvalue().encode("utf-8-sig")
