"""The questions that the expansion raises, several tiles at a time."""

from dataclasses import replace
from urllib.parse import quote

from playwright.sync_api import expect

from moutons.games import game as games
from moutons.scorer import parse_board, score
from moutons.scorer.board.terrain import Side, Terrain
from moutons.scorer.scoring.questions import CharacterQuestion
from moutons.vision.inference.questions import TerrainQuestion
from moutons.vision.tiles.flaws import Flaw, FlawKind
from tests.tables import sample_board
from tests.web.browser.hands import (
    add_fish,
    answer_all,
    choose_file,
    confirm_players,
    expect_accessible,
    expect_total,
    expect_totals,
    in_the_bar,
    open_questions,
    press,
    shown_game,
    stall,
    state_of,
)
from tests.web.tables import FOREST, LAKE, PLAIN, TWO_FORESTS, expansion_photo, true_face


def answer_truly(page, table, question):
    def truth(cell):
        return true_face(table, cell[:2])

    face = truth((question.row, question.col))
    if question.kind == "terrain":
        [terrain] = {truth(edge).sides[Side[edge[2]]] for edge in question.values["sides"]}
        press(page, terrain.noun.capitalize(), within="Answers")
    elif question.kind == "fish":
        while page.get_by_role("button", name="Yes, next").count():
            press(page, "Yes, next")
        press(page, "Yes")
    elif face is None:
        press(page, "No tile", within="Answers")
    elif question.kind == "character":
        name = (
            f"Yes, the {face.character.value}"
            if question.named
            else (face.character or "nobody, only water").capitalize()
        )
        page.get_by_role("group", name="Answers").get_by_role("button", name=name, exact=True).press("Enter")
    else:
        drawn = quote(str(replace(face, fish=())) if face.letters in ("FFFF", "PPPP") else face.letters)
        page.locator(f'.answer:has(img[src*="={drawn}"])').first.click()


def test_an_untaught_expansion_is_scored_in_six_screens(screen, app):
    phone = screen(phone=True)
    choose_file(phone, "Take a photo", expansion_photo())
    confirm_players(phone)
    screens = answer_all(phone, app, lambda game: answer_truly(phone, game.table, game.scan.questions[0]))
    assert [kind for kind in screens if kind != "character"] == ["fish"]
    assert len(screens) <= 5, screens
    expect(phone.get_by_role("heading", name="Yellow wins!")).to_be_visible()
    expect_totals(phone, score(sample_board("ponds")).totals)
    assert app.box.lessons()


def test_undo_brings_back_the_question_that_was_answered(screen, lay):
    lay(TWO_FORESTS)
    phone = open_questions(screen(phone=True))
    asked = state_of(phone, "asking")
    press(phone, "Hunter")
    expect(phone.get_by_text("Answer saved.")).to_be_visible()
    assert state_of(phone, "asking") not in (asked, None)
    in_the_bar(phone, "Undo").click()
    expect(phone.get_by_text("Undone:")).to_be_visible()
    assert state_of(phone, "asking") == asked


def test_undo_brings_back_its_question_though_a_poll_overtakes_its_reply(screen, lay):
    lay(TWO_FORESTS)
    laptop = open_questions(screen())
    asked = state_of(laptop, "asking")
    press(laptop, "Hunter")
    expect(laptop.get_by_text("Answer saved.")).to_be_visible()
    held = stall(laptop, "**/undo")
    with laptop.expect_request("**/undo"):
        in_the_bar(laptop, "Undo").press("Enter")
    assert state_of(laptop, "asking") != asked
    reply = held[0].fetch()
    expect(in_the_bar(laptop, "Redo")).to_be_visible()
    held[0].fulfill(response=reply)
    expect(laptop.get_by_text("Undone:")).to_be_visible()
    assert state_of(laptop, "asking") == asked


def raise_until_answered(monkeypatch, question):
    real = games.infer

    def infer(table, log, setup):
        return (
            real(table, log, setup)
            if log.done[1:]
            else replace(real(table, log, setup), questions=(question,), certain=False)
        )

    monkeypatch.setattr(games, "infer", infer)


def test_a_side_that_differs_is_left_out_and_asked_next(screen, lay, app, monkeypatch):
    sides = [(0, 0, Side.N), (0, 1, Side.N), (0, 2, Side.E)]
    raise_until_answered(monkeypatch, TerrainQuestion(sides, Terrain.POND))
    lay(PLAIN)
    phone = open_questions(screen(phone=True))
    press(phone, "Row 1, column 2: top", within="Those that look alike")
    expect_accessible(phone)
    press(phone, "Pond", within="Answers")
    expect(phone.get_by_role("heading", name="And what you left out?")).to_be_focused()
    phone.reload()
    press(phone, "Forest", within="Answers")
    expect(phone.locator(".question")).to_have_count(0)
    answers = shown_game(app).log.answers
    assert [answers[row, col].terrains[side] for row, col, side in sides] == ["P", "F", "P"]


def test_characters_that_look_alike_are_named_together(screen, lay, app, monkeypatch):
    raise_until_answered(monkeypatch, CharacterQuestion((0, 0), Terrain.FOREST, [(0, 0), (0, 1), (0, 2)]))
    lay("FFFF:? FFFF:? " + FOREST.format(who="?").strip())
    laptop = screen()
    laptop.locator(".alike").first.click()
    expect_accessible(laptop)
    press(laptop, "Hunter", within="Answers")
    press(laptop, "Wolf", within="Answers")
    expect(laptop.get_by_text("Answer saved.")).to_be_visible()
    board = shown_game(app).scan.board
    assert [str(board[0, col]) for col in range(3)] == ["FFFF:wolf", "FFFF:hunter", "FFFF:hunter"]


def test_a_pond_is_counted_on_one_screen(screen, lay, app):
    pond = "VRPV:fish={} VVVR\nPVPV:fish={}\nPVVV:fish=1"
    lay(pond.format("?", "?"))
    phone = screen(phone=True)
    add_fish(phone, 5)
    add_fish(phone, 1, row=2)
    expect(phone.get_by_role("spinbutton")).to_have_value("6")
    expect_accessible(phone)
    press(phone, "Yes")
    expect_total(phone, "Red", 8)
    assert shown_game(app).scan.board == parse_board(pond.format(5, "1/?"))


def test_a_misplaced_tile_is_set_aside_once_the_table_is_checked(screen, lay):
    lay("VRVV VVVR\nBVVV PVVV")
    phone = screen(phone=True)
    expect(phone.get_by_role("heading", name="Misread, or does it really lie so?")).to_be_visible()
    press(phone, "They really lie so")
    expect(phone.get_by_role("heading", name="Red wins!")).to_be_visible()


def test_the_notes_about_teaching_lead_somewhere(screen, lay):
    lay(FOREST.format(who="wolf"), flaws=(Flaw(FlawKind.UNFAMILIAR),), recognised=[(0, 0)])
    phone = screen(phone=True)
    press(phone, "Teach my box")
    expect(phone.get_by_role("heading", name="My box", exact=True)).to_be_focused()
    press(phone, "Close")
    press(phone, "I checked the table")
    phone.get_by_text("See this tile").click()
    expect_accessible(phone)
    press(phone, "Forest, wolf")
    press(phone, "Hunter", within="Character")
    press(phone, "Save")
    expect_total(phone, "Red", 2)


def test_an_all_water_tile_may_hold_nobody_and_some_fish(screen, lay):
    lay(LAKE.format("PPPP:?:fish=?"))
    phone = open_questions(screen(phone=True, locale="fr-FR"))
    expect(phone.get_by_role("heading", name="seulement de l\u2019eau")).to_be_visible()
    expect_accessible(phone)
    press(phone, "Personne, que de l\u2019eau")
    phone.get_by_role("spinbutton").fill("3")
    press(phone, "Oui")
    expect_total(phone, "Rouge", 5)
