"""Verdicts on the photo, and corrections."""

from playwright.sync_api import expect

from moutons.scorer import parse_board
from tests.web.browser.hands import (
    expect_accessible,
    expect_total,
    in_the_bar,
    middle,
    press,
    shown_game,
    tap_side,
    type_name,
)
from tests.web.tables import FOREST, PLAIN, POND


def test_an_open_field_has_its_sheep_numbered_and_its_gaps_ringed(screen, lay, app):
    lay(PLAIN)
    phone = screen(phone=True)
    tap_side(phone, app, 1, 1, "S")
    expect(phone.get_by_role("heading", name="Black enclosure")).to_be_visible()
    expect(phone.locator(".number")).to_have_text(["1", "2", "3", "4"])
    expect(phone.locator(".gap")).to_have_count(2)
    why = "It is open at each ringed gap. It scores nothing, and black has no enclosure that counts."
    expect(phone.locator(".why")).to_have_text(why)
    expect_accessible(phone)
    phone.go_back()
    expect(phone.locator(".podium")).to_be_visible()


def test_the_wolfs_path_and_the_fish_are_shown_on_the_photo_and_the_drawing(screen, lay, app):
    lay(FOREST.format(who="wolf"))
    laptop = screen()
    tap_side(laptop, app, 0, 2, "W")
    expect(laptop.locator(".track .bite")).to_be_visible()
    press(laptop, "Drawing")
    expect(laptop.locator("image[href*=wolf]")).to_be_visible()
    expect(laptop.locator(".track .bite")).to_be_visible()
    expect_accessible(laptop)

    lay(POND.format(fish=3))
    laptop.get_by_role("button", name="2 sheep + 3 fish").click()
    expect(laptop.locator(".tag.fish")).to_have_text("+3")
    expect(laptop.get_by_text("It borders a pond, with 3 fish: they count.")).to_be_visible()


def test_the_board_zooms_by_buttons_and_by_pinching(screen, lay):
    lay(PLAIN)
    phone = screen(phone=True)

    def width():
        return float(phone.locator(".viewport").get_attribute("viewBox").split()[2])

    whole, (x, y) = width(), middle(phone.locator(".viewport"))
    press(phone, "Zoom in")
    assert width() < 0.7 * whole
    press(phone, "Show the whole table")
    assert width() == whole
    fingers = phone.context.new_cdp_session(phone)
    for kind, apart in (("touchStart", 30), ("touchMove", 50), ("touchMove", 70), ("touchMove", 90)):
        points = [{"x": x + way * apart, "y": y} for way in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert width() < 0.5 * whole


def test_a_correction_and_its_undo(screen, lay, app):
    lay(PLAIN)
    phone, laptop = screen(phone=True), screen()
    tap_side(phone, app, 0, 0, "E")
    press(phone, "Correct this tile")
    press(phone, "Bottom", within="Side")
    press(phone, "Red", within="Terrain")
    expect(phone.get_by_text("Your correction")).to_be_visible()  # the server works out the draft
    phone.reload()
    expect(phone.get_by_text("Your correction")).to_be_visible()
    expect_accessible(phone)
    press(phone, "Save")
    expect_total(laptop, "Red", 0)
    in_the_bar(laptop, "Undo").click()
    expect_total(phone, "Red", 2)


def test_quick_taps_on_a_slow_network_all_apply_before_save(screen, lay, app):
    lay(POND.format(fish=1))
    phone, held = screen(phone=True), []
    tap_side(phone, app, 0, 0, "S")
    expect(phone.locator("output")).to_have_text("1")
    phone.route("**/page/draft", lambda route: route.continue_() if held else held.append(route))
    for name in ("One fish more", "One fish more", "Blue", "Save"):
        press(phone, name)
    assert (len(held), shown_game(app).table_version) == (1, 1)
    held[0].continue_()
    expect(phone.locator(".podium")).to_be_visible()
    assert str(shown_game(app).scan.board[0, 0]) == "BRPV:fish=3"


def test_tiles_are_added_marked_and_removed(screen, lay, app):
    lay("FRVF VPVR:fish=1")
    laptop = screen()
    press(laptop, "Correct")
    tap_side(laptop, app, 0, -1, "N")
    for side in ("Top", "Bottom", "Left"):
        press(laptop, side, within="Side")
        press(laptop, "Forest", within="Terrain")
    press(laptop, "Wolf", within="Character")
    press(laptop, "Add this tile")
    expect_total(laptop, "Red", 0)
    tap_side(laptop, app, 0, 2, "E")
    press(laptop, "One fish more")
    press(laptop, "Save")
    expect(laptop.locator(".podium")).to_be_visible()
    assert shown_game(app).scan.board == parse_board("FFFF:wolf FRVF VPVR:fish=2")
    tap_side(laptop, app, 0, 0, "N")
    press(laptop, "No tile here")
    expect_total(laptop, "Red", 2)


def test_two_people_on_one_tile_are_told_of_each_other(screen, lay, app):
    lay(PLAIN)
    phone, laptop = screen(phone=True), screen()
    for page, terrain in ((phone, "Yellow"), (laptop, "Black")):
        tap_side(page, app, 0, 0, "N")
        press(page, terrain, within="Terrain")
    press(laptop, "Save")
    expect(phone.get_by_text("Someone else has just changed this tile to: black, red")).to_be_visible()
    expect(phone.get_by_role("button", name="Save")).to_have_count(0)
    press(phone, "OK")
    press(phone, "Save")
    expect(phone.locator(".podium")).to_be_visible()
    assert str(shown_game(app).scan.board[0, 0]) == "YRVV"


def test_two_people_on_one_name_are_told_of_each_other(screen, lay, app):
    lay(PLAIN, confirmed=False)
    phone, laptop = screen(phone=True), screen()
    type_name(phone, "Red", "Slow")
    type_name(laptop, "Red", "Quick")
    with phone.expect_response(lambda reply: "/games/" in reply.url and reply.json()["seating"]["confirmed"]):
        press(laptop, "Done")
    expect(laptop.locator(".leaving")).to_be_visible()
    expect(phone.get_by_label("Name of the player: Red")).to_have_value("Slow")
    phone.keyboard.press("Enter")
    expect(phone.locator(".notices")).to_contain_text("Someone else has just named this player Quick.")
    assert shown_game(app).seating.names == {"red": "Quick"}


def test_the_keyboard_alone_settles_a_dispute(screen, lay):
    lay(PLAIN)
    laptop = screen()
    laptop.get_by_role("button", name="Row 1, column 1: village, red, village, village").focus()
    for key in ("ArrowRight", "ArrowDown", "Enter"):
        laptop.keyboard.press(key)
    expect(laptop.get_by_role("heading", name="Black enclosure")).to_be_focused()
    laptop.keyboard.press("Escape")
    expect(laptop.locator(".podium")).to_be_visible()
