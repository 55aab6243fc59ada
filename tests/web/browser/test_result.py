"""From who played to the podium, and keeping the game."""

import json
from dataclasses import replace
from datetime import datetime, timedelta

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from moutons.games import game as games
from moutons.scorer import Remark, parse_board, parse_face
from moutons.vision.inference.questions import FaceQuestion, TileQuestion
from moutons.vision.tiles.flaws import Flaw, FlawKind
from tests.games.commands import game_ids
from tests.web.browser.hands import (
    choose_file,
    confirm_players,
    expect_accessible,
    expect_total,
    in_the_bar,
    open_questions,
    press,
    shown_game,
    tap_side,
    type_name,
)
from tests.web.tables import FOREST, PLAIN, POND

MARKUP = "<img src=x>{n}$&"


def test_who_played_comes_first_and_an_absent_flock_raises_no_question(screen, lay):
    lay(FOREST.format(who="?"), confirmed=False)
    phone = screen(phone=True)
    expect(phone.get_by_role("heading", name="Who played?")).to_be_visible()
    expect(phone.locator(".question")).to_have_count(0)
    phone.locator(".seats").get_by_role("button", name="Red").click()
    confirm_players(phone)
    expect(phone.get_by_role("heading", name="Blue wins!")).to_be_visible()
    expect(phone.locator(".question")).to_have_count(0)


def test_each_sum_is_spelled_out_and_names_stay_text(screen, lay):
    lay(POND.format(fish=3), confirmed=False)
    phone = screen(phone=True)
    type_name(phone, "Red", MARKUP)
    phone.keyboard.press("Enter")
    press(phone, MARKUP, within="Moo box")
    phone.get_by_text("House rules").click()
    phone.get_by_role("switch", name="Equal totals share the win").click()
    expect(phone.locator(".rules img").first).not_to_have_js_property("naturalWidth", 0)
    expect_accessible(phone)
    press(phone, "OK")
    expect_accessible(phone)
    confirm_players(phone, "Blue", MARKUP)
    expect(phone.get_by_role("heading", name=f"{MARKUP} and Blue share the win!")).to_be_visible()
    expect(phone.locator(".sum").first).to_contain_text(
        "2 sheep + 3 fish + 3 for leaving \N{MINUS SIGN} 2 for the moo box"
    )
    expect_total(phone, MARKUP, 6)
    expect_accessible(phone)

    phone.locator(".sum").first.click()
    phone.go_back()
    expect_total(phone, MARKUP, 6)

    lay(PLAIN, confirmed=False)
    press(phone, "Other players or rules")
    press(phone, MARKUP, within="Red was:")
    expect(phone.get_by_label("Name of the player: Red")).to_have_value(MARKUP)


def test_two_players_with_two_colours_each(screen, lay):
    lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    press(phone, "Two colours each")
    confirm_players(phone)
    expect(phone.locator(".total")).to_have_text(["= 4", "= 0"])
    press(phone, "Players")
    press(phone, "Red and black", within="The first player's colours")
    confirm_players(phone)
    expect(phone.locator(".total")).to_have_text(["= 2", "= 2"])


@pytest.mark.parametrize(
    ("board", "question", "answer", "red"),
    [
        (FOREST.format(who="?"), "Wolf or hunter?", "Wolf", 0),
        ("FFFF:hunter " + FOREST.format(who="wolf").strip(), "Who was in this forest first?", "This hunter", 2),
        (POND.format(fish="?"), "Are these the fish?", "Yes", 2),
    ],
    ids=["character", "first", "fish"],
)
def test_no_points_show_until_the_question_is_answered(screen, app, lay, board, question, answer, red):
    lay(board)
    phone = open_questions(screen(phone=True))
    expect(phone.get_by_role("heading", name=question)).to_be_focused()
    expect(phone.locator(".podium, .tag, .sum")).to_have_count(0)
    picture = phone.locator(".pictures :is(img, image)").first
    assert phone.request.get(app.site.own_url + (picture.get_attribute("src") or picture.get_attribute("href"))[1:]).ok
    expect_accessible(phone)
    press(phone, answer)
    expect_total(phone, "Red", red)
    expect(phone.locator(".provisional")).to_have_count(0)


def test_a_serious_flaw_keeps_the_score_back_until_the_table_is_checked(screen, lay):
    lay(POND.format(fish=1), flaws=(Flaw(FlawKind.TOO_SMALL, ((0, 2),)),))
    phone = screen(phone=True)
    expect(phone.get_by_role("heading", name="A better photo?")).to_be_visible()
    expect_accessible(phone)
    press(phone, "I checked the table")
    expect(phone.get_by_role("heading", name="Red wins!")).to_be_visible()


def test_french_comes_from_the_browser_and_english_from_the_switch(screen, lay, app):
    phone = screen(phone=True, locale="fr-FR")
    choose_file(phone, "Choisir une photo", b"no photo at all")
    expect(phone.get_by_role("alert")).to_contain_text("pas une photo")
    phone.get_by_role("button", name="Fermer").click()
    lay(FOREST.format(who="wolf"))
    expect(phone.get_by_role("heading", name="Bleu gagne")).to_be_visible()
    tap_side(phone, app, 0, 1, "E")
    expect(phone.locator(".why")).to_contain_text("Le loup l\u2019annule.")
    expect(phone.locator(".worth")).to_have_text("0 point2 moutons")
    phone.get_by_role("button", name="English").click()
    expect(phone.locator(".worth")).to_have_text("0 points2 sheep")


def test_past_games_are_reopened_exported_and_deleted(screen, lay, app):
    older, newer = lay(POND.format(fish=3)), lay(FOREST.format(who="wolf"))
    laptop = screen()
    laptop.get_by_role("button", name="Past games").click()
    expect(laptop.locator(".past")).to_have_count(2)
    expect_accessible(laptop)
    laptop.locator(".past", has_text="Red wins!").locator(".tally").click()
    expect_total(laptop, "Red", 5)
    assert shown_game(app).id == older
    expect(laptop.locator(".notice")).to_have_count(0)

    def exported(label):
        with laptop.expect_download() as download:
            laptop.locator(".exports").get_by_text(label).click()
        return download.value.path()

    laptop.get_by_text("Export this game").click()
    assert parse_board(exported("Notation").read_text()) == parse_board(POND.format(fish=3))
    assert json.loads(exported("JSON").read_text())["totals"]["red"] == 5
    with laptop.expect_download() as download:
        press(laptop, "Save the picture")
    with Image.open(download.value.path()) as picture:
        assert picture.width == 1200

    laptop.get_by_role("button", name="Past games").click()
    laptop.locator(".past", has_text="Red wins!").get_by_role("button", name="Delete").click()
    laptop.locator(".danger").click()
    expect(laptop.locator("main li.card")).to_have_count(1)
    assert game_ids(app) == [newer]


@pytest.mark.parametrize("kind", ["face", "tile", "from-a-later-version"])
def test_a_question_about_a_face_is_answered_with_a_drawing(screen, lay, app, monkeypatch, kind):
    row = -1 if kind == "tile" else 0
    faces = [parse_face("VVVV"), parse_face("VRVV")]
    known = {"face": FaceQuestion((row, 0), faces), "tile": TileQuestion((row, 0), [*faces, None])}
    question = known.get(kind, Remark(kind, row, 0, "What is this?"))
    real = games.infer
    monkeypatch.setattr(games, "infer", lambda *game: replace(real(*game), questions=(question,), certain=False))
    lay("VRVV VVVR")
    phone = open_questions(screen(phone=True))
    if kind == "from-a-later-version":
        expect(phone.get_by_role("heading", name="What is this?")).to_be_visible()
    press(phone, "Village, red, village, village", within="Answers")
    expect(in_the_bar(phone, "Undo")).to_be_enabled()
    assert shown_game(app).scan.board == parse_board("VRVV\n" * -row + "VRVV VVVR")


def test_the_podium_says_why_the_largest_field_is_worth_nothing(screen, lay):
    lay(FOREST.format(who="wolf"))
    phone = screen(phone=True)
    phone.get_by_role("button", name="2 sheep, but the wolf gets in").tap()
    expect(phone.locator(".track")).to_be_attached()


def test_a_tie_break_opens_its_fields_and_help_is_one_tap_away(screen, lay):
    lay("VRVV VBVR VRVB VVVR VVPV")
    phone = screen(phone=True)
    expect(phone.locator(".tie-break .chip")).to_have_text(["2", "2", "2", "none"])
    expect_accessible(phone)
    phone.locator(".tie-break button.deciding").click()
    expect(phone.locator(".worth b")).to_have_text("2 points, but beaten")
    for name in ("Just check", "Rules", "Help"):
        press(phone, "Close")
        press(phone, name)
        expect(phone.get_by_role("heading", name=name, exact=True)).to_be_focused()
        expect_accessible(phone)


def test_the_picture_is_named_by_the_local_time(screen, lay, app):
    created = datetime.fromisoformat(app.editor.game(lay(POND.format(fish=3))).created)
    laptop = screen(timezone_id="Asia/Kolkata")
    with laptop.expect_download() as download:
        press(laptop, "Save the picture")
    assert download.value.suggested_filename == f"moutons-{created + timedelta(hours=5.5):%Y-%m-%d-%H%M%S}.jpg"


def test_the_picture_has_an_unbroken_outline_across_gaps_between_tiles(screen, lay, bare_table):
    def spread_out(route):
        game = route.fetch().json()
        for tile in game["scan"]["tiles"]:
            tile["corners"] = [[x + 240 * tile["col"], y] for x, y in ((99, 99), (299, 99), (299, 299), (99, 299))]
        route.fulfill(json=game)

    laptop = screen()
    laptop.route("**/page/games/*", spread_out)
    laptop.route("**/page/photos/*", lambda route: route.fulfill(body=bare_table, content_type="image/jpeg"))
    lay("VRVV VVVR VVPV")
    with laptop.expect_download() as download:
        press(laptop, "Save the picture")
    _, green, red = cv2.split(cv2.imread(str(download.value.path())).astype(np.int16))
    contours, [family] = cv2.findContours(np.uint8(red - green > 100), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = [cv2.contourArea(each) for each, (*_, parent) in zip(contours, family, strict=True) if parent >= 0]
    assert sum(area > 100**2 for area in holes) == 1  # the red sheep beside its total is smaller
