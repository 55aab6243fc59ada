"""A place that the photo does not show, and a photo that shows two layouts."""

from urllib.parse import quote

import numpy as np
import pytest
from playwright.sync_api import expect

from moutons.scorer import Setup, score
from tests.spoilt import BOARD, DECISIVE, spoilt, with_another_layout
from tests.tables import jpeg_of, laid, sides_of, true_answer
from tests.views import BOARD as FULL
from tests.views import glared, overhead, pan, part, whole
from tests.web.browser.hands import (
    answer_all,
    choose_file,
    confirm_players,
    expect_accessible,
    expect_total,
    expect_totals,
    in_the_bar,
    on_screen,
    press,
    shown_game,
    tap_side,
)
from training.brush import shift, turn


def answer_truly(page, scan):
    question, entry = scan.questions[0], true_answer(scan, BOARD)
    if question.kind == "photo":
        press(page, "Ask me instead")
    elif question.kind == "side":
        true = [each.noun.capitalize() for each in entry.terrains.values()]
        press(page, ("Yes" if true else "No") if question.terrain else true[0], within="Answers")
    elif question.kind == "face":
        [face] = entry.faces.values()
        page.locator(f'.answer:has(img[src$="={quote(str(face))}"])').click()
    elif question.kind == "terrain":
        row, col, side = question.sides[0]
        press(page, BOARD[scan.origin.of((row, col))].sides[side].noun.capitalize(), within="Answers")
    elif len(question.cells) == 1:
        press(page, "Yes" if all(entry.present.values()) else "No", within="Answers")
    else:
        for number in np.flatnonzero(list(entry.present.values())):
            page.get_by_role("button", name=f"Place {number + 1}").first.click()
        page.locator(".question .answer").first.click()


@pytest.mark.parametrize("cause", ["glare", "blur"])
def test_a_lost_place_is_shown_and_answered_from_the_table(screen, app, cause):
    photo, _ = spoilt(cause, DECISIVE)
    phone = screen(phone=True)
    choose_file(phone, "Take a photo", photo)
    confirm_players(phone, "Red")
    expect(phone.locator(".question")).to_contain_text("Glare: stand" if cause == "glare" else "Blur: wipe")
    expect(phone.locator(".locator .marks > *")).to_have_count(len(shown_game(app).scan.questions[0].cells))
    expect(phone.get_by_role("button", name="I checked the table")).to_have_count(0)
    expect_accessible(phone)
    answer_all(phone, app, lambda game: answer_truly(phone, game.scan))
    expect(phone.locator(".result.final")).to_be_visible()
    expect_totals(phone, score(BOARD, Setup(left=("red",))).totals)


def test_the_layout_is_chosen_first_and_undo_asks_again(screen, app):
    photo, other = with_another_layout(1)
    phone, laptop = screen(phone=True), screen(locale="fr-FR")
    choose_file(phone, "Take a photo", photo)
    expect(phone.get_by_role("heading", name="Which is your game?")).to_be_visible()
    expect(phone.locator(".quad")).to_have_count(2)
    expect_accessible(phone)

    theirs = shown_game(app).table.layers[0].observation.layouts[1]
    phone.mouse.click(*on_screen(phone, np.mean(theirs.outline, axis=0)))
    confirm_players(phone)
    assert sides_of(shown_game(app).scan.board) == sides_of(other)
    in_the_bar(phone, "Undo").click()
    expect(phone.get_by_text("Undone: the choice of a layout.")).to_be_visible()

    expect(laptop.get_by_role("heading", name="Quel plateau est votre partie")).to_be_visible()
    expect_accessible(laptop)
    press(laptop, "Plateau 1")
    expect(phone.locator(".result.final")).to_be_visible()
    assert sides_of(shown_game(app).scan.board) == sides_of(BOARD)


def test_a_close_photo_settles_a_wide_patch_of_glare(screen, app):
    phone, picture = screen(phone=True), overhead()
    choose_file(phone, "Take a photo", whole(glared(glared(glared(picture, (3, 3)), (3, 4)), (4, 3.5))))
    confirm_players(phone)
    expect(phone.get_by_role("heading", name="Take a close photo of this part.")).to_be_visible()
    expect_accessible(phone)
    choose_file(phone, "Take a photo", jpeg_of(part(picture, (3.5, 3.5), (6, 6))))
    expect(phone.get_by_text("Photo added.")).to_be_visible()
    scan = shown_game(app).scan
    assert sides_of(scan.board) == sides_of(FULL)
    assert not {"photo", "place", "side"} & {question.kind for question in scan.questions}


def test_undo_asks_for_the_close_photo_again(screen):
    phone = screen(phone=True)
    choose_file(phone, "Take a photo", spoilt("glare", DECISIVE)[0])
    confirm_players(phone, "Red")
    press(phone, "Ask me instead")
    expect(phone.locator(".question:not(.about-photo)")).to_be_visible()
    in_the_bar(phone, "Undo").click()
    expect(phone.get_by_role("heading", name="Take a close photo of this part.")).to_be_visible()


@pytest.mark.parametrize(("answer", "yellow"), [("Yes", 10), ("No: not in the game", 2)])
def test_a_tile_that_was_knocked_away_takes_one_tap(screen, answer, yellow):
    phone, away = screen(phone=True), shift(5.9, 3) @ turn(0.3) @ shift(-5, -3)
    choose_file(phone, "Take a photo", jpeg_of(laid(BOARD, fill=0.55, moves={(3, 5): away})[0].picture))
    confirm_players(phone)
    expect(phone.get_by_role("heading", name="Does this loose tile belong here?")).to_be_visible()
    expect_accessible(phone)
    press(phone, answer, within="Answers")
    expect(phone.locator(".result.final")).to_be_visible()
    expect_total(phone, "Yellow", yellow)


def test_a_video_over_two_games_offers_the_choice(screen, app):
    laptop, (data, other) = screen(), pan()
    choose_file(laptop, "Choose a photo", data, "pan.mp4")
    expect(laptop.get_by_role("heading", name="Which is your game?")).to_be_visible()
    expect(laptop.get_by_text("Film from higher up.")).to_be_visible()
    press(laptop, "Layout 2")
    confirm_players(laptop)
    expect(laptop.locator(".result.final")).to_be_visible()
    assert sides_of(shown_game(app).scan.board) == sides_of(other)


def test_questions_are_only_offered_once_the_winner_is_decided(screen, lay):
    lay("FFFF:? FRVF VKVR VVKK\n. . . KVPV")
    phone = screen(phone=True)
    expect(phone.get_by_role("heading", name="Black wins!")).to_be_visible()
    press(phone, "Answer 1 more question The winner stays, but points may change.")
    press(phone, "Not now")
    phone.locator(".offer").click()
    press(phone, "Wolf", within="Answers")
    expect(phone.locator(".result.final")).to_be_visible()


def test_a_verdict_asks_what_the_result_did_not_need(screen, lay, app):
    lay("FFFF:? FRVF VVVR VRVV VVRR\n. . . . RVPV")
    phone = screen(phone=True)
    expect(phone.locator(".result.final")).to_be_visible()
    tap_side(phone, app, 0, 1, "E")
    expect(phone.locator(".verdict .unsure")).to_be_visible()
    expect_accessible(phone)
    press(phone, "Make sure")
    press(phone, "Wolf", within="Answers")
    expect(phone.locator(".verdict")).to_contain_text("wolf")
    expect(phone.locator(".verdict .unsure")).to_have_count(0)
