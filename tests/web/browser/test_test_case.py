"""From the podium to a test case's file."""

import pytest
from playwright.sync_api import expect

from moutons.calibration.cases.reading import read_case
from moutons.scorer import parse_board
from tests.games.commands import append
from tests.tables import corrected
from tests.web.browser.hands import Finger, expect_accessible, middle, press, speaking
from tests.web.seasons import RED_2_BLUE_2, play


def open_check(page, said=str):
    page.get_by_text(said("Export this game")).click()
    press(page, said("Save as a test case"))


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_only_a_board_that_was_checked_as_it_stands_is_saved(screen, app, lay, locale):
    said, game_id = speaking(locale[:2]), play(app, lay, RED_2_BLUE_2, {"red": "Ann", "blue": "Bob"})
    phone, downloads = screen(phone=True, locale=locale, timezone_id="Europe/Paris", curtain=True), []
    phone.on("download", lambda download: downloads.append(download))
    phone.get_by_role("button", name=said("Past games"), exact=True).click()
    phone.locator(".summary").click()
    open_check(phone, said)
    save, checked = phone.get_by_role("button", name=said("Save the file")), phone.locator(".test-case .toggle")
    expect(save).to_be_disabled()
    expect_accessible(phone)

    # A tile opens for correcting, and leads back to its place.
    phone.locator(".test-case .entry").last.click()
    expect(phone.locator(".editor")).to_be_visible()
    phone.keyboard.press("Escape")
    expect(phone.locator(".test-case .entry").last).to_be_focused()

    checked.click()
    expect(save).to_be_enabled()
    append(app, game_id, corrected({(0, 4): "PVVV"}))
    expect(checked).to_have_attribute("aria-checked", "false")
    checked.click()
    finger, spot = Finger(phone), middle(save)
    with phone.expect_download():
        finger.tap(spot)
        finger.tap(spot, after=0.15)
    expect(phone.locator(".test-case .learnt")).to_be_focused()
    assert [download.suggested_filename for download in downloads] == ["moutons-2026-03-07-210000-test-case.zip"]
    assert read_case(downloads[0].path()).board == parse_board(RED_2_BLUE_2.replace("VVPV", "PVVV"))


def test_a_sample_is_no_test_case(screen, lay):
    lay(RED_2_BLUE_2)
    laptop = screen()
    open_check(laptop)
    expect(laptop.get_by_text("A test case needs a photo of a real game.")).to_be_visible()
    press(laptop, "Close")
    expect(laptop.get_by_text("Export this game")).to_be_visible()
