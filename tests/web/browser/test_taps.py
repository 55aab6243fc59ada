"""A tap acts on what its author saw, or the page says why not: double taps, quick taps, and two screens at once."""

import time
from functools import partial

import pytest
from playwright.sync_api import expect

from moutons.games.seating import Seating
from tests.games.commands import append, game_ids, set_seating
from tests.tables import corrected, marked
from tests.web.browser.hands import (
    Finger,
    arrive,
    choose_file,
    deafen,
    double_tap,
    in_the_bar,
    menu,
    middle,
    press,
    shown_game,
    stall,
    type_name,
)
from tests.web.tables import PLAIN, TWO_FORESTS, rows_photo


@pytest.fixture
def screen(screen):
    return partial(screen, curtain=True)


def button(page, name, within="main"):
    return page.locator(within).get_by_role("button", name=name, exact=True)


def characters(app):
    return sorted(str(face) for face in shown_game(app).scan.board.values() if face.letters == "FFFF")


@pytest.mark.parametrize("phone", [True, False], ids=["touch", "mouse"])
def test_a_double_tap_answers_once(screen, lay, app, phone):
    lay(TWO_FORESTS)
    page = screen(phone=phone)
    double_tap(page, button(page, "Wolf"), page.get_by_text("Answer saved."))
    assert characters(app) == ["FFFF:?", "FFFF:wolf"]
    double_tap(page, button(page, "Hunter"), page.locator(".podium"))
    expect(page.locator(".podium")).to_be_visible()


def test_each_press_of_undo_counts(screen, lay, app):
    game_id = lay(PLAIN)
    for face in ("YRVV", "KRVV", "BRVV"):
        append(app, game_id, corrected({(0, 0): face}))
    phone = screen(phone=True)
    finger, spot = Finger(phone), middle(in_the_bar(phone, "Undo"))
    for after in (None, 0.2, 0.2):
        finger.tap(spot, after)
    expect(in_the_bar(phone, "Undo")).to_be_disabled()
    assert str(shown_game(app).scan.board[0, 0]) == "VRVV"


def test_a_switch_goes_on_and_off_and_two_names_are_given_while_the_first_is_saved(screen, lay, app, played):
    played({"red": "One", "blue": "Two"})
    lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    press(phone, "Other players or rules")
    held = stall(phone, "**/seating")
    finger, wool = Finger(phone), phone.get_by_role("switch", name="Waterproof wool", exact=True)
    for spot in [middle(button(phone, name, ".offered-names")) for name in ("One", "Two")]:
        finger.tap(spot)
        finger.tap(spot, after=0.15)  # a double tap names one player
    expect(phone.get_by_label("Name of the player: Blue")).to_have_value("Two")
    press(phone, "House rules")
    finger.tap(spot := middle(wool))
    expect(wool).to_be_checked()
    finger.tap(spot, after=0.2)
    expect(wool).not_to_be_checked()
    press(phone, "OK")
    held[0].continue_()
    press(phone, "Done")
    press(phone, "Nobody stopped early")
    expect(phone.locator(".podium")).to_be_visible()
    seating = shown_game(app).seating
    assert (seating.names, seating.setup.waterproof) == ({"red": "One", "blue": "Two"}, False)


def test_two_crosses_in_a_row_close_two_screens(screen, lay):
    lay(PLAIN)
    laptop = screen()
    menu(laptop, "Past games")
    press(laptop, "Players")
    finger, spot = Finger(laptop), middle(button(laptop, "Close"))
    finger.tap(spot)
    finger.tap(spot, after=0.25)
    expect(laptop.locator(".podium")).to_be_visible()


def test_a_field_can_be_tapped_while_another_screen_changes_the_table(screen, lay, app):
    game_id = lay("VRVV VVVR FFVV")
    phone = screen(phone=True)
    finger, spot = Finger(phone), middle(phone.locator(".cell").first)
    with phone.expect_response(f"**/games/{game_id}"):
        append(app, game_id, corrected({(0, 2): "FVVV"}))
    finger.tap((spot[0] + 25, spot[1]))
    expect(phone.get_by_role("heading", name="Red enclosure")).to_be_visible()


def test_a_double_click_on_done_or_save_stays_in_the_game(screen, lay, app):
    game_id = lay(PLAIN, confirmed=False)
    laptop = screen()
    double_tap(laptop, button(laptop, "Done"), laptop.locator(".leaving"))
    double_tap(laptop, button(laptop, "Nobody stopped early"), laptop.locator(".podium"))
    press(laptop, "Correct")
    laptop.locator(".cell").first.press("Enter")
    press(laptop, "Forest", within="Terrain")
    double_tap(laptop, button(laptop, "Save"), laptop.get_by_text("Tile corrected."))
    expect(laptop.locator(".podium")).to_be_visible()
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


def test_deleting_takes_two_meant_taps_and_can_be_undone(screen, lay, app):
    game_id = lay(PLAIN)
    phone = screen(phone=True)
    button(phone, "Past games", "nav").tap()
    double_tap(phone, button(phone, "Delete"), button(phone, "Keep it"))
    assert game_ids(app) == [game_id]
    phone.locator(".danger").click()
    expect(phone.get_by_text("No games yet")).to_be_visible()
    in_the_bar(phone, "Undo").click()
    expect(phone.locator(".past")).to_have_count(1)
    assert shown_game(app).id == game_id


def test_forgetting_takes_two_meant_taps_and_can_be_undone(screen, app, answered):
    phone = screen(phone=True)
    press(phone, "Teach my box")
    double_tap(phone, button(phone, "Forget all"), button(phone, "Keep them"))
    press(phone, "Forget all")
    expect(phone.locator(".entry")).to_have_count(0)
    in_the_bar(phone, "Undo").click()
    expect(phone.locator(".entry")).to_have_count(4)


def test_a_double_tap_on_the_last_tile_does_not_cancel_the_rows(screen, app):
    phone = screen(phone=True)
    press(phone, "Teach my box")
    choose_file(phone, "Take a photo", rows_photo())
    phone.locator(".entry").last.click()
    expect(phone.locator(".picks.terrains")).to_be_visible()
    double_tap(phone, button(phone, "Leave out"), button(phone, "Cancel"))
    assert len(app.rows.repository.waiting()) == 1


def test_a_notice_covers_nothing(screen, lay):
    lay(TWO_FORESTS)
    phone = screen(phone=True)
    phone.evaluate("import('/static/js/store/notices.js').then((s) => s.notify('Baa '.repeat(30), { alert: true }))")
    notice, links = (phone.locator(each).bounding_box() for each in (".alerts .notice", ".question .links"))
    assert links["y"] + links["height"] <= notice["y"]
    in_the_bar(phone, "Close").tap()
    expect(phone.locator(".notice")).to_have_count(0)


def tap_just_after(page, control, deed, seconds=0.4):
    """The finger is on its way when the page changes. The tap is refused, and the page says so."""
    finger, spot = Finger(page), middle(control)
    page.evaluate("""() => {
        window.changed = null;
        const note = ({ target }) => target.matches(".curtain") && (window.changed ??= Date.now() / 1000);
        addEventListener("animationstart", note, true);
    }""")
    deed()
    finger.tap(spot, at=page.wait_for_function("() => window.changed").json_value() + seconds)
    expect(page.get_by_text("Too quick!")).to_be_visible()


def test_a_tap_meant_for_a_question_that_has_just_gone_answers_no_other(screen, lay, app):
    lay(TWO_FORESTS)
    one, other = screen(phone=True), screen(phone=True)
    tap_just_after(other, button(other, "Wolf"), button(one, "Wolf").tap, seconds=0.9)
    expect(other.get_by_text("That question has just been settled")).to_be_visible()
    assert characters(app) == ["FFFF:?", "FFFF:wolf"]
    press(other, "Hunter")
    expect(one.locator(".podium")).to_be_visible()
    assert characters(app) == ["FFFF:hunter", "FFFF:wolf"]


def test_two_people_tap_the_same_leaver_and_then_another_or_nobody(screen, lay, app):
    lay(PLAIN, ordered=False)
    one, other = screen(phone=True), screen(phone=True)
    tap_just_after(other, button(other, "Red"), lambda: press(one, "Blue"))
    expect(other.get_by_text("Someone else has just changed this.")).to_be_visible()
    tap_just_after(other, button(other, "Nobody else stopped early"), lambda: press(one, "Red"))
    seating = shown_game(app).seating
    assert (seating.setup.left, seating.ordered) == (("blue", "red"), False)


def test_tapping_on_and_on_at_a_slow_answer_answers_no_other(screen, lay, app):
    lay(TWO_FORESTS)
    phone = screen(phone=True)
    held = stall(phone, "**/marks")
    finger, spot = Finger(phone), middle(button(phone, "Wolf"))
    with phone.expect_request("**/marks"):
        finger.tap(spot)
    finger.tap(spot)
    expect(phone.get_by_text("Still saving…")).to_be_visible()
    aimed = time.time()
    held[0].continue_()
    expect(phone.get_by_text("Answer saved.")).to_be_visible()
    finger.tap(spot, at=aimed)
    expect(phone.get_by_text("Too quick!")).to_be_visible()
    assert characters(app) == ["FFFF:?", "FFFF:wolf"]


def test_a_held_enter_key_answers_one_question(screen, lay, app):
    lay(TWO_FORESTS)
    laptop = screen()
    button(laptop, "Wolf").focus()
    laptop.keyboard.down("Enter")
    expect(laptop.get_by_text("Answer saved.")).to_be_visible()
    arrive(laptop)
    button(laptop, "Wolf").focus()
    laptop.keyboard.down("Enter")
    laptop.keyboard.up("Enter")
    press(laptop, "Hunter")
    expect(laptop.locator(".podium")).to_be_visible()
    assert characters(app) == ["FFFF:hunter", "FFFF:wolf"]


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
        with page.expect_response("**/seating"):
            page.keyboard.press("Enter")
        expect(page.locator(".pick", has_text=name)).to_have_count(1)
    assert shown_game(app).seating.names == {"red": "One", "blue": "Two"}


def test_nothing_shifts_when_a_name_loses_the_focus(screen, lay, app):
    name = "A rather long name here"
    set_seating(app, lay(PLAIN), Seating(names={"red": name}, confirmed=True))
    lay(PLAIN, confirmed=False)
    laptop = screen()
    press(laptop, "Other players or rules")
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


def test_another_screens_change_comes_in_slowly_while_an_overtaken_answer_is_on_its_way(screen, lay, app):
    game_id = lay(TWO_FORESTS)
    phone = screen(phone=True)
    stall(phone, "**/marks")
    press(phone, "Wolf")
    phone.evaluate("window.curtains = [], addEventListener('animationstart', (e) => curtains.push(e.target.className))")
    for _ in range(2):
        asked = phone.locator(".question").element_handle()
        append(app, game_id, marked({shown_game(app).scan.questions[0].cells[0]: "FFFF:hunter"}))
        asked.wait_for_element_state("hidden")
        arrive(phone)
    assert phone.evaluate("curtains.findLast((name) => name.includes('curtain'))") == "curtain lifting slowly"
