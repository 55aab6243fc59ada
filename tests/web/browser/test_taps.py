"""A tap acts on what its author saw: double taps, toasts, and two screens at once."""

import pytest
from playwright.sync_api import expect

from moutons.games.seating import Seating
from tests.games.commands import game_ids, set_seating
from tests.web.browser.hands import Finger, choose_file, middle, press, shown_game, type_name
from tests.web.tables import PLAIN, TWO_FORESTS, rows_photo


def button(page, name, within="main"):
    return page.locator(within).get_by_role("button", name=name, exact=True)


def double_tap(page, control, landed):
    """The worst case: the page has moved on when the second tap comes. Nothing may hear that one."""
    spot = middle(control)
    page.wait_for_timeout(600)  # or the first tap could itself be the tail of the press that led here
    if touching := page.viewport_size["width"] < 900:
        finger = Finger(page)
        taps = [lambda: finger.tap(spot), lambda: finger.tap(spot, after=0.25)]
    else:
        page.mouse.move(*spot)
        taps = [lambda n=n: (page.mouse.down(click_count=n), page.mouse.up(click_count=n)) for n in (1, 2)]
    taps[0]()
    expect(landed).to_be_visible()
    page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
    page.evaluate("""() => {
        window.tail = { arrived: false, heard: false };
        addEventListener("click", () => (tail.arrived = true), true);
        addEventListener("click", ({ target }) => (tail.heard ||= Boolean(target.closest("button, a, label"))));
    }""")
    taps[1]()
    if touching:  # its click comes a moment later
        page.wait_for_function("() => tail.arrived")
    assert not page.evaluate("tail.heard")


def deafen(page):
    """It hears of no other screen's change."""
    pulse = page.evaluate("fetch('/page/pulse').then((reply) => reply.json())")
    page.route("**/page/pulse", lambda route: route.fulfill(json=pulse))


def characters(app):
    return sorted(str(face) for face in shown_game(app).scan.board.values() if face.letters == "FFFF")


@pytest.mark.parametrize("phone", [True, False], ids=["touch", "mouse"])
def test_a_double_tap_answers_once_and_undoes_once(screen, lay, app, phone):
    lay(TWO_FORESTS)
    page = screen(phone=phone)
    double_tap(page, button(page, "Wolf"), page.get_by_text("Answer saved."))
    assert characters(app) == ["FFFF:?", "FFFF:wolf"]
    press(page, "Hunter")
    expect(page.locator(".question")).to_have_count(0)
    double_tap(page, button(page, "Undo"), page.get_by_text("Undone:"))
    assert characters(app) == ["FFFF:?", "FFFF:wolf"]


def test_a_double_click_on_done_or_save_stays_in_the_game(screen, lay, app):
    game_id = lay(PLAIN, confirmed=False)
    laptop = screen()
    double_tap(laptop, button(laptop, "Done"), laptop.locator(".podium"))
    press(laptop, "Correct")
    laptop.locator(".cell").first.press("Enter")
    press(laptop, "Forest", within="Terrain")
    double_tap(laptop, button(laptop, "Save"), laptop.get_by_text("Tile corrected."))
    double_tap(laptop, button(laptop, "Undo"), laptop.get_by_text("Undone:"))
    assert shown_game(app).id == game_id


def test_a_control_that_stays_is_not_slowed(screen, lay):
    lay("VRPV:fish=3 VVVR\nPVVV")
    phone = screen(phone=True)
    phone.locator(".sum").first.click()
    press(phone, "Correct this tile")
    finger, spot = Finger(phone), middle(button(phone, "One fish more"))
    for after in (None, 0.15, 0.15):
        finger.tap(spot, after)
    expect(phone.locator(".counter output")).to_have_text("6")


def test_a_double_tap_names_one_player(screen, lay, app):
    set_seating(app, lay(PLAIN), Seating(names={"red": "One", "blue": "Two"}, confirmed=True))
    lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    double_tap(phone, button(phone, "One"), phone.get_by_text("Blue was:"))
    assert shown_game(app).seating.names == {"red": "One"}


def test_deleting_takes_two_meant_taps_and_can_be_undone(screen, lay, app):
    game_id = lay(PLAIN)
    phone = screen(phone=True)
    button(phone, "Past games", "nav").tap()
    double_tap(phone, button(phone, "Delete"), button(phone, "Keep it"))
    assert game_ids(app) == [game_id]
    for undo in (button(phone, "Undo", ".notices"), button(phone, "Bring back the last deleted game")):
        phone.locator(".danger").click()
        expect(phone.get_by_text("No games yet")).to_be_visible()
        undo.click()
        expect(phone.locator(".past")).to_have_count(1)
        press(phone, "Delete")
    assert shown_game(app).id == game_id


def test_forgetting_takes_two_meant_taps_and_can_be_undone(screen, app, answered):
    phone = screen(phone=True)
    press(phone, "Teach my box")
    double_tap(phone, button(phone, "Forget all"), button(phone, "Keep them"))
    press(phone, "Forget all")
    expect(phone.locator(".entry")).to_have_count(0)
    button(phone, "Undo", ".notices").click()
    expect(phone.locator(".entry")).to_have_count(4)


def test_a_double_tap_on_the_last_tile_does_not_cancel_the_rows(screen, app):
    phone = screen(phone=True)
    press(phone, "Teach my box")
    choose_file(phone, "Take a photo", rows_photo())
    phone.locator(".entry").last.click()
    expect(phone.locator(".picks.terrains")).to_be_visible()
    double_tap(phone, button(phone, "Leave out"), button(phone, "Cancel"))
    assert len(app.rows.repository.waiting()) == 1


def test_a_toast_keeps_its_taps_and_leaves_the_menu_free(screen, lay):
    lay(PLAIN)
    phone = screen(phone=True)
    phone.locator("body").evaluate(
        "() => import('/static/js/state.js').then((s) => s.notify('Baa '.repeat(30), { alert: true }))"
    )
    toast, menu = phone.locator(".toast").bounding_box(), phone.locator(".bar").bounding_box()
    assert toast["y"] >= menu["y"] + menu["height"]
    phone.evaluate("addEventListener('click', ({ target }) => (window.onToast = Boolean(target.closest('.toast'))))")
    phone.touchscreen.tap(*middle(phone.locator(".toast p")))
    phone.wait_for_function("() => window.onToast")
    double_tap(phone, button(phone, "Close", ".notices"), phone.locator(".notices:not(:has(.toast))").locator(".."))
    expect(phone.locator("main.at-result")).to_be_visible()


@pytest.mark.parametrize("strays", [False, True], ids=["at once", "after a tap on no control"])
def test_a_tap_meant_for_a_question_that_has_just_gone_answers_no_other(screen, lay, app, strays):
    lay(TWO_FORESTS)
    one, other = screen(phone=True), screen(phone=True)
    finger, spot = Finger(other), middle(button(other, "Wolf"))
    other.evaluate("""() => new MutationObserver(() => (window.changed ??= Date.now() / 1000))
        .observe(document.querySelector(".panel"), { childList: true })""")
    button(one, "Wolf").tap()
    changed = other.wait_for_function("() => window.changed").json_value()
    if strays:
        finger.tap(middle(other.locator(".question :is(h2, h3)").first), at=changed + 0.1)
    finger.tap(spot, at=changed + 0.8)
    expect(other.get_by_text("That question has just been settled")).to_be_visible()
    assert characters(app) == ["FFFF:?", "FFFF:wolf"]
    finger.tap(middle(button(other, "Hunter")))
    expect(one.locator(".question")).to_have_count(0)
    assert characters(app) == ["FFFF:hunter", "FFFF:wolf"]


def tap_just_after(page, control, other_screens_deed, changing=None):
    """The finger is on its way when the page changes."""
    finger, spot = Finger(page), middle(control)
    (changing or control).evaluate("""(node) => new MutationObserver(() => {
        if (!node.isConnected || node.ariaPressed === "true") window.changed ??= Date.now() / 1000;
    }).observe(document.body, { childList: true, subtree: true })""")
    page.evaluate("""() => {
        addEventListener("click", () => (window.arrived = true), true);
        addEventListener("click", () => (window.heard = true));
    }""")
    other_screens_deed()
    finger.tap(spot, at=page.wait_for_function("() => window.changed").json_value() + 0.5)
    page.wait_for_function("() => window.arrived")
    assert not page.evaluate("window.heard")


def test_two_people_tap_the_same_leaver_and_then_another_or_nobody(screen, lay, app):
    lay(PLAIN, ordered=False)
    one, other = screen(phone=True), screen(phone=True)
    leaver = other.get_by_role("group", name="Order of leaving").get_by_role("button", name="Blue")
    tap_just_after(other, leaver, lambda: press(one, "Blue", within="Order of leaving"))
    expect(other.get_by_text("Someone else has just changed this.")).to_be_visible()
    other.reload()
    leavers = other.get_by_role("group", name="Order of leaving").get_by_role("button")
    press(one, "Red", within="Order of leaving")
    expect(other.locator(".badge")).to_have_count(2)
    nobody = button(other, "Nobody else stopped early")
    tap_just_after(other, nobody, lambda: press(one, "Yellow", within="Order of leaving"), leavers.nth(2))
    seating = shown_game(app).seating
    assert (seating.setup.left, seating.ordered) == (("blue", "red", "yellow", "black"), False)


def test_tapping_on_and_on_at_a_slow_answer_answers_no_other(screen, lay, app):
    lay(TWO_FORESTS)
    phone, held = screen(phone=True), []
    phone.route("**/marks", lambda route: held.append(route), times=1)
    wolf = button(phone, "Wolf")
    with phone.expect_request("**/marks"):
        wolf.click()
    wolf.click()
    tap_just_after(phone, wolf, lambda: held[0].continue_())
    assert characters(app) == ["FFFF:?", "FFFF:wolf"]


def test_a_tap_on_try_again_that_has_just_gone_reaches_nothing_beneath(screen, lay, app):
    lay(TWO_FORESTS)
    one, other = screen(phone=True), screen(phone=True)
    other.route("**/marks", lambda route: route.abort())
    press(other, "Wolf")
    other.locator(".cell").nth(1).press("Enter")  # a verdict, which no answer changes
    tap_just_after(other, button(other, "Try again", ".notices"), lambda: press(one, "Wolf"))


def test_a_screen_that_is_behind_is_refused_kindly(screen, lay, app):
    lay(TWO_FORESTS)
    one, other = screen(phone=True), screen(phone=True)
    deafen(other)
    button(one, "Wolf").tap()
    expect(one.get_by_text("Answer saved.")).to_be_visible()
    button(other, "Hunter").tap()
    expect(other.get_by_text("That question has just been settled")).to_be_visible()
    assert characters(app) == ["FFFF:?", "FFFF:wolf"]


def test_two_people_name_different_players_at_once(screen, lay, app):
    lay(PLAIN, confirmed=False)
    one, other = screen(phone=True), screen()
    deafen(other)
    for page, flock, name in ((one, "Red", "One"), (other, "Blue", "Two")):
        type_name(page, flock, name)
        page.keyboard.press("Enter")
        expect(page.locator(".pick", has_text=name)).to_have_count(1)
    assert shown_game(app).seating.names == {"red": "One", "blue": "Two"}


def test_nothing_shifts_when_a_name_loses_the_focus(screen, lay, app):
    name = "A rather long name here"
    set_seating(app, lay(PLAIN), Seating(names={"red": name}, confirmed=True))
    lay(PLAIN, confirmed=False)
    laptop = screen()
    expect(laptop.get_by_text("Red was:")).to_be_visible()
    type_name(laptop, "Red", name)
    holders = laptop.get_by_role("group", name="Moo box")
    holder = holders.get_by_role("button", name="Blue")
    laptop.mouse.move(*middle(holder))
    before = holders.bounding_box()
    laptop.mouse.down()
    expect(laptop.locator(".pick", has_text=name)).to_have_count(1)
    assert holders.bounding_box() == before
    laptop.mouse.up()
    expect(holder).to_have_attribute("aria-pressed", "true")
