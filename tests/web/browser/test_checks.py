"""A dispute during play, on one phone."""

from functools import cache

import pytest
from playwright.sync_api import expect

from moutons.scorer import parse_board
from tests.games.commands import game_ids
from tests.tables import jpeg_of, laid
from tests.web.browser.hands import arrive, choose_file, expect_accessible, press, speaking, tap_within
from tests.web.tables import PLAIN

# Red is open at the top, and borders a forest.
BOARD = parse_board("""
FFFF:wolf RRFF VVVR
.         FBBF VVVB
""")


@cache
def table():
    picture, corners = laid(BOARD, size=(1000, 750))
    return jpeg_of(picture.picture), corners


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_dispute_is_settled_and_nobody_else_sees_it(screen, app, language):
    _ = speaking(language)
    phone, laptop = screen(phone=True, locale=language), screen(locale=language)
    press(phone, _("Just check"))
    phone.reload()  # as a phone may, while its camera is open
    choose_file(phone, _("Take a photo"), table()[0])
    expect(phone.get_by_role("heading", name=_("Tap the field in dispute"))).to_be_visible()
    expect(phone.locator(".tag, .podium, .seating, .question")).to_have_count(0)
    expect_accessible(phone)

    tap_within(phone, table()[1][0, 1], "N")
    expect(phone.locator(".verdict .unsure")).to_be_visible()
    expect(phone.locator(".closing")).to_have_count(0)
    expect_accessible(phone)
    press(phone, _("Make sure"))
    while phone.locator(".question:not(.about-character)").count():  # our drawings are not the box's
        with phone.expect_response(lambda reply: reply.request.method == "POST"):
            phone.locator(".answer").first.click()
        arrive(phone)
    phone.locator(".question").get_by_role("button", name=_("wolf")).click()
    expect(phone.locator(".track")).to_be_attached()
    expect(phone.locator(".closing .title")).to_have_text(_("Yes"))
    expect(phone.locator(".unsure")).to_have_count(0)
    phone.reload()
    expect(phone.locator(".closing .face")).to_have_count(1)
    expect(phone.get_by_text(_("Show on the big screen"))).to_have_count(0)
    expect_accessible(phone)

    expect(laptop.locator("main.start")).to_be_visible()
    expect(laptop.locator(".table, .notice")).to_have_count(0)
    press(phone, _("Close"))
    press(phone, _("Back to the game"))
    expect(phone.locator("main.start")).to_be_visible()
    assert (game_ids(app), app.box.lessons()) == ([], [])


def test_a_check_outlasts_a_programs_upload_and_its_next_photo_is_no_game(screen, app, lay):
    laptop = screen()
    press(laptop, "Just check")
    choose_file(laptop, "Choose a photo", table()[0])
    press(laptop, "Correct")
    game_id = lay(PLAIN)
    press(laptop, "Close")
    press(laptop, "Check again")
    with laptop.expect_response("**/page/checks"):
        choose_file(laptop, "Choose a photo", table()[0])
    press(laptop, "Back to the game")
    expect(laptop.locator(".podium")).to_be_visible()
    assert game_ids(app) == [game_id]
