"""A club's evening: three tables, their phones, and one laptop."""

import time
from functools import cache

import pytest
from playwright.sync_api import expect

from moutons.scorer import parse_board
from moutons.web.net.addresses import AS_A_PHONE, Site
from tests.games.commands import game_ids
from tests.tables import jpeg_of, laid
from tests.web.browser.hands import (
    Finger,
    choose_file,
    expect_accessible,
    menu,
    middle,
    press,
    scanned,
    speaking,
    stall,
    state_of,
    tap_side,
)
from tests.web.tables import FOREST, PLAIN, TWO_FORESTS, correct

languages = pytest.mark.parametrize("language", ["en", "fr"])


@cache
def photo(seed):
    return jpeg_of(laid(parse_board("VRVV VBKR VVVB\nVVVV KVKK VVVV"), seed=seed, size=(900, 675))[0].picture)


def game_on(page):
    return state_of(page, "game?.id")


def expect_on(page, app, game_id):
    expect(page.locator(".viewport image").first).to_have_attribute(
        "href", f"/page/photos/{app.editor.game(game_id).photo}"
    )


def start(phone, seed, _=str):
    choose_file(phone, _("Take a photo"), photo(seed))
    expect(phone.locator("main.game")).to_be_visible()
    return game_on(phone)


@languages
def test_three_tables_at_once(screen, app, language):
    _, laptop = speaking(language), screen(locale=language)
    one, two, three = phones = [screen(phone=True, locale=language) for each in range(3)]
    for seed, phone in enumerate(phones):
        choose_file(phone, _("Take a photo"), photo(seed))
    for phone in phones:
        expect(phone.locator("main.game")).to_be_visible()
    games = list(map(game_on, phones))
    assert len(set(games)) == 3
    expect(laptop.locator(".strip .chip")).to_have_count(3)
    expect_accessible(laptop)
    laptop.locator(".strip .chip", has=laptop.locator(f"[src*='{games[1]}']")).click()
    expect_on(laptop, app, games[1])

    menu(one, _("New game"))
    expect(one.locator(".table")).to_have_count(2)
    expect_accessible(one)
    sequel = start(one, 3, _)
    expect(laptop.get_by_text(_("Another game has come in."))).to_be_visible()  # someone has just used it
    expect_on(laptop, app, games[1])
    laptop.clock.set_system_time(laptop.evaluate("Date.now()") / 1000 + 600)
    expect_on(laptop, app, sequel)

    two.reload()
    expect_on(two, app, games[1])
    tab = three.context.new_page()
    tab.goto(three.url)
    expect_on(tab, app, games[2])
    menu(two, _("Tables"))
    expect(two.locator(".table")).to_have_count(3)
    expect_accessible(two)
    two.locator(".table").last.tap()
    expect_on(two, app, sequel)
    expect(two.locator(".notice")).to_have_count(0)
    expect_on(three, app, games[2])


def test_a_family_sees_no_tables_and_its_second_phone_needs_one_tap(screen, app):
    laptop, phone = screen(), screen(phone=True)
    press(laptop, "A first game")
    laptop.locator(".viewport").click()
    expect_on(laptop, app, first := start(phone, 0))
    second = screen(phone=True)
    expect(second.get_by_text("Or join the game going on")).to_be_visible()
    second.locator(".table").tap()
    expect_on(second, app, first)
    laptop.locator(".viewport").click()
    menu(phone, "New game")
    expect(phone.get_by_text("Take a photo")).to_be_visible()
    expect(phone.locator(".table")).to_have_count(0)
    expect_on(laptop, app, sequel := start(phone, 1))
    expect_on(second, app, first)
    second.get_by_role("button", name="Join it").tap()
    expect_on(second, app, sequel)
    expect(laptop.locator(".strip")).to_have_count(0)


def test_a_games_code_lets_a_new_phone_in_and_leads_it_there(screen, app, monkeypatch, phones_are_elsewhere):
    monkeypatch.setattr(Site, "phone_hosts", lambda _: [AS_A_PHONE])
    host, other, guest = (screen(phone=True) for _ in range(3))
    game_id = start(host, 0)
    start(other, 1)
    menu(host, "Tables")
    press(host, "Show the QR code")
    expect_accessible(host)
    url = scanned(host.locator(".qr"))
    guest.context.clear_cookies()
    guest.goto(url)
    expect_on(guest, app, game_id)
    assert guest.url == f"{app.site.url(AS_A_PHONE)}?game={game_id}"
    press(host, "For another table")
    expect(host.locator(".qr")).to_have_attribute("aria-label", f"QR code for {app.pairing_url(AS_A_PHONE)}")


def test_another_table_teaches_and_deletes_while_a_question_is_open(screen, lay, app, client, answered):
    game_id = lay(TWO_FORESTS)
    phone, other = screen(phone=True), screen(phone=True)
    menu(other, "New game")
    start(other, 0)
    wolf = phone.get_by_role("button", name="Wolf", exact=True)
    wolf.wait_for()
    with phone.expect_response(f"**/games/{game_id}"):
        assert (
            correct(client, answered, app.editor.game(answered).table_version, (1, 3), "FFFF:hunter").status_code == 200
        )
    wolf.tap()
    expect(phone.get_by_text("Answer saved.")).to_be_visible()

    menu(other, "Past games")
    other.locator(".past").nth(1).get_by_role("button", name="Delete").click()
    other.locator(".danger").click()
    phone.get_by_role("button", name="Bring it back").click()
    expect(phone.locator(".question")).to_be_visible()
    assert game_id in game_ids(app)


def test_a_table_whose_game_another_opens_and_deletes_is_told(screen):
    one, other = screen(phone=True), screen(phone=True)
    start(one, 0)
    other.locator(".table").tap()
    expect(other.locator("main.game")).to_be_visible()
    menu(other, "Past games")
    press(other, "Delete")
    other.locator(".danger").click()
    expect(one.get_by_text("Someone has deleted this game.")).to_be_visible()
    expect(one.locator("main.game")).to_be_visible()


@languages
def test_a_verdict_fills_the_big_screen_and_spoils_no_work_there(screen, lay, app, language):
    _ = speaking(language)
    lay(FOREST.format(who="wolf"))
    phone, laptop = screen(phone=True, locale=language), screen(locale=language)
    tap_side(laptop, app, 0, 0, "N")
    press(laptop, _("village").capitalize(), within=_("Terrain"))
    tap_side(phone, app, 0, 1, "E")
    press(phone, _("Show on the big screen"))
    big = laptop.get_by_role("dialog")
    expect(big.locator(".why")).to_have_text(phone.locator(".why").text_content())
    expect(big.locator(".track")).to_be_attached()
    assert big.locator(".why").evaluate("(node) => parseFloat(getComputedStyle(node).fontSize)") > 32
    assert big.locator("section").evaluate("(node) => node.scrollHeight <= node.clientHeight")
    expect_accessible(laptop)
    laptop.keyboard.press("Escape")
    press(phone, _("Show on the big screen"))
    expect(big).to_be_visible()
    press(phone, _("Take off the big screen"))
    expect(big).to_have_count(0)
    expect(laptop.locator(".terrains [aria-pressed=true]")).to_have_text(_("village").capitalize())
    expect(laptop.locator(".terrains [aria-pressed=true]")).to_be_focused()


def test_the_phone_is_told_when_no_big_screen_is_open(screen, lay, app):
    lay(PLAIN)
    phone = screen(phone=True)
    tap_side(phone, app, 0, 0, "E")
    press(phone, "Show on the big screen")
    expect(phone.get_by_role("alert")).to_contain_text("Moutons is not on the computer's screen")


def test_choosing_a_table_again_as_it_opens_touches_nothing_in_its_game(screen, app):
    start(screen(phone=True), 0)
    phone = screen(phone=True)
    finger, spot = Finger(phone), middle(phone.locator("main .table"))
    held = stall(phone, "**/page/shown", times=None)
    with phone.expect_request("**/page/shown"):
        finger.tap(spot, at=time.time() - 1)
    aimed = time.time()
    phone.evaluate("""() => {
        window.taps = { arrived: 0, heard: 0 };
        addEventListener("click", () => taps.arrived++, true);
        addEventListener("click", () => taps.heard++);
    }""")
    held[0].continue_()
    expect(phone.locator(".seating")).to_be_visible()
    finger.tap(spot, at=aimed)
    phone.wait_for_function("() => taps.arrived")
    assert phone.evaluate("taps.heard") == 0
