"""The order of leaving, the same people's next game, and the list of players."""

import pytest
from playwright.sync_api import expect

from moutons.games.seating import Seating
from moutons.scorer import Setup
from moutons.scorer.rulings import Rulings
from tests.games.commands import set_seating
from tests.web.browser.hands import (
    choose_file,
    confirm_players,
    deafen,
    expect_accessible,
    expect_total,
    open_questions,
    press,
    shown_game,
    stall,
    type_name,
)
from tests.web.tables import FOREST, PLAIN, POND

NAMES = {"red": "One", "blue": "Two", "yellow": "Three", "black": "Four"}


def leaver(page, name):
    return page.get_by_role("group", name="Order of leaving").get_by_role("button", name=name)


def test_the_order_of_leaving_is_a_step_and_its_last_player_is_filled_in(screen, lay, app):
    game_id = lay(FOREST.format(who="?"), ordered=False)
    phone = screen(phone=True)
    expect(phone.locator(".leaving")).to_be_visible()
    expect(phone.locator(".question, .podium, .tag")).to_have_count(0)
    expect_accessible(phone)
    for name in ("Yellow", "Red"):
        leaver(phone, name).click()
    expect(leaver(phone, "Red")).to_be_disabled()
    press(phone, "Start again")
    for name in ("Yellow", "Black", "Red"):
        leaver(phone, name).click()
    press(open_questions(phone), "Hunter")
    expect(phone.locator(".result.final")).to_be_visible()
    assert app.editor.game(game_id).seating.setup.left == ("yellow", "black", "red", "blue")

    press(phone, "Players")
    phone.get_by_role("button", name="Yellow → Black → Red → Blue").click()
    press(phone, "Nobody stopped early")
    expect_total(phone, "Yellow", 0)
    expect(phone.locator(".result.final")).to_be_visible()


def test_a_player_who_is_added_later_can_have_stopped_first(screen, app, played):
    game_id = played({}, players=("red", "blue", "yellow"), left=("red", "blue", "yellow"))
    phone = screen(phone=True)
    press(phone, "Players")
    phone.locator(".seats").get_by_role("button", name="Black").click()
    confirm_players(phone, "Black")
    expect_total(phone, "Black", 6)
    assert app.editor.game(game_id).seating.setup.left == ("black",)


def test_the_same_four_reach_the_podium_in_eight_taps_with_the_moo_box(screen, lay, app, played):
    rulings = Rulings(shared_ties=True)
    played(NAMES, waterproof=True, rulings=rulings, left=("red",), box="blue")
    game_id = lay(POND.format(fish=3), confirmed=False, ordered=False)
    phone = screen(phone=True)
    phone.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    expect(phone.locator(".hand > b")).to_have_text(sorted(NAMES.values()))
    for name, colour in (("Three", "Red"), ("One", "Black"), ("Four", "Blue")):
        press(phone, colour, within=name)
    expect_accessible(phone)
    press(phone, "Two", within="Moo box")
    press(phone, "Done")
    for name in ("Four", "Two", "One"):
        leaver(phone, name).click()
    expect(phone.locator(".result.final")).to_be_visible()
    assert phone.evaluate("taps") == 8
    setup = Setup(left=("blue", "yellow", "black", "red"), box="yellow", waterproof=True, rulings=rulings)
    names = {"red": "Three", "blue": "Four", "yellow": "Two", "black": "One"}
    assert app.editor.game(game_id).seating == Seating(setup, names, confirmed=True, ordered=True)


@pytest.mark.parametrize(
    ("players", "taps", "now"),
    [
        (
            ("red+blue", "yellow+black"),
            [("One", "Black"), ("One", "Blue")],
            {"red+yellow": "Three", "blue+black": "One"},
        ),
        (("red", "yellow"), [("One", "Blue"), ("Three", "Blue"), ("One", "Black")], {"blue": "Three", "black": "One"}),
    ],
)
def test_two_people_say_only_which_colours_they_had(screen, lay, app, played, players, taps, now):
    played(NAMES, players=players)
    game_id = lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    for name, colour in taps:
        expect(phone.get_by_role("button", name="Done")).to_be_disabled()
        press(phone, colour, within=name)
    expect(phone.get_by_role("button", name="Done")).to_be_enabled()
    phone.reload()
    with phone.expect_response("**/seating"):
        press(phone, "Done")
    expect(phone.locator(".leaving")).to_be_visible()
    seating = app.editor.game(game_id).seating
    assert (seating.setup.players, seating.people) == (tuple(now), now)


def test_people_with_no_names_keep_their_rules(screen, played, first_game):
    played({}, waterproof=True)
    phone = screen(phone=True)
    press(phone, "New game")
    choose_file(phone, "Take a photo", first_game)
    expect(phone.locator(".seating")).to_contain_text("Waterproof wool")


def test_colours_that_another_screen_has_given_meanwhile_are_not_overwritten(screen, lay, app, played):
    played(NAMES, players=("red", "blue"))
    game_id = lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    press(phone, "Red", within="One")
    press(phone, "Blue", within="Two")
    theirs = Seating(Setup(players=("red", "blue")), {"red": "Two", "blue": "One"}, confirmed=True)
    deafen(phone)
    set_seating(app, game_id, theirs)
    press(phone, "Done")
    phone.unroute_all()
    expect(phone.get_by_text("Someone else has just changed")).to_be_visible()
    assert app.editor.game(game_id).seating == theirs


def test_two_players_cannot_share_a_name(screen, lay, app):
    lay(PLAIN, confirmed=False)
    laptop = screen()
    type_name(laptop, "Red", "Bee")
    type_name(laptop, "Blue", "bee")
    press(laptop, "Done")
    expect(laptop.locator(".notices")).to_contain_text("Two players are named bee.")
    expect(laptop.locator(".leaving")).to_have_count(0)
    assert shown_game(app).seating.names == {"red": "Bee"}


def test_a_name_that_is_corrected_does_not_come_back_from_a_phone_that_had_it(screen, lay, app, played):
    played({"red": "Oen"})
    lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    expect(phone.locator(".hand > b").first).to_have_text("Oen")
    deafen(phone)
    app.players.rename("Oen", "One", merging=False)
    for name, colour in (("Oen", "Blue"), ("Player 2", "Red"), ("Player 3", "Black")):
        press(phone, colour, within=name)
    with phone.expect_response("**/seating"):
        press(phone, "Done")
    assert shown_game(app).seating.names == {"blue": "One"}


def test_names_are_corrected_merged_and_parted_again(screen, app, played):
    for name in ("Oen", "<b>one</b>", "Two"):
        played({"red": name})
    phone = screen(phone=True)
    phone.get_by_role("button", name="Past games").click()
    press(phone, "Players")
    phone.get_by_role("button", name="Oen").click()
    expect_accessible(phone)
    phone.keyboard.press("Control+a")
    phone.keyboard.type("One")
    phone.keyboard.press("Enter")
    expect(phone.locator(".player b")).to_have_text(["<b>one</b>", "One", "Two"])
    phone.get_by_role("button", name="<b>one</b>").click()
    press(phone, "One", within="Same person as:")
    press(phone, "Merge")
    expect(phone.locator(".player")).to_have_text(["One2 games", "Two1 game"])
    phone.get_by_role("button", name="Undo").click()
    expect(phone.locator(".player small")).to_have_text(["1 game"] * 3)


def test_a_known_name_without_its_capital_is_no_conflict(screen, lay, app, played):
    played(NAMES)
    game_id = lay(PLAIN, confirmed=False)
    laptop = screen()
    press(laptop, "Other players or rules")
    held = stall(laptop, "**/seating")
    type_name(laptop, "Red", "four")
    press(laptop, "Done")
    held[0].continue_()
    press(laptop, "Nobody stopped early")
    expect(laptop.locator(".podium")).to_be_visible()
    assert app.editor.game(game_id).seating.names == {"red": "Four"}


def test_two_players_keep_their_names_and_the_moo_box_whichever_colours_they_are_given(screen, lay, app):
    game_id = lay(PLAIN, confirmed=False)
    set_seating(app, game_id, Seating(Setup(left=("blue",), box="blue"), {"red": "One", "blue": "Two"}))
    phone = screen(phone=True)
    press(phone, "Two colours each")
    for first, second in (("Red and blue", "yellow+black"), ("Red and yellow", "blue+black")):
        with phone.expect_response(lambda reply, second=second: "/seating" in reply.url and second in reply.text()):
            press(phone, first, within="The first player's colours")
        seating = app.editor.game(game_id).seating
        assert (seating.people[second], seating.setup.box, seating.setup.left) == ("Two", second, (second,))
    expect(phone.get_by_label("Name of the player: Blue and black")).to_have_value("Two")
