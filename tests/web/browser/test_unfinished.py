"""Nothing in progress is lost: not to a reload, a restart, or what another screen does."""

import pytest
from playwright.sync_api import expect

from moutons.games.seating import Seating
from moutons.scorer import Setup, parse_board
from tests.games.commands import game_ids, set_seating
from tests.web.browser.hands import (
    add_fish,
    choose_file,
    confirm_players,
    expect_accessible,
    expect_total,
    in_the_bar,
    menu,
    press,
    rows_on,
    shown_game,
    tap_side,
    type_name,
)
from tests.web.tables import PLAIN, POND, number_of, rows_photo

TWO_SHORES = "VRPV:fish=? VVVR\nPVVV:fish=?"


def reloaded(page):
    page.reload()
    return page


def scanned_again(page):
    """After a restart the QR code opens a new tab, which has neither the old one's history nor its session."""
    url, context = page.url.partition("?")[0], page.context
    page.close()
    page = context.new_page()
    page.goto(url)
    return page


interruptions = pytest.mark.parametrize("interrupt", [reloaded, scanned_again])


def chosen(page, name, within):
    return page.get_by_role("group", name=within, exact=True).get_by_role("button", name=name, exact=True, pressed=True)


def begin_correction(page, app):
    tap_side(page, app, 0, 0, "N")
    press(page, "Yellow", within="Terrain")
    expect(chosen(page, "Yellow", "Terrain")).to_be_visible()


@interruptions
def test_fish_counted_so_far_are_kept(screen, lay, interrupt):
    lay(TWO_SHORES)
    phone = screen(phone=True)
    add_fish(phone, 2)
    press(phone, "See it on the table")
    phone = interrupt(phone)
    add_fish(phone, 1, row=2)
    press(phone, "Yes")
    expect_total(phone, "Red", 5)


@interruptions
def test_a_half_made_correction_is_kept(screen, lay, app, interrupt):
    lay(PLAIN)
    phone = screen(phone=True)
    begin_correction(phone, app)
    phone = interrupt(phone)
    press(phone, "Save")
    expect(phone.locator(".podium")).to_be_visible()
    assert str(shown_game(app).scan.board[0, 0]) == "YRVV"
    expect(scanned_again(phone).locator(".podium")).to_be_visible()


@interruptions
def test_a_half_typed_name_is_kept(screen, lay, app, interrupt):
    lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    phone.route("**/seating", lambda route: route.abort())
    type_name(phone, "Red", "Bee")
    phone = interrupt(phone)
    phone.unroute_all()
    expect(phone.get_by_label("Name of the player: Red")).to_have_value("Bee")
    confirm_players(phone)
    expect_total(phone, "Bee", 2)


@interruptions
def test_a_retake_stays_a_retake(screen, lay, app, bare_table, interrupt):
    game_id = lay(PLAIN)
    phone = screen(phone=True)
    press(phone, "Retake")
    phone = interrupt(phone)
    choose_file(phone, "Take a photo", bare_table)
    expect(in_the_bar(phone, "Undo")).to_be_visible()
    assert game_ids(app) == [game_id]


def test_checked_rows_are_kept_and_shared(screen, lay):
    phone, laptop = screen(phone=True), screen()
    press(phone, "Teach my box")
    choose_file(phone, "Take a photo", rows_photo())
    phone.get_by_role("heading", name="tiles found").wait_for()
    plain = number_of("RRBK", rows_on(phone))
    press(laptop, "Teach my box")
    press(laptop, "Go on checking the last photo")
    phone.locator(".entry").nth(plain).click()
    phone = scanned_again(phone)
    press(phone, "Leave out")
    for page in (laptop, phone):
        expect(page.locator(".entry").nth(plain)).to_contain_text("Left out")
    lay(PLAIN)
    expect(phone.get_by_text("A game is on the other screens.")).to_be_visible()
    expect(scanned_again(phone).locator(".entry").nth(plain)).to_contain_text("Left out")


def test_a_correction_goes_on_while_a_program_sends_a_game(screen, lay, app):
    first = lay(PLAIN)
    phone, laptop = screen(phone=True), screen()
    begin_correction(phone, app)
    second = lay(POND.format(fish=3))
    expect_total(laptop, "Red", 5)
    expect(phone.get_by_text("Another game has come in.")).to_be_visible()
    expect_accessible(phone)
    press(reloaded(phone), "Save")
    expect_total(phone, "Red", 2)
    assert str(app.editor.game(first).scan.board[0, 0]) == "YRVV"
    assert app.editor.game(second).scan.board == parse_board(POND.format(fish=3))
    phone.get_by_role("button", name="See it").click()
    expect_total(phone, "Red", 5)
    expect(in_the_bar(phone, "See it")).to_have_count(0)


def test_a_count_goes_on_while_its_game_is_deleted_and_brought_back(screen, lay, app):
    game_id = lay(TWO_SHORES)
    phone = screen(phone=True)
    add_fish(phone, 2)
    app.tables.delete(game_id)
    phone.get_by_role("button", name="Bring it back").click()
    expect(phone.get_by_text("The game is back.")).to_be_visible()
    press(phone, "Yes")
    expect_total(phone, "Red", 4)


def test_a_correction_waits_while_another_screen_retakes_and_undoes(screen, lay, app, first_game):
    lay(PLAIN)
    phone, laptop = screen(phone=True), screen()
    begin_correction(phone, app)
    press(laptop, "Retake")
    choose_file(laptop, "Choose a photo", first_game)
    expect(phone.get_by_text("this tile is no longer on it")).to_be_visible()
    in_the_bar(laptop, "Undo").click()
    expect(chosen(phone, "Yellow", "Terrain")).to_be_visible()


def test_the_seating_goes_on_after_another_screens_done(screen, lay, app):
    lay(PLAIN, confirmed=False)
    phone, laptop = screen(phone=True), screen()
    press(phone, "Blue", within="Moo box")
    expect(laptop.locator(".badge")).to_have_count(1)
    with phone.expect_response(lambda reply: "/games/" in reply.url and reply.json()["seating"]["confirmed"]):
        press(laptop, "Done")
    press(phone, "Red", within="Moo box")
    press(laptop, "Nobody stopped early")
    expect_total(laptop, "Red", 0)


def test_a_verdict_is_read_to_its_end_though_another_tab_presses_new_game(screen, lay, app):
    lay(PLAIN)
    phone = screen(phone=True)
    tab = phone.context.new_page()
    tab.goto(phone.url)
    tap_side(phone, app, 1, 1, "S")
    menu(tab, "New game")
    phone.wait_for_function("() => JSON.parse(sessionStorage.place).passed")
    expect(phone.get_by_role("heading", name="Black enclosure")).to_be_visible()
    lay(POND.format(fish=3))
    expect_total(phone, "Red", 5)


def test_the_order_of_leaving_and_the_moo_box_follow_their_colours(screen, lay, app):
    game_id = lay(PLAIN, confirmed=False)
    single = {"players": ["red", "blue", "yellow", "black"], "left": ["blue", "black"], "box": "yellow"}
    set_seating(app, game_id, Seating(Setup.from_json(single)))
    phone = screen(phone=True)

    def after(control):
        with phone.expect_response("**/seating") as reply:
            control.click()
        setup = reply.value.json()["seating"]["setup"]
        return setup["left"], setup["box"]

    assert after(phone.get_by_role("button", name="Two colours each")) == (["red+blue", "yellow+black"], "yellow+black")
    pairing = phone.get_by_role("group", name="The first player's colours").get_by_role("button", name="Red and black")
    assert after(pairing) == (["blue+yellow", "red+black"], "blue+yellow")
    assert after(phone.get_by_role("button", name="One colour each")) == (["blue", "black"], "yellow")


@pytest.mark.parametrize(("form", "field"), [("Correct", "Name of the player: Red"), ("Note or penalty", "Note")])
def test_a_form_of_a_game_counted_by_hand_goes_on_while_another_game_comes_in(screen, lay, form, field):
    laptop = screen()
    menu(laptop, "Past games")
    press(laptop, "Add a game by hand")
    laptop.get_by_label("Total: Red").press_sequentially("21")
    press(laptop, "Save")
    press(laptop, form)
    laptop.get_by_label(field, exact=True).press_sequentially("Bee")
    lay(PLAIN)
    expect(laptop.get_by_text("Another game has come in.")).to_be_visible()
    press(laptop, "Save")
    expect(laptop.locator(".result")).to_contain_text("Bee")
