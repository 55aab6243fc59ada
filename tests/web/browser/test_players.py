"""The order of leaving, the same people's next game, and the list of players."""

import pytest
from playwright.sync_api import expect

from moutons.games.seating import Seating
from moutons.scorer import Setup
from moutons.scorer.rulings import Rulings
from tests.games.commands import set_seating
from tests.web.browser.hands import expect_accessible, expect_total, press, type_name
from tests.web.tables import FOREST, PLAIN, POND

NAMES = {"red": "One", "blue": "Two", "yellow": "Three", "black": "Four"}


def leaver(page, name):
    return page.get_by_role("group", name="Order of leaving").get_by_role("button", name=name)


def test_the_order_of_leaving_is_a_step_and_its_last_player_is_filled_in(screen, lay, app):
    game_id = lay(FOREST.format(who="?"), ordered=False)
    phone = screen(phone=True)
    expect(phone.locator(".result .provisional")).to_be_visible()
    expect(phone.locator(".question")).to_have_count(0)
    expect_accessible(phone)
    for name, badges in (("Yellow", 1), ("Red", 2), ("Red", 1), ("Black", 2), ("Red", 4)):
        leaver(phone, name).click()
        expect(phone.locator(".badge")).to_have_count(badges)
        phone.wait_for_timeout(500)  # or it would be a double tap
    leaver(phone, "Blue").click()  # by someone who had meant to tap all four
    expect(leaver(phone, "Blue")).to_contain_text("4th")
    press(phone, "Done")
    press(phone, "Hunter")
    expect(phone.locator(".result.final")).to_be_visible()
    assert app.editor.game(game_id).seating.setup.left == ("yellow", "black", "red", "blue")

    press(phone, "Players")
    expect(phone.locator(".order-given")).to_contain_text("Yellow → Black → Red → Blue")
    press(phone, "Change")
    press(phone, "Start again")
    expect(phone.locator(".result .provisional")).to_be_visible()
    press(phone, "Nobody stopped early")
    expect_total(phone, "Yellow", 0)
    expect(phone.locator(".result.final")).to_be_visible()


def test_the_same_four_reach_the_podium_in_ten_taps_with_the_moo_box(screen, lay, app, played):
    rulings = Rulings(shared_ties=True)
    played(NAMES, waterproof=True, rulings=rulings, left=("red",), box="blue")
    game_id = lay(POND.format(fish=3), confirmed=False)
    phone = screen(phone=True)
    phone.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    phone.get_by_role("button", name="Same players").click()
    for name, colour in (("Three", "Red"), ("One", "Black"), ("Four", "Blue")):
        press(phone, colour, within=name)
    expect_accessible(phone)
    press(phone, "Two", within="Moo box")
    press(phone, "Done")
    for name in ("Four", "Two", "One"):
        leaver(phone, name).click()
    expect(phone.get_by_text("Is this the order of leaving?")).to_be_visible()
    press(phone, "Done")
    expect(phone.locator(".result.final")).to_be_visible()
    assert phone.evaluate("taps") == 10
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
    phone.get_by_role("button", name="Same players").click()
    for name, colour in taps:
        expect(phone.get_by_role("button", name="Done")).to_be_disabled()
        press(phone, colour, within=name)
    expect(phone.get_by_role("button", name="Done")).to_be_enabled()
    phone.reload()
    press(phone, "Done")
    expect(phone.locator(".leaving")).to_be_visible()
    seating = app.editor.game(game_id).seating
    assert (seating.setup.players, seating.people) == (tuple(now), now)


def test_people_with_no_names_are_offered_their_rules(screen, lay, played):
    played({}, waterproof=True)
    lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    phone.get_by_role("button", name="Same rules").click()
    expect(phone.get_by_role("switch", name="Waterproof wool")).to_be_checked()


def test_colours_that_another_screen_has_given_meanwhile_are_not_overwritten(screen, lay, app, played):
    played(NAMES, players=("red", "blue"))
    game_id = lay(PLAIN, confirmed=False)
    phone = screen(phone=True)
    phone.get_by_role("button", name="Same players").click()
    press(phone, "Red", within="One")
    press(phone, "Blue", within="Two")
    theirs = Seating(Setup(players=("red", "blue")), {"red": "Two", "blue": "One"}, confirmed=True)
    set_seating(app, game_id, theirs)
    press(phone, "Done")
    expect(phone.get_by_text("Someone else has just changed this.")).to_be_visible()
    expect(phone.get_by_label("Name of the player: Red")).to_have_value("Two")
    assert app.editor.game(game_id).seating == theirs


def test_two_players_cannot_share_a_name(screen, lay):
    lay(PLAIN, confirmed=False)
    laptop = screen()
    type_name(laptop, "Red", "Bee")
    type_name(laptop, "Blue", "bee")
    press(laptop, "Done")
    expect(laptop.get_by_text("Two players are named bee.")).to_be_visible()
    expect(laptop.locator(".leaving")).to_have_count(0)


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
    held = []
    laptop.route("**/seating", lambda route: held.append(route), times=1)
    type_name(laptop, "Red", "four")
    press(laptop, "Done")
    held[0].continue_()
    expect(laptop.locator(".leaving")).to_be_visible()
    assert app.editor.game(game_id).seating.names == {"red": "Four"}


def test_two_players_keep_their_names_and_the_moo_box_whichever_colours_they_are_given(screen, lay, app):
    game_id = lay(PLAIN, confirmed=False)
    set_seating(app, game_id, Seating(names={"red": "One", "blue": "Two"}))
    phone = screen(phone=True)
    phone.get_by_text("House rules").click()
    phone.get_by_role("switch", name="Two players").click()
    expect(phone.get_by_label("Name of the player: Yellow and black")).to_have_value("Two")
    press(phone, "Two", within="Moo box")
    press(phone, "Red and yellow", within="The first player's colours")
    expect(phone.get_by_label("Name of the player: Blue and black")).to_have_value("Two")
    seating = app.editor.game(game_id).seating
    assert (seating.people, seating.setup.box) == ({"red+yellow": "One", "blue+black": "Two"}, "blue+black")
