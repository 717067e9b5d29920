from campaign.chronicle.changes import changing
from characters.services import create_character


def make_character(runner, name="Ash", **values):
    with changing(runner) as change:
        return create_character(change, name, values, runner)
