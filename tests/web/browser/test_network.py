"""The network fails: stalls, lost replies, and a page that cannot load."""

import pytest
from playwright.sync_api import expect

from moutons.scorer import Setup
from moutons.web.net.addresses import AS_A_PHONE
from tests.games.commands import game_ids
from tests.web.browser.hands import (
    arrive,
    choose_file,
    confirm_players,
    expect_accessible,
    in_the_bar,
    menu,
    press,
    shown_game,
    stall,
    type_name,
)
from tests.web.tables import PLAIN, TWO_FORESTS


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def lose_reply(page, pattern):
    def relay(route):
        # Only a browser can find the phone's name for the computer.
        headers = {name: value for name, value in route.request.all_headers().items() if name not in ("host", "origin")}
        route.fetch(url=route.request.url.replace(AS_A_PHONE, "127.0.0.1"), headers=headers)
        route.abort()

    page.route(pattern, relay, times=1)


def cut_the_pulse(page):
    page.route("**/page/pulse", lambda route: route.abort())
    expect(page.get_by_text("out of reach")).to_be_visible()


def test_a_stalled_upload_is_cancelled_and_sent_again_though_its_file_has_gone(screen, app, bare_table, tmp_path):
    phone, file = screen(phone=True), tmp_path / "camera.jpg"
    file.write_bytes(bare_table)
    stall(phone, "**/page/games")
    with phone.expect_request("**/page/games"):
        phone.get_by_label("Take a photo").set_input_files(file)
    file.unlink()
    expect_accessible(phone)
    tap(phone, "Cancel")
    tap(phone, "Try again")
    expect(phone.get_by_role("heading", name="No tiles were found")).to_be_visible()
    assert len(game_ids(app)) == 1


def test_a_stalled_answer_shows_as_busy_is_cancelled_and_times_out(screen, lay, app):
    lay(TWO_FORESTS)
    phone = screen(phone=True)
    phone.clock.install()
    stall(phone, "**/marks")
    tap(phone, "Wolf")
    expect(phone.get_by_text("Waiting for the computer")).to_be_visible()
    in_the_bar(phone, "Cancel").click()
    stall(phone, "**/marks")
    with phone.expect_request("**/marks"):
        tap(phone, "Wolf")
    phone.clock.fast_forward(31_000)
    in_the_bar(phone, "Try again").click()
    expect(phone.get_by_text("Answer saved.")).to_be_visible()
    expect(phone.get_by_text("Waiting for the computer")).to_have_count(0)
    assert len(shown_game(app).log.done) == 2


def test_a_retry_after_a_lost_reply_makes_no_second_game(screen, app, bare_table):
    phone = screen(phone=True)
    cut_the_pulse(phone)
    lose_reply(phone, "**/page/games")
    choose_file(phone, "Take a photo", bare_table)
    with phone.expect_response("**/page/games") as again:
        tap(phone, "Try again")
    assert game_ids(app) == [again.value.json()["id"]]


@pytest.mark.parametrize("retry", [True, False])
def test_an_answer_whose_reply_was_lost_counts_once_and_its_error_goes(screen, lay, app, retry):
    lay(TWO_FORESTS)
    phone = screen(phone=True)
    cut_the_pulse(phone)
    lose_reply(phone, "**/marks")
    tap(phone, "Wolf")
    expect(phone.get_by_role("alert")).to_contain_text("did not answer")
    if retry:
        tap(phone, "Try again")
        expect(phone.locator(".stake")).to_have_text("Black 2 sheep at stake")
    phone.unroute("**/page/pulse")
    expect(in_the_bar(phone, "Undo")).to_be_enabled()
    expect(phone.get_by_role("alert")).to_be_empty()
    assert len(shown_game(app).log.done) == 2


@pytest.mark.parametrize("way_on", ["by a tap", "by itself"])
def test_a_typed_name_outlives_a_failure(screen, lay, app, way_on):
    lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    cut_the_pulse(phone)
    phone.route("**/seating", lambda route: route.abort(), times=1)
    type_name(phone, "Red", "Bee")
    phone.keyboard.press("Enter")
    expect(phone.locator(".alerts")).to_contain_text("did not answer")
    expect(phone.get_by_label("Name of the player: Red")).to_have_value("Bee")
    with phone.expect_response("**/seating"):
        tap(phone, "Try again") if way_on == "by a tap" else phone.unroute("**/page/pulse")
    expect(phone.locator(".alerts")).to_be_empty()
    assert shown_game(app).seating.names == {"red": "Bee"}


def test_changes_made_offline_show_at_once_and_all_arrive_in_order(screen, lay, app):
    lay(PLAIN, confirmed=False, ordered=False)
    phone = screen(phone=True)
    phone.route("**/seating", lambda route: route.abort())
    phone.locator(".seats").get_by_role("button", name="Yellow").tap()
    expect(phone.locator(".alerts")).to_contain_text("did not answer")
    press(phone, "Blue", within="Moo box")
    expect(phone.locator(".seat.yellow.absent")).to_be_visible()
    expect(phone.locator(".pick[aria-pressed=true]")).to_contain_text("Blue")
    phone.unroute_all()
    tap(phone, "Try again")
    confirm_players(phone)
    expect(phone.locator(".podium")).to_be_visible()
    assert shown_game(app).seating.setup == Setup(players=("red", "blue", "black"), box="blue")


def test_a_first_leaver_whose_tap_failed_is_still_first(screen, lay, app):
    lay(PLAIN, ordered=False)
    phone = screen(phone=True)
    phone.route("**/seating", lambda route: route.abort(), times=1)
    press(phone, "Blue", within="Order of leaving")
    expect(phone.locator(".alerts")).to_contain_text("did not answer")
    press(phone, "Red", within="Order of leaving")
    press(phone, "Nobody else stopped early")
    expect(phone.locator(".podium")).to_be_visible()
    assert shown_game(app).seating.setup.left == ("blue", "red")


def test_a_question_s_picture_comes_though_its_first_fetching_failed(screen, lay):
    phone = screen(phone=True)
    phone.route("**/close-up?*", lambda route: route.abort())
    with phone.expect_event("requestfailed"):
        lay(TWO_FORESTS)
    arrive(phone)
    with phone.expect_response("**/close-up?*") as picture:
        phone.unroute("**/close-up?*")
    assert picture.value.ok


def test_a_past_game_s_thumbnail_comes_though_its_first_fetching_failed(screen, lay):
    lay(PLAIN)
    phone = screen(phone=True)
    phone.route("**/thumbnails/*", lambda route: route.abort(), times=1)
    with phone.expect_event("requestfailed"):
        menu(phone, "Past games")
    expect(phone.locator("img[src*=thumbnails]")).not_to_have_js_property("naturalWidth", 0)


def test_a_script_error_in_a_poll_is_not_taken_for_the_network(screen, lay):
    phone = screen(phone=True)
    phone.route("**/page/games/*", lambda route: route.fulfill(json={"id": "no game"}))
    with phone.expect_event("pageerror"):
        lay(PLAIN)
    expect(phone.get_by_text("out of reach")).to_have_count(0)
    phone.close()
    screen.faults.clear()


def test_a_refusal_goes_once_another_photo_is_read(screen, lay):
    phone = screen(phone=True)
    choose_file(phone, "Take a photo", b"no photo at all")
    expect(phone.get_by_role("alert")).to_contain_text("not a photo")
    lay(PLAIN)
    expect(phone.get_by_role("alert")).to_be_empty()


@pytest.mark.parametrize("pattern", ["**/page/words", "**/lib/dom.js"])
def test_a_page_that_fails_to_load_says_so_and_recovers(screen, pattern):
    phone = screen(phone=True)
    for each in (pattern, "**/page/pulse"):
        phone.route(each, lambda route: route.abort())
    phone.reload(wait_until="commit")
    expect(phone.get_by_text("keeps trying")).to_be_visible()
    phone.unroute_all()
    expect(phone.get_by_text("Take a photo")).to_be_visible()
    expect(phone.get_by_text("keeps trying")).to_be_hidden()


def test_an_old_browser_is_told_what_to_do(screen):
    phone = screen(phone=True, locale="fr-FR")
    phone.add_init_script("delete window.structuredClone")
    phone.reload()
    expect(phone.get_by_text("Ce navigateur est trop ancien")).to_be_visible()


def test_an_unknown_address_leads_back(screen, app):
    phone = screen(phone=True)
    assert phone.goto(f"{app.site.own_url}nowhere").status == 404
    expect(phone.get_by_role("heading", name="There is nothing at this address.")).to_be_visible()
    phone.get_by_role("link", name="Back to Moutons").tap()
    press(phone, "Teach my box")
