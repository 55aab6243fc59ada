"""The reveal, on two screens at once."""

from datetime import datetime, timezone

import pytest
from playwright.sync_api import expect

from moutons.games.seating import Seating
from moutons.scorer import Setup
from tests.games.commands import set_seating
from tests.web.browser.hands import expect_accessible, expect_total, press
from tests.web.seasons import RED_4_BLUE_2, play

# The wolf takes red's 2 sheep, and blue's 2 have a pond with 3 fish.
BOARD = "FFFF:? FRVF VVVR VBPV:fish=3 VVVB\n. . . PVVV"
_NOTE_SCENES = """() => {
    window.scenes = [];
    new MutationObserver(() => {
        const reveal = document.querySelector(".reveal");
        if (!reveal) return;
        const caption = reveal.querySelector("h2").textContent;
        if (scenes.at(-1)?.caption !== caption) scenes.push({ caption });
        scenes.at(-1).scores = [...reveal.querySelectorAll(".scores b")].map((each) => each.textContent).join(" ");
        scenes.at(-1).camera = reveal.querySelector(".camera").style.transform;
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
}"""


@pytest.fixture
def game(app, lay):
    play(app, lay, RED_4_BLUE_2, {"red": "One", "blue": "Two"}, "2026-03-01T20:00:00+00:00")
    game_id = play(app, lay, BOARD, {"red": "One", "blue": "Two"}, datetime.now(timezone.utc).isoformat())
    setup = Setup(players=("red", "blue"), left=("red",), box="red")
    set_seating(app, game_id, Seating(setup, {"red": "One", "blue": "Two"}, confirmed=True, ordered=True))
    app.editor.reveals.seconds = 11


def name_the_wolf(phone, laptop):
    """A box that has never met him asks twice, and the reveal waits for that."""
    press(phone, "Wolf")
    expect(laptop.get_by_role("heading", name="Sure that this is the wolf?")).to_be_visible()
    press(phone, "Yes, the wolf")


def test_both_screens_count_the_sheep_the_wolf_the_fish_and_the_bonuses(screen, game):
    phone, laptop = screen(phone=True), screen(reduced_motion="no-preference")
    for page in (phone, laptop):
        page.evaluate(_NOTE_SCENES)
    name_the_wolf(phone, laptop)
    expect(laptop.get_by_text("Best field yet for Two!")).to_be_visible(timeout=60_000)
    expect_total(phone, "Two", 5)
    expect_total(laptop, "One", 4)
    told = [
        ("One…", "2 ?"),
        ("Two…", "2 2"),
        ("Here comes the wolf!", "0 2"),
        ("Now the fish…", "0 5"),
        ("And the bonuses…", "4 5"),
        ("Two wins!", "4 5"),
    ]
    still, moving = (page.evaluate("scenes")[-6:] for page in (phone, laptop))
    assert [[(each["caption"], each["scores"]) for each in scenes] for scenes in (still, moving)] == [told, told]
    assert len({each["camera"] for each in still}) == 1 < len({each["camera"] for each in moving})


def test_one_tap_skips_it_everywhere_and_a_reload_does_not_play_it_again(screen, game, app):
    app.editor.reveals.seconds = 600
    phone, laptop = screen(phone=True), screen()
    name_the_wolf(phone, laptop)
    expect(laptop.locator(".reveal")).to_be_visible()
    phone.reload()
    expect(phone.locator(".reveal")).to_be_visible()
    expect_accessible(phone)
    phone.locator(".reveal > svg").tap()
    expect_total(laptop, "Two", 5)
    phone.reload()
    expect_total(phone, "Two", 5)
