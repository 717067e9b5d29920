"""live.js, morph.js and commands.js, on the sample app's page."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from campaign.chronicle.models import Entry
from tests.browser.screens import Screens, assert_accessible
from tests.sample.steps import add_pawn, now, page_of, step
from tests.server_thread import serving_in_a_thread

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls("tests.sample.site")]

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def pawn(gm):
    return add_pawn(gm)


def expect_state(page, state):
    expect(page.locator("#live")).to_have_attribute("data-state", state, timeout=15_000)


def visit(page, path):
    page.goto(path)
    expect_state(page, "live")
    return page


def test_an_update_disturbs_nothing_that_the_user_is_doing(screens, gm, player, pawn):
    page = visit(screens.phone(player), page_of(pawn))
    name = page.get_by_label("Name")
    name.press_sequentially("Old ")
    step(gm, pawn, harm=2, name="Elm")
    expect(page.locator("#harm")).to_have_text("2")
    expect(name).to_be_focused()
    page.keyboard.type("grey ")
    expect(name).to_have_value("Old grey Ash")
    expect(name).to_have_attribute("data-seen", "Ash")

    name.blur()
    expect(page.locator("#toasts")).to_contain_text("It is now called Elm.")
    name.fill("  Oak ")
    name.blur()
    expect(name).to_have_value("Oak")
    expect(name).to_have_attribute("data-seen", "Oak")

    page.get_by_role("button", name="Strike").click()
    page.get_by_label("Where").select_option("Leg")
    page.get_by_label("Right").check()
    page.locator("#strike summary").click()
    step(gm, pawn, harm=3, name="Yew")
    expect(name).to_have_value("Yew")
    expect(page.get_by_label("Where")).to_have_value("Leg")
    expect(page.get_by_label("Right")).to_be_checked()
    expect(page.get_by_text("Nothing more.")).to_be_visible()


def test_a_second_edit_waits_for_the_first_and_is_no_rival(screens, gm, pawn):
    page = visit(screens.desktop(gm), page_of(pawn))
    held = []
    page.route("**/rename/", lambda route: held.append(route), times=1)
    for name in ("Elm", "Oak"):
        page.get_by_label("Name").fill(name)
        page.get_by_label("Name").blur()
    answer = held[0].fetch()
    expect(page.get_by_label("Name")).to_have_attribute("value", "Elm")
    held[0].fulfill(response=answer)
    expect(page.get_by_label("Name")).to_have_attribute("value", "Oak")


def test_htmx_can_swap_by_morphing(screens, gm, pawn):
    page = visit(screens.desktop(gm), page_of(pawn))
    page.get_by_label("Name").fill("Half typed")
    html = '<p>Swapped</p><div><input id="name" name="name" aria-label="Name" hx-post="x"></div>'
    page.route("**/fragment", lambda route: route.fulfill(body=html))
    page.evaluate("htmx.ajax('get', 'fragment', { target: '#sheet', swap: 'morph' })")
    expect(page.get_by_text("Swapped")).to_be_visible()
    expect(page.get_by_label("Name")).to_have_value("Half typed")


def test_a_form_keeps_its_refusal_and_input_until_it_succeeds(screens, gm, pawn):
    step(gm, pawn, harm=1)
    page = visit(screens.desktop(gm), page_of(pawn))
    page.evaluate("document.addEventListener('command:done', () => document.title = 'Done')")
    page.get_by_role("button", name="Strike").click()
    amount = page.get_by_label("Amount")
    amount.fill("many")
    amount.press("Enter")
    expect(page.locator("#strike [data-refusal]")).to_have_text("Amount: Enter a whole number.")
    step(gm, pawn, harm=2)
    expect(page.locator("#harm")).to_have_text("2")
    expect(page.locator("#strike [data-refusal]")).to_be_visible()
    expect(amount).to_have_value("many")
    amount.fill("3")
    amount.press("Enter")
    expect(page.locator("#harm")).to_have_text("5")
    expect(page.locator("#strike")).to_be_hidden()
    expect(amount).to_have_value("")
    expect(page).to_have_title("Done")


def test_undo_and_redo_buttons_follow_the_steps(screens, gm, player, pawn):
    table, phone = screens.desktop(gm), screens.phone(player)
    for page in (table, phone):
        visit(page, page_of(pawn))
    step(gm, pawn, "Ash is burned.", scope="fight", harm=4)
    # The update moves the button.
    expect(table.locator("#harm")).to_have_text("4")
    table.locator("#jab").dblclick(delay=60)
    expect(phone.locator("#harm")).to_have_text("5")
    phone.locator("#jab").click()
    phone.get_by_role("button", name="Undo Hit for 1.").click()
    expect(table.locator("#redo")).to_be_enabled()
    table.get_by_role("button", name="Undo Hit for 1.").click()
    table.get_by_role("button", name="Undo Ash is burned.").click()
    expect(phone.locator("#harm")).to_have_text("0")
    table.get_by_role("button", name="Redo Ash is burned.").click()
    expect(phone.locator("#harm")).to_have_text("4")
    expect(phone.locator("#log .undone")).to_have_count(2)


def test_a_command_whose_answer_is_lost_counts_once(screens, player, pawn):
    screens.expect_problem("ERR_FAILED|htmx:sendError")
    page = visit(screens.phone(player), page_of(pawn))

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/hit/", lose_the_answer, times=1)
    with page.expect_response("**/hit/") as resent:
        page.locator("#jab").click()
    assert resent.value.status == 204
    expect(page.locator("#jab")).not_to_have_attribute("aria-busy", "true")
    assert now(pawn).harm == 1


def test_a_page_mends_itself_after_a_restart(launch_browser, gm, player, pawn):
    with Screens(launch_browser, url="") as screens:
        screens.expect_problem("ERR_CONNECTION|htmx:sendError")
        with serving_in_a_thread() as screens.url:
            page = visit(screens.phone(player), page_of(pawn))
        expect(page.get_by_text("Offline")).to_be_visible()
        page.locator("#jab").click()
        step(gm, pawn, harm=10)
        with serving_in_a_thread(urlsplit(screens.url).port):
            expect(page.locator("#harm")).to_have_text("11", timeout=15_000)
            expect(page.get_by_text("Offline")).to_be_hidden()
            page.close()


def test_a_page_mends_itself_after_an_error_status(screens, player, pawn):
    screens.expect_problem("502")
    page = screens.phone(player)
    page.route("**/live/*", lambda route: route.fulfill(status=502), times=3)
    visit(page, page_of(pawn))


def test_hidden_tabs_give_up_their_streams(screens, gm, pawn):
    chronicle = visit(screens.desktop(gm), f"{gm.campaign.get_absolute_url()}chronicle/")
    chronicle.evaluate(SET_HIDDEN, True)
    expect_state(chronicle, "asleep")
    tabs = []
    for _ in range(3):
        tabs.append(visit(chronicle.context.new_page(), page_of(pawn)))
        tabs[-1].evaluate(SET_HIDDEN, True)
    expect_state(tabs[0], "asleep")
    step(gm, pawn, "Meanwhile.", harm=1)
    for tab in tabs[1:]:
        expect(tab.locator("#harm")).to_have_text("1")
    chronicle.evaluate(SET_HIDDEN, False)
    expect(chronicle.get_by_text("Meanwhile.")).to_be_visible()


def test_a_page_leaves_when_access_ends(screens, gm, player, other_player, pawn):
    screens.expect_problem("404")
    home = gm.campaign.get_absolute_url()
    watching, asleep = screens.phone(player), screens.phone(other_player)
    visit(watching, page_of(pawn))
    visit(asleep, home).evaluate(SET_HIDDEN, True)
    step(gm, pawn, deleted=True)
    expect(watching).to_have_url(home)
    expect_state(watching, "live")
    player.delete()
    other_player.delete()
    asleep.evaluate(SET_HIDDEN, False)
    for page in (watching, asleep):
        expect(page).to_have_url("/")


def test_the_chronicle_page_is_live_and_in_local_time(screens, gm, player, pawn):
    Entry.objects.update(created_at="2020-03-01T23:30:00Z")
    table = screens.desktop(gm, timezone_id="Asia/Tokyo", locale="en-GB")
    phone = screens.phone(player)
    for page in (table, phone):
        visit(page, f"{gm.campaign.get_absolute_url()}chronicle/")
    expect(table.locator("time")).to_have_text("2 Mar 2020, 08:30")
    step(player, pawn, "Ash trips.", harm=1)
    phone.get_by_role("button", name="Undo: Ash trips.").click()
    table.get_by_role("button", name="Redo: Ash trips.").click()
    expect(phone.locator(".entry").first).to_contain_text("Greta redid “Ash trips.”")
    assert_accessible(table)
    assert_accessible(phone)
