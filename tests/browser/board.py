"""What people do on the map. A hex is its key, such as "3,2", and a token is its name."""

import math
import re

from playwright.sync_api import expect

from rulesets.core.ground.hexes import Hex

ON_SCREEN = """([x, y]) => {
    const svg = document.getElementById("board-svg");
    const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    const free = svg.contains(document.elementFromPoint(point.x, point.y));
    return free && [point.x, point.y];
}"""


def is_touch(page):
    return page.evaluate("navigator.maxTouchPoints > 0")


def open_map(page):
    """On a phone, go to the map's tab unless the map already shows."""
    page.locator("#board[data-ready]").wait_for(state="attached")
    if not page.locator("#board-svg").is_visible():
        page.locator("[name=pane][value=ground]").check()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def token(page, name):
    title = page.locator("title", has_text=re.compile(rf"^{re.escape(name)}( ·|$)"))
    return page.locator("#board-pieces .piece", has=title)


def expect_at(name, key, *pages):
    for page in pages:
        expect(token(page, name)).to_have_attribute("data-hex", key)


def points_of(page, *keys):
    """Where hexes are on the screen, after showing the whole map if any is out of sight."""
    open_map(page)
    centres = [[math.sqrt(3) * 30 * (q + r / 2), 45 * r] for q, r in map(Hex.parse, keys)]
    if not all(page.evaluate(ON_SCREEN, centre) for centre in centres):
        page.get_by_role("button", name="Show the whole map").click()
    points = [page.evaluate(ON_SCREEN, centre) for centre in centres]
    assert all(points), f"Something covers one of {keys}."
    return points


def tap_hex(page, key):
    [point] = points_of(page, key)
    (page.touchscreen.tap if is_touch(page) else page.mouse.click)(*point)


def tap_token(page, name):
    points_of(page, token(page, name).get_attribute("data-hex"))
    (token(page, name).tap if is_touch(page) else token(page, name).click)()


def move_to(page, key, warning=""):
    """Tap a lit hex and confirm. It must carry this warning, or else none."""
    expect(page.locator("#board-lit[d^=M]")).to_be_attached()
    tap_hex(page, key)
    expect(page.locator("#board-warns")).to_have_text(re.compile(re.escape(warning) or "^$"))
    page.locator("#board-go").click()


def swipe(page, *fingers):
    """Each finger is the points that it passes through."""
    session = page.context.new_cdp_session(page)
    for step, points in enumerate(zip(*fingers, strict=True)):
        touches = [{"x": x, "y": y} for x, y in points]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def drag(page, name, key):
    _, end = points_of(page, token(page, name).get_attribute("data-hex"), key)
    # A trial waits until the token has stopped sliding.
    token(page, name).hover(trial=True)
    box = token(page, name).locator(".face").bounding_box()
    start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if is_touch(page):
        swipe(page, [start, end, end])
    else:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
