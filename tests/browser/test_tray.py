from playwright.sync_api import expect

from tests.browser.screens import assert_accessible


def open_tray(page, campaign):
    page.goto(campaign.get_absolute_url())
    page.get_by_role("button", name="Dice tray").click()
    return page.get_by_role("region", name="Dice tray")


def test_rolling_at_the_table(screens, campaign, gm, player, other_player):
    gms = open_tray(screens.desktop(gm, color_scheme="dark"), campaign)
    pias = open_tray(screens.phone(player), campaign)
    ottos = open_tray(screens.phone(other_player), campaign)
    roll = pias.get_by_role("button", name="Roll", exact=True)

    for die in ["d6", "d6", "d8"]:
        pias.get_by_role("button", name=die, exact=True).tap()
    expect(pias.get_by_label("Dice to roll")).to_have_value("2d6 + 1d8")
    pias.get_by_label("Real faces").fill("3 5 9")
    roll.tap()
    expect(pias.get_by_role("alert")).to_have_text("A d8 can't show 9.")
    expect(pias.get_by_label("Real faces")).to_have_value("3 5 9")

    pias.get_by_label("Real faces").fill("3 5 8")
    pias.get_by_label("GM only").check()
    roll.tap()
    expect(pias.get_by_role("status")).to_contain_text("Total 16")
    expect(pias.get_by_label("Real faces")).to_be_empty()
    expect(gms).to_contain_text("Pia rolls 2d6 + 1d8 with real dice and gets 16.")

    gms.get_by_label("Dice to roll").fill("3d1k2")
    gms.get_by_label("Dice to roll").press("Enter")
    expect(gms.get_by_role("status")).to_contain_text("Read as 3d1kh2")
    expect(ottos.get_by_role("listitem")).to_have_text(["Greta rolls 3d1kh2 and gets 2."])

    pias.get_by_role("button", name="d20").tap()
    expect(pias.get_by_label("Dice to roll")).to_have_value("1d20")
    assert_accessible(pias.page)
    assert_accessible(gms.page)
