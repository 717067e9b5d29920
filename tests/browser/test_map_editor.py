from playwright.sync_api import expect

from combat.maps.geometry import centre
from combat.maps.models import SavedMap
from rulesets.core.ground.hexes import Hex
from tests.browser import board
from tests.browser.playing import OffstageFight
from tests.browser.screens import assert_accessible
from tests.characters.party import make_character
from tests.combat.conftest import ARMED
from tests.pictures import picture_file

ON_SCREEN = """(svg, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""


def point(page, column, row):
    return page.locator("#canvas[viewBox]").evaluate(ON_SCREEN, list(centre(Hex.at(column, row))))


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=2)
    page.mouse.up()


def expect_layer(page, layer, rows):
    expect(page.locator("#map-marks > *")).to_have_attribute(f"data-{layer}", rows)


def test_a_map_is_painted_by_mouse_touch_and_keyboard_and_played_on(screens, gm, player):
    make_character(player, "Ash", **ARMED)
    fight = OffstageFight(gm).start("Ash")
    desk, tablet, phone = screens.desktop(gm), screens.phone(gm), screens.phone(player)
    desk.goto(f"{gm.campaign.get_absolute_url()}fights/")
    desk.get_by_role("link", name="Maps").click()
    desk.get_by_role("button", name="New map").click()
    for label, value in {"Name": "The Crypt", "Hexes across": "7", "Hexes down": "4"}.items():
        desk.get_by_label(label).fill(value)
    desk.get_by_role("button", name="Start painting").click()

    desk.get_by_label("Room").check()
    drag(desk, (4, 0), (6, 2))
    desk.get_by_label("Fog", exact=True).check()
    desk.get_by_label("Fill").check()
    drag(desk, (5, 1), (5, 1))
    expect_layer(desk, "cells", "....### ....#.# ....### .......")
    expect_layer(desk, "fog", ".....ff ....fff .....ff .......")

    tablet.goto(desk.url)
    tablet.get_by_label("Difficult").check()
    board.swipe(tablet, [point(tablet, 0, 3), point(tablet, 3, 3)])
    expect_layer(desk, "cells", "....### ....#.# ....### ~~~~...")
    assert_accessible(tablet)

    for key in ("4", "q", "ArrowLeft", "ArrowLeft", "Space"):
        desk.locator("#canvas").press(key)
    expect_layer(desk, "cells", "....### ...c#.# ....### ~~~~...")
    expect(desk.locator("#undo")).to_contain_text("Partial cover")
    desk.keyboard.press("Control+z")
    expect_layer(tablet, "cells", "....### ....#.# ....### ~~~~...")

    desk.get_by_text("Picture", exact=True).click()
    upload = {"name": "crypt.png", "mimeType": "image/png"}
    desk.locator("#picture-file").set_input_files(upload | {"buffer": b"No picture"})
    expect(desk.locator("#picture-fold")).to_contain_text("isn’t a JPEG")
    desk.locator("#picture-file").set_input_files(upload | {"buffer": picture_file().read()})
    expect(desk.get_by_label("Drag and scale it")).to_be_checked()
    drag(desk, (3, 2), (2, 2))
    expect(desk.locator("#undo")).to_contain_text("Picture aligned")
    expect(tablet.get_by_label("From the left")).to_have_value("-1")
    assert_accessible(desk)
    desk.get_by_label("Box").check()
    expect(desk.get_by_label("Partial cover")).to_be_checked()

    for page in (desk, phone):
        page.goto(fight.url("fight"))
    desk.locator("#map-control").click()
    desk.get_by_role("button", name="The Crypt").click()
    expect(phone.locator("#patch-fog")).to_be_attached()
    desk.locator("#map-control").click()
    with phone.expect_response("**/picture/*/") as fetched:
        desk.get_by_role("button", name="Lift the fog").click()
    assert fetched.value.status < 400
    expect(phone.locator("#patch-fog")).not_to_be_attached()
    assert SavedMap.objects.get().terrain.is_fogged(Hex.at(5, 1))
