"""The season and its CSV, as a club would use them."""

import csv
import io
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.web import seasons
from tests.web.browser.hands import expect_accessible, press, speaking, stall, state_of
from tests.web.seasons import RED_2_BLUE_6, RED_4_BLUE_2, rename

PAIR = {"red": "=1+1", "blue": "Zoé <b>"}


@pytest.fixture
def play(app, lay):
    return partial(seasons.play, app, lay)


def open_season(page, said=str):
    page.get_by_role("button", name=said("Past games"), exact=True).click()
    press(page, said("Season"))
    return page


def expect_rows(page, *rows):
    expect(page.locator(".results:not([inert]) tbody :is(bdi, td)")).to_have_text(
        [cell for row in rows for cell in row]
    )


def exported(page, label, separator):
    with page.expect_download() as download:
        press(page, label)
    data = download.value.path().read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize(("locale", "separator", "mark"), [("en-GB", ",", "."), ("fr-FR", ";", ",")])
def test_a_season_on_a_phone(screen, play, app, locale, separator, mark):
    said = speaking(locale[:2])
    play(RED_4_BLUE_2, PAIR, "2026-03-28T23:30:00+00:00")
    play(RED_2_BLUE_6, {"red": "=1+1", "blue": "Zoé <b>", "black": "W" * 24}, "2026-03-29T21:30:00+00:00")
    provisional = play(RED_2_BLUE_6, PAIR, "2026-03-29T22:30:00+00:00", confirmed=False)
    phone = screen(phone=True, locale=locale, timezone_id="Europe/Paris")
    phone.set_viewport_size({"width": 360, "height": 640})
    open_season(phone, said)
    rows = [["Zoé <b>", "2", "2", f"8{mark}5", "6"], ["W" * 24, "1", "0", f"6{mark}0", "0"]]
    expect_rows(phone, *rows, ["=1+1", "2", "0", f"3{mark}0", "4"])
    expect(phone.locator(".plot path.wins")).to_have_count(3)
    expect(phone.locator("svg.field .number")).to_have_count(6)
    expect(phone.locator(".uncounted .provisional")).to_have_text(said("Provisional"))
    expect_accessible(phone)

    titles, first, _, last = exported(phone, said("Standings"), separator)
    assert (titles[-1], first, last[1]) == (
        said("Best enclosure"),
        ["1", "Zoé <b>", "2", "2", f"8{mark}5", "6"],
        "'=1+1",
    )
    games = exported(phone, said("Every game"), separator)
    assert games[2] == [
        "1",
        "2026-03-29",
        "00:30:00",
        said("Final"),
        "Zoé <b>",
        said("blue").title(),
        "8",
        "1",
        "2",
        "",
        "",
        "",
    ]
    assert [games[-1][column] for column in (1, 3, 7)] == ["2026-03-30", said("Provisional"), ""]
    press(phone, said("in French" if mark == "." else "in English"))
    assert exported(phone, said("Standings"), ",;".replace(separator, ""))[1][4] == f"8{'.,'.replace(mark, '')}5"

    # The day on which the clocks go forward has 23 hours.
    phone.get_by_label(said("First day")).fill("2026-03-29")
    phone.get_by_label(said("Last day")).fill("2026-03-29")
    expect(phone.locator(".uncounted")).to_have_count(0)
    expect(phone.locator("tbody tr")).to_have_count(3)
    press(phone, said("All games"))
    phone.locator(".results:not([inert]) .uncounted .sum").tap()
    expect(phone.locator("main.game .seating")).to_be_visible()
    assert state_of(phone, "game.id") == provisional


def test_dates_are_typed_and_the_figures_follow_other_screens(screen, play, app):
    laptop = open_season(screen(locale="en-US", timezone_id="UTC"))
    expect(laptop.get_by_text("No final game yet.")).to_be_visible()
    play(RED_4_BLUE_2, PAIR, "2026-03-03T20:00:00+00:00")
    game_id = play(RED_2_BLUE_6, PAIR, "2026-05-05T20:00:00+00:00")
    expect(laptop.get_by_text("2 games counted")).to_be_visible()
    laptop.get_by_label("First day").focus()
    laptop.keyboard.type("04042026", delay=30)
    expect(laptop.get_by_text("1 game counted")).to_be_visible()
    rename(app, game_id, blue="Zoé")
    expect_rows(laptop, ["Zoé", "1", "1", "12.0", "6"], ["=1+1", "1", "0", "2.0", "2"])
    laptop.reload()
    expect(laptop.get_by_text("1 game counted")).to_be_visible()
    laptop.get_by_label("Last day").focus()
    laptop.keyboard.type("01012026")
    expect(laptop.get_by_label("Last day")).to_have_value("2026-01-01")
    expect(laptop.get_by_text("The last day comes before the first.")).to_be_visible()
    laptop.keyboard.press("Escape")
    expect(laptop.get_by_role("button", name="Zoé wins!")).to_be_visible()


def test_a_club_on_a_bad_network(screen, play):
    for number in range(7):
        play(RED_4_BLUE_2, {"red": f"Loser {number}", "blue": f"Winner {number}"})
    laptop = screen()
    laptop.route("**/page/season?*", lambda route: route.abort(), times=1)
    open_season(laptop)
    expect(laptop.locator("main").get_by_text("The computer did not answer.")).to_be_visible()
    press(laptop, "Show all 14 players")
    expect(laptop.locator("tbody tr")).to_have_count(14)
    laptop.get_by_text("Choose the players").click()
    press(laptop, "Winner 1")
    press(laptop, "Loser 3")
    expect(laptop.locator(".legend bdi")).to_have_text([*(f"Winner {n}" for n in (0, 2, 3, 4, 5)), "Loser 3"])

    stall(laptop, "**/page/season?*", times=None)
    press(laptop, "Today")
    expect(laptop.locator(".results[inert]")).to_have_count(1)


def test_a_long_name_fits_past_games(screen, play):
    play(RED_4_BLUE_2, {"red": None, "blue": "W" * 24})
    phone = screen(phone=True)
    phone.get_by_role("button", name="Past games").tap()
    expect(phone.locator(".past")).to_have_count(1)
    expect_accessible(phone)


def test_a_name_stays_text_in_a_spreadsheet(screen):
    guarded = [
        "=1+1",
        "+Ann",
        "-2",
        "@Bob",
        "\uff1d1+1",
        "\u200b=1",
        "007",
        "1/2",
        "(5)",
        "VRAI",
        "true",
        "Mars 3",
        "Déc-25",
    ]
    plain = ["Ann", "Marie 2", "Jean-Luc", "April", "🐑", 'A "b"; c, d']
    script = "(names) => import('/static/js/lib/csv.js').then((csv) => csv.csvOf([names.map(csv.asText)], 'fr'))"
    text = screen().evaluate(script, guarded + plain)
    assert list(csv.reader([text.lstrip("\ufeff")], delimiter=";")) == [[f"'{name}" for name in guarded] + plain]
