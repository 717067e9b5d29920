from playwright.sync_api import expect

from campaign.chronicle.changes import changing
from characters.bestiary.services import stock
from combat.services import prepare_encounter
from tests.browser.screens import assert_accessible


def test_foes_go_from_a_file_to_a_fight(screens, gm):
    stock(gm.campaign)
    with changing(gm) as change:
        prepare_encounter(change, "The Ford")
    page = screens.desktop(gm)
    page.goto(f"/c/{gm.campaign.public_id}/bestiary/")
    page.get_by_role("link", name="Import").click()
    content = b"Name;Might;Notes\nBog lurker;4;Fears salt\n"
    file = {"name": "bog.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("A file of foes").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("There is no “forma” column")).to_be_visible()
    page.get_by_label("B (Might)").select_option(label="Forma")
    expect(page.get_by_text("1 foe, ready")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Import").click()

    page.get_by_label("Search the bestiary").fill("lurk")
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_label("Edit Bog lurker").click()
    page.get_by_label("Weapon").select_option("Spear")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("article")).to_contain_text("Spear")
    assert_accessible(page)
    page.get_by_role("button", name="To a fight").click()
    page.get_by_role("button", name="Add to the fight").click()
    page.get_by_role("link", name="The Ford").click()

    page.locator("[data-key=a]").click()
    page.get_by_label("Name, and how many").fill("bog")
    expect(page.locator("[data-suggestion]")).to_have_text("Bog lurker")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Forma")).to_have_value("4")
    page.keyboard.type(" x2\n")
    page.locator("#order").get_by_text("Bog lurker 3").click()
    expect(page.get_by_text("Fears salt")).to_be_visible()
