"""The short form of each guard. benchmarks/guards.py has the long form, in every game."""

import pytest

from tests.guards import formulas, leaks, markup
from tests.guards.bad_values import Trial
from tests.guards.pages import Page
from tests.guards.world import World
from tests.urls.test_every_url import ROUTES
from turnkeeper.demo import GAME


@pytest.mark.django_db(transaction=True)
def test_no_secret_reaches_a_player_the_display_or_a_calendar(guarding):
    leaks.check(World(GAME), thorough=False)


def test_painting_under_fog_changes_only_the_gms_board(guarding):
    assert leaks.changed_by_painting_under_fog(World(GAME)) == {"gm"}


def test_wrong_values_crash_nothing_and_change_nothing(guarding):
    trial = Trial(GAME, tries=2).run(["gm"])
    assert trial.faults == {}
    assert trial.tried == ROUTES.keys()
    # Or the wrong values would only be meeting some earlier refusal.
    assert len(trial.worked) > 100


def test_markup_stays_text(guarding):
    markup.check(GAME, thorough=False)


@pytest.mark.parametrize("template", ["<p>{}</p>", '<a title="{}">', "<a hx-vals='{}'>"])
def test_markup_that_is_not_escaped_would_be_noticed(template):
    assert list(Page(template.format(markup.MARKUP)).hazards())


def test_any_formula_rolls_within_its_odds_or_is_refused():
    assert len(formulas.fuzz(300)) == 4
