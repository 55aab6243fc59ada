"""A club's evening from the first photo to the season, by the page alone."""

import cv2
import pytest
from playwright.sync_api import expect

from tests.games.commands import game_ids
from tests.tables import jpeg_of
from tests.web.browser.hands import choose_file, expect_total, press, speaking

COLOURS = ("red", "blue", "yellow", "black")  # which close 8, 4, 10 and 4 sheep
NAMES = ("One", "=1+1", "Trois", "Four")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_two_games_at_one_table_beside_another(screen, app, samples, language):
    _, laptop = speaking(language), screen(locale=language)
    ours, theirs = (screen(phone=True, locale=language) for each in range(2))
    photo = jpeg_of(cv2.imread(str(samples / "first-game.jpg")))  # saved anew, it is no sample

    def leave_in_order(*names):
        for count, name in enumerate(names):
            expect(ours.locator(".badge")).to_have_count(count)
            press(ours, name, within=_("Order of leaving"))
        expect(ours.locator(".result.final")).to_be_visible()

    press(ours, _("Just check"))
    choose_file(ours, _("Take a photo"), photo)
    press(ours, _("Back to the game"))
    assert game_ids(app) == []

    choose_file(ours, _("Take a photo"), photo)
    for colour, name in zip(COLOURS, NAMES, strict=True):
        ours.locator(f".seat.{colour} input").click()
        ours.keyboard.type(name)
    press(ours, _("Done"))
    leave_in_order("One", "Four", "Trois")
    expect_total(laptop, "One", 14)

    choose_file(theirs, _("Take a photo"), photo)
    press(theirs, _("Other players or rules"))
    theirs.locator(".seat.red input").click()
    theirs.keyboard.type("Five")
    press(theirs, _("Done"))
    expect(theirs.locator(".leaving")).to_be_visible()  # and they never say

    ours.locator(".regret").click()
    press(ours, _("Show on the big screen"))
    expect(laptop.locator(".big-verdict .number")).to_have_count(10)
    press(ours, _("Take off the big screen"))

    ours.locator("nav").get_by_role("button", name=_("New game")).click()
    choose_file(ours, _("Take a photo"), photo)
    for name, colour in (("Trois", "red"), ("One", "blue"), ("=1+1", "yellow")):
        press(ours, _(colour).capitalize(), within=name)
    press(ours, _("Done"))
    leave_in_order("=1+1", "Trois", "Four")
    expect_total(ours, "=1+1", 16)
    expect(theirs.locator(".leaving")).to_contain_text("Five")
    with ours.expect_download():
        press(ours, _("Save the picture"))

    laptop.get_by_role("button", name=_("Past games")).click()
    press(laptop, _("Season"))
    expect(laptop.locator("tbody bdi")).to_have_text(["=1+1", "One", "Trois", "Four"])
    expect(laptop.locator("tbody td b")).to_have_text(["1", "1", "0", "0"])
    expect(laptop.locator(".uncounted")).to_contain_text("Five")
    expect(laptop.locator(".record")).to_contain_text("Trois")
