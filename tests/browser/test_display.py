from playwright.sync_api import expect

from campaign.live import hub
from combat.models import Encounter
from tests.browser.screens import assert_accessible
from tests.salt_road import salt_road


def test_a_gm_puts_the_fight_on_a_tv_and_takes_it_off(screens):
    fight = salt_road()
    gm = screens.desktop(fight.campaign.members.get(role="gm"))
    gm.goto(fight.get_absolute_url())
    gm.locator("[popovertarget=fight-menu]").click()
    gm.get_by_role("link", name="Table display").click()
    gm.get_by_role("button", name="Make a link").click()
    link_page, link = gm.url, gm.get_by_label("Display link", exact=True).input_value()

    tv = screens.desktop()
    tv.goto(link)
    expect(tv.locator("#order")).to_contain_text("The masked rider")
    assert_accessible(tv)
    before = tv.locator("#fight-status").text_content()
    gm.goto(fight.get_absolute_url())
    gm.locator("#next-turn").click()
    expect(tv.locator("#fight-status")).not_to_have_text(before)

    for phase, on in (("ended", False), ("running", True)):
        Encounter.objects.update(phase=phase)
        hub.announce(fight.campaign_id)
        expect(tv.get_by_text("All is quiet")).to_be_visible(visible=not on)
        expect(tv.locator("#order [aria-current]")).to_be_visible(visible=on)

    screens.expect_problem("404")
    gm.goto(link_page)
    gm.get_by_role("button", name="Revoke").click()
    expect(tv.get_by_role("heading")).to_have_text("This display is switched off")
