from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.characters.party import make_character
from tests.conftest import seat


def test_first_steps_go_as_they_are_done(screens, campaign, gm):
    home = screens.desktop(gm)
    home.goto(campaign.get_absolute_url())
    expect(home.locator("#first-steps li")).to_have_count(3)
    assert_accessible(home)

    player = seat(campaign, "Pia")
    expect(home.locator("#seats")).to_contain_text("Pia")
    expect(home.locator("#first-steps li")).to_have_count(2)
    phone = screens.phone(player)
    phone.goto(campaign.get_absolute_url())
    expect(phone.get_by_role("link", name="Make your character")).to_be_visible()

    character = make_character(player)
    expect(phone.locator("#party")).to_contain_text(character.name)
    expect(phone.get_by_role("link", name="Make your character")).to_have_count(0)
    expect(home.locator("#first-steps li")).to_contain_text(["Prepare a first fight"])


def test_a_gm_can_manage_a_newcomer_without_reloading(screens, campaign, gm):
    page = screens.desktop(gm)
    page.goto(f"{campaign.get_absolute_url()}members/")
    seat(campaign, "Pia")
    page.get_by_role("button", name="Manage Pia").click()
    page.get_by_role("button", name="Make a co-GM").click()
    expect(page.locator("#toasts")).to_contain_text("Pia’s role is now Co-GM.")
