"""The game's ledger, such as Drift: where it stands, and the thresholds on either side."""

from characters.recovery.drift.ledger import reached, values
from characters.sheet.page import Page


def draw(page: Page) -> str:
    campaign = page.character.campaign
    if not campaign.rules.ledger:
        return ""
    value = values([page.character])[page.character.pk]
    thresholds = list(campaign.threshold_set.all())
    ahead = next((threshold for threshold in thresholds if threshold.value > value), None)
    return page.render("ledger", value=value, reached=reached(thresholds, value), ahead=ahead)
