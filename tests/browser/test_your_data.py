from playwright.sync_api import expect

from tests.browser.screens import assert_accessible
from tests.characters.party import make_character


def test_a_sheet_is_exported_and_brought_back(screens, player, tmp_path):
    mara, phone = make_character(player, "Mara"), screens.phone(player)
    phone.goto(mara.get_absolute_url())
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Export").tap()
    download.value.save_as(tmp_path / "mara.json")

    phone.goto(f"{player.campaign.get_absolute_url()}characters/")
    phone.get_by_role("link", name="Import").tap()
    phone.get_by_label("The character’s file").set_input_files(tmp_path / "mara.json")
    assert_accessible(phone)
    phone.get_by_role("button", name="Import").tap()
    phone.get_by_role("button", name="Update the sheet").tap()
    expect(phone.get_by_role("button", name="Hand over")).to_be_visible()
    assert player.characters.get().name == "Mara"
