"""A place that the photo does not show, and a photo that shows two layouts."""

from urllib.parse import quote

import numpy as np
import pytest
from playwright.sync_api import expect

from moutons.scorer import score
from tests.spoilt import BOARD, DECISIVE, spoilt, with_another_layout
from tests.tables import sides_of
from tests.web.browser.hands import (
    choose_file,
    confirm_players,
    expect_accessible,
    expect_total,
    on_screen,
    press,
    shown_game,
)


@pytest.mark.parametrize("cause", ["glare", "blur"])
def test_a_lost_place_is_shown_and_answered_from_the_table(screen, app, cause):
    photo, corners = spoilt(cause, DECISIVE)
    phone = screen(phone=True)
    choose_file(phone, "Take a photo", photo)
    confirm_players(phone)
    warning = phone.locator(".warning.serious", has_text=f"{cause} hides a place")
    expect(warning.get_by_role("button", name="Retake")).to_be_visible()
    [lost] = [each for each in shown_game(app).scan.warnings if each.kind == cause and each.serious]
    expect(phone.locator(".line.flagged")).to_have_count(len(lost.cells))
    expect(phone.get_by_text("Look at this place on the real table.")).to_be_visible()
    expect_accessible(phone)

    while (game := shown_game(app)).scan.questions:
        middle = game.table.corners(game.scan.origin.of(game.scan.questions[0].cells[0])).mean(axis=0)
        faces = [BOARD[cell] for cell, quad in corners.items() if np.linalg.norm(quad.mean(axis=0) - middle) < 40]
        card = phone.locator(".question").element_handle()
        offered = phone.locator(f'.answer:has(img[src$="={quote(str(faces[0]))}"])') if faces else None
        if offered is None:
            press(phone, "No tile", within="Answers")
        elif offered.count():
            offered.click()
        else:
            press(phone, "Something else")
            for side, terrain in zip(("Top", "Right", "Bottom", "Left"), faces[0].sides, strict=True):
                press(phone, side, within="Side")
                press(phone, terrain.noun.capitalize(), within="Terrain")
            phone.locator(".dock .primary").click()
        card.wait_for_element_state("hidden")
        expect(phone.locator(".editor, [aria-busy=true]")).to_have_count(0)
    expect(phone.locator(".result.final")).to_be_visible()
    for colour, total in score(BOARD).totals.items():
        expect_total(phone, colour.capitalize(), total)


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
    expect(phone.get_by_text("the choice of a layout", exact=True)).to_be_visible()
    press(phone, "Undo")

    expect(laptop.get_by_role("heading", name="Lequel est votre partie")).to_be_visible()
    expect_accessible(laptop)
    laptop.wait_for_timeout(1200)  # the phone has just pressed Done, and a tap that soon is refused as a late one
    press(laptop, "Plateau 1")
    expect(phone.locator(".result.final")).to_be_visible()
    assert sides_of(shown_game(app).scan.board) == sides_of(BOARD)
