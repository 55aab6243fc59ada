"""An organiser's evening, a game's own address, and a damaged file, by the page alone."""

import json
import os
import threading
from datetime import datetime, timezone
from urllib.parse import parse_qs, urlsplit

import cv2
import pytest
from playwright.sync_api import expect

from moutons.games.storage.backups.kept import new_path
from moutons.games.storage.backups.recovery import Incident
from moutons.web.app import Server
from tests.tables import jpeg_of
from tests.web.browser.conftest import LAPTOP
from tests.web.browser.hands import (
    choose_file,
    confirm_players,
    expect_accessible,
    expect_total,
    menu,
    press,
    type_name,
)
from tests.web.seasons import RED_2_BLUE_6, RED_4_BLUE_2, play


@pytest.fixture
def photo(samples):
    """Red closes 8 sheep, blue 4, yellow 10 and black 4. Saved anew, it is no sample."""
    return jpeg_of(cv2.imread(str(samples / "first-game.jpg")))


def season_on(page):
    menu(page, "Past games")
    press(page, "Season")
    expect(page.get_by_text("4 games counted")).to_be_visible()
    return page.locator("tbody").inner_text().split()


@pytest.mark.usefixtures("phones_are_elsewhere")
def test_an_organisers_evening(screen, browser, photo, tmp_path):
    laptop, phones = screen(), [screen(phone=True) for _ in range(3)]
    for number, phone in enumerate(phones):
        choose_file(phone, "Take a photo", photo)
        if number:
            press(phone, "Other players or rules")
        type_name(phone, "Red", f"Red {number}")
        type_name(phone, "Yellow", f"Yellow {number}")
        confirm_players(phone)
        expect(phone.get_by_role("heading", name=f"Yellow {number} wins!")).to_be_visible()
    one, two, three = phones

    # A dispute, which changes who stopped first.
    one.locator(".regret").click()
    expect(one.locator(".number")).to_have_count(10)
    press(one, "Close")
    press(one, "Players")
    one.get_by_role("button", name="Order of leaving").click()
    press(one, "Red 0")
    press(one, "Nobody else stopped early")
    expect_total(one, "Red 0", 14)
    one.get_by_role("button", name="changes since it was final").click()
    expect(one.locator(".events li").first).to_contain_text("which is this one")
    expect(one.locator(".events")).to_contain_text("Before:Red 08")
    expect_accessible(one)

    press(two, "Note or penalty")
    press(two, "Yellow 1", within="Whose points")
    two.get_by_role("spinbutton").press("ControlOrMeta+a")
    two.keyboard.type("3")
    press(two, "Save")
    expect(two.get_by_text("Give the reason.")).to_be_visible()
    two.get_by_label("Reason").press_sequentially("<b>Peeked</b>")
    two.get_by_label("Note").press_sequentially("Semi-final")
    expect_accessible(two)
    press(two, "Save")
    expect(two.get_by_role("heading", name="Red 1 wins!")).to_be_visible()
    expect(two.locator(".adjustment")).to_have_text("\N{MINUS SIGN}3<b>Peeked</b>")
    link = urlsplit(two.get_by_role("link", name="Log in BG Stats").get_attribute("href"))
    first, second, *_ = json.loads(parse_qs(link.query)["data"][0])["players"]
    assert (first["sourcePlayerId"], first["winner"], second["score"], second["winner"]) == (
        "name:red 1",
        True,
        7,
        False,
    )

    menu(laptop, "Past games")
    press(laptop, "Add a game by hand")
    for flock, name, total in (("Red", "red 2", "21"), ("Blue", "Late", "21")):
        type_name(laptop, flock, name)
        laptop.keyboard.press("Tab")
        laptop.keyboard.type(total)
    press(laptop, "Late")
    expect_accessible(laptop)
    press(laptop, "Save")
    expect(laptop.get_by_role("heading", name="Late wins!")).to_be_visible()
    laptop.go_back()
    expect(laptop.get_by_role("heading", name="Past games")).to_be_visible()

    press(three, "Confirm the result")
    press(three, "Confirm")
    expect(three.get_by_text("Only the computer can unlock this result.")).to_be_visible()
    expect_accessible(three)
    expect(three.get_by_role("button", name="Correct")).to_have_count(0)
    menu(three, "Past games")
    press(three, "Players")
    three.get_by_role("button", name="Yellow 2").click()
    three.keyboard.type("x\n")
    expect(three.locator(".alerts")).to_contain_text("This player has a confirmed game.")

    season = season_on(laptop)
    assert "Red 2 2 0 14.5 8" in " ".join(season)
    menu(laptop, "Past games")
    press(laptop, "Backups")
    with laptop.expect_download() as download:
        press(laptop, "Back up now")
    expect_accessible(laptop)

    empty = Server(tmp_path / "empty", "127.0.0.1", range(1))
    threading.Thread(target=empty.run, daemon=True).start()
    with browser.new_context(**LAPTOP, locale="en-GB") as other:
        (page := other.new_page()).goto(empty.context.site.own_url)
        menu(page, "Past games")
        press(page, "Backups")
        choose_file(page, "Restore from a file", download.value.path().read_bytes(), "season.zip")
        press(page, "Restore")
        expect(page.get_by_text("4 games and the box were restored.")).to_be_visible()
        assert season_on(page) == season
        menu(page, "Past games")
        page.locator(".past:has(.confirmed) .summary").click()
        press(page, "Unlock")
        expect(page.get_by_role("button", name="Confirm the result")).to_be_visible()


def test_a_change_that_was_begun_before_a_confirmation_is_refused(screen, app, lay):
    game = play(app, lay, RED_4_BLUE_2, {"red": "One", "blue": "Two"}, datetime.now(timezone.utc).isoformat())
    phone = screen(phone=True)
    press(phone, "Players")
    app.editor.confirm(game, True)
    press(phone, "Two", within="Moo box")
    expect(phone.locator(".alerts")).to_contain_text("This result is confirmed.")
    expect(phone.locator(".pick[aria-pressed=true]")).to_have_count(0)


def test_back_forward_and_reload_keep_to_a_games_address(screen, app, lay):
    red, blue = (
        play(app, lay, board, {"red": "One", "blue": "Two"}, left=()) for board in (RED_4_BLUE_2, RED_2_BLUE_6)
    )
    laptop = screen(locale="de-DE")

    def expect_game(game_id, winner):
        expect(laptop.get_by_role("heading", name=f"{winner} wins!")).to_be_visible()
        expect(laptop).to_have_url(f"{app.site.own_url}?game={game_id}")

    laptop.goto(f"{app.site.own_url}?game={blue}")
    expect_game(blue, "Two")
    menu(laptop, "Past games")
    expect(laptop.locator(".past").first).to_contain_text("7. März 2026")
    laptop.locator(".summary", has_text="One wins!").click()
    expect_game(red, "One")
    laptop.go_back()
    expect(laptop.get_by_role("heading", name="Past games")).to_be_visible()
    laptop.go_back()
    expect_game(blue, "Two")
    laptop.goto(f"{app.site.own_url}?game={red}")
    expect_game(red, "One")
    menu(laptop, "New game")
    expect(laptop).to_have_url(app.site.own_url)
    laptop.go_back()
    expect_game(red, "One")
    laptop.reload()
    expect_game(red, "One")


def test_an_old_photo_offers_its_date_and_the_trash_outlives_a_reload(screen, app, photo, tmp_path):
    (file := tmp_path / "old.jpg").write_bytes(photo)
    os.utime(file, (1_750_000_000,) * 2)
    laptop = screen(timezone_id="UTC")
    laptop.locator("input[type=file]").set_input_files(file)
    confirm_players(laptop)
    laptop.get_by_role("button", name="Date it as its photo").click()
    menu(laptop, "Past games")
    expect(laptop.locator(".past")).to_contain_text("15 June 2025")
    for way in ("Bring it back", "Delete for good"):
        press(laptop, "Delete")
        laptop.locator(".danger").click()
        expect(laptop.get_by_text("No games yet")).to_be_visible()
        laptop.reload()
        press(laptop, "Trash")
        expect_accessible(laptop)
        press(laptop, way)
        if way == "Bring it back":
            expect(laptop.get_by_text("The trash is empty.")).to_be_visible()
            press(laptop, "Close")
    laptop.locator(".danger").click()
    expect(laptop.get_by_text("Deleted for good.")).to_be_visible()
    assert app.database.read("SELECT 1 FROM photos") == []


def test_the_page_offers_the_last_good_state(screen, app, lay, monkeypatch):
    lay(RED_4_BLUE_2)
    app.backups.make().rename(new_path(app.backups.folder, "last-good"))
    app.database.write("DELETE FROM games")
    monkeypatch.setattr(app.backups, "incident", Incident())
    laptop = screen()
    laptop.get_by_role("button", name="See why").click()
    laptop.get_by_role("button", name="Bring back what is missing").click()
    expect(laptop.get_by_text("1 game came back.")).to_be_visible()
    expect(laptop.locator(".warning")).to_have_count(0)
