"""The screen of rings, with taps, double taps and keys."""

import pytest
from playwright.sync_api import expect

from tests.ponds import OTHER_STOCK, STOCK, photographed
from tests.web.browser.hands import (
    Finger,
    arrive,
    choose_file,
    confirm_players,
    expect_accessible,
    expect_total,
    in_the_bar,
    middle,
    press,
    shown_game,
)


def start(page, stock=STOCK, **options):
    choose_file(page, "Choose a photo", photographed(stock, **options)[0])
    confirm_players(page)
    return page


@pytest.fixture
def phone(screen):
    phone = start(screen(phone=True))
    expect(phone.get_by_role("heading", name="Are these the fish?")).to_be_focused()
    return phone


def rings(page, within="In this pond"):
    return page.get_by_role("group", name=within).locator(".thing[aria-pressed=true]")


def number(page):
    return page.get_by_role("spinbutton", name="In this pond")


def test_one_game_teaches_the_box_and_the_next_asks_nothing(phone):
    expect(rings(phone)).to_have_count(4)
    expect_accessible(phone)
    press(phone, "Yes")
    expect_total(phone, "Red", 6)
    phone.get_by_role("button", name="Answer 1 more question").click()
    press(phone, "Hunter")
    expect(phone.get_by_role("heading", name="Sure that this is the hunter?")).to_be_focused()
    phone.get_by_role("button", name="Yes, the hunter").press("Enter")
    expect(phone.locator(".question, [aria-busy=true]")).to_have_count(0)

    phone.get_by_role("navigation").get_by_role("button", name="My box").click()
    expect(phone.locator(".met li:not(.unmet) b")).to_have_text(["Hunter", "Water", "Fish"])
    expect(phone.locator(".met .unmet b")).to_have_text(["Wolf", "Fisherman", "Warden"])
    expect_accessible(phone)
    phone.get_by_role("navigation").get_by_role("button", name="New game").click()
    start(phone, OTHER_STOCK, seed=2)
    expect(phone.get_by_role("heading", name="Red wins!")).to_be_visible()
    phone.get_by_role("button", name="2 sheep + 6 fish").click()
    expect(phone.locator(".fish-ring")).to_have_count(6)


def test_a_tap_settles_the_look_alikes_unless_it_is_meant_for_one(phone):
    Finger(phone).tap(middle(rings(phone).first))
    expect(number(phone)).to_have_value("0")
    in_the_bar(phone, "Only that one").click()
    expect(number(phone)).to_have_value("3")
    phone.reload()
    press(phone, "Yes")
    expect_total(phone, "Red", 5)


def test_a_fish_that_is_added_on_bare_water_is_queried_and_then_ringed_in_its_verdict(phone):
    water = phone.get_by_role("button", name="Row 2, column 2: one more fish")
    arrive(phone)
    box = water.bounding_box()
    Finger(phone).tap((box["x"] + 8, box["y"] + 0.3 * box["height"]))
    expect(number(phone)).to_have_value("5")
    press(phone, "Yes")
    expect(phone.get_by_role("heading", name="Count these fish again")).to_be_focused()  # the photo shows none there
    expect(number(phone)).to_have_value("4")
    phone.get_by_role("button", name="Keep my 5 fish").press("Enter")
    number(phone).press("Enter")
    phone.get_by_role("button", name="2 sheep + 5 fish").click()
    expect(phone.locator(".fish-ring")).to_have_count(5)


@pytest.mark.parametrize(("keys", "red"), [("", 6), ("9", 11)])
def test_a_typed_number_is_queried_and_the_players_have_the_last_word(screen, app, keys, red):
    laptop = start(screen(curtain=True))
    number(laptop).click()
    laptop.keyboard.type("100")
    expect(laptop.get_by_role("button", name="Type a number from 0 to 99")).to_be_disabled()
    laptop.keyboard.press("Control+a")
    laptop.keyboard.type("9")
    laptop.get_by_role("button", name="Yes").dblclick()
    expect(laptop.get_by_role("button", name="Keep my 9 fish")).to_be_visible()
    expect(laptop.get_by_text("Answer saved.")).to_have_count(0)
    assert len(shown_game(app).log.done) == 2
    number(laptop).focus()
    laptop.keyboard.type(f"{keys}\n")
    expect_total(laptop, "Red", red)


def test_what_is_not_water_can_be_named(phone, app):
    press(phone, "Not all water")
    press(phone, "Back to the fish")
    press(phone, "Not all water")
    press(phone, "Village", within="Answers")
    expect(phone.get_by_text("Answer saved.")).to_be_visible()
    assert set(shown_game(app).log.done[-1].terrains.values()) == {"V"}
