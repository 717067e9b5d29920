from playwright.sync_api import expect

from campaign.models import Invitation
from campaign.services import join
from tests.browser.screens import assert_accessible
from tests.characters.party import make_character


def saved(page, link, path):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    download.value.save_as(path)
    return path


def test_a_campaign_moves_and_its_player_takes_their_place(screens, gm, player, stranger, tmp_path):
    mara = make_character(player, "Mara")
    desk, new_desk, phone = screens.desktop(gm), screens.desktop(stranger), screens.phone(player)
    desk.goto(gm.campaign.get_absolute_url())
    desk.get_by_role("button", name="More").click()
    desk.get_by_role("link", name="Your data").click()
    archive = saved(desk, "Export the campaign", tmp_path / "campaign.zip")
    assert_accessible(desk)
    phone.goto(mara.get_absolute_url())
    sheet = saved(phone, "Export", tmp_path / "mara.json")

    new_desk.goto("/")
    new_desk.get_by_role("link", name="Import a campaign").click()
    for file in (sheet, archive):
        new_desk.get_by_label("The campaign’s ZIP").set_input_files(file)
        new_desk.get_by_role("button", name="Import").click()
        if file is sheet:
            expect(new_desk.get_by_role("alert")).to_contain_text("That is one character.")
    expect(new_desk.get_by_role("region", name="Pia’s place")).to_contain_text("Mara")
    assert_accessible(new_desk)
    pia = join(Invitation.objects.get(), player.user)
    new_desk.reload()
    new_desk.get_by_role("button", name="Give the place").click()
    expect(new_desk.get_by_text("Everyone has their place")).to_be_visible()

    phone.goto(f"{pia.campaign.get_absolute_url()}characters/")
    phone.get_by_role("link", name="Import").tap()
    phone.get_by_label("The character’s file").set_input_files(sheet)
    phone.get_by_role("button", name="Import").tap()
    phone.get_by_role("button", name="Update the sheet").tap()
    expect(phone.get_by_role("button", name="Hand over")).to_be_visible()
    assert pia.characters.get().name == "Mara"
