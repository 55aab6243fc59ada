"""The page says what matters, and before it asks anything."""

import numpy as np
import pytest
from playwright.sync_api import expect

from moutons.games.seating import Seating
from moutons.vision.tiles.flaws import Flaw, FlawKind
from moutons.vision.tiles.observation import Observation
from tests.games.commands import game_ids, observation_in, seen_as
from tests.web.browser.hands import (
    Finger,
    choose_file,
    confirm_players,
    expect_accessible,
    expect_total,
    middle,
    on_screen,
    place_of,
    press,
    shown_game,
    swipe,
    tap_side,
    taught,
)
from tests.web.tables import FOREST, POND, misplaced_photo

TOO_SMALL = (Flaw(FlawKind.TOO_SMALL, ((0, 2),)),)


@pytest.mark.parametrize("confirmed", [False, True], ids=["who played", "a question"])
@pytest.mark.parametrize("phone", [True, False], ids=["phone", "laptop"])
def test_a_serious_warning_comes_first_and_comes_back_before_the_winner(screen, lay, phone, confirmed):
    lay(FOREST.format(who="?"), confirmed=confirmed, flaws=TOO_SMALL)
    page = screen(phone=phone, viewport={"width": 320 if phone else 1000, "height": 568})
    expect(page.get_by_role("heading", name="A better photo?")).to_be_focused()
    expect(page.locator(".warning.serious p")).to_be_in_viewport(ratio=1)
    expect_accessible(page)
    press(page, "Ask me later")
    if not confirmed:
        confirm_players(page)
    press(page, "Wolf")
    press(page, "I checked the table")
    expect(page.locator(".result.final")).to_be_visible()
    expect(page.locator(".warning")).to_have_count(0)


def test_mild_glare_goes_once_it_cannot_matter(screen, lay):
    lay(FOREST.format(who="?"), flaws=(Flaw(FlawKind.GLARE, ((0, 2),), serious=False),))
    phone = screen(phone=True)
    press(phone, "See it on the table")
    expect(phone.get_by_text("Glare washes out")).to_be_visible()
    press(phone, "Back to the questions")
    press(phone, "Wolf")
    expect(phone.locator(".result.final")).to_be_visible()
    expect(phone.locator(".warning")).to_have_count(0)


@pytest.fixture
def misplaced(screen):
    """Red's field would be closed, but for a yellow side that really faces it at 0,1."""
    phone = screen(phone=True)
    choose_file(phone, "Take a photo", misplaced_photo())
    confirm_players(phone)
    expect(phone.get_by_role("heading", name="Is this tile in the game?")).to_be_visible()
    press(phone, "Yes", within="Answers")
    expect(phone.get_by_role("heading", name="Misread, or does it really lie so?")).to_be_in_viewport()
    expect(phone.locator(".podium")).to_have_count(0)
    return phone


def make_it_red(page):
    press(page, "Left", within="Side")
    press(page, "Red", within="Terrain")


def test_a_tile_that_really_lies_so_teaches_nothing_however_it_is_counted(misplaced, app):
    phone = misplaced
    expect(phone.locator(".line.clash")).to_have_count(2)
    expect(phone.locator(".suspect .bars")).to_have_count(4)
    expect_accessible(phone)
    press(phone, "It really lies so")
    expect(phone.locator(".result.final")).to_be_visible()
    expect_total(phone, "Red", 0)

    press(phone, "Correct")
    tap_side(phone, app, 0, 1, "S")
    make_it_red(phone)
    expect_accessible(phone)
    press(phone, "No, but count it so")
    expect_total(phone, "Red", 2)
    assert taught(app) == []

    tap_side(phone, app, 0, 1, "S")  # it fits now, and is still not what it shows
    press(phone, "Save")
    expect(phone.get_by_text("Tile confirmed.")).to_be_visible()
    assert taught(app) == []


@pytest.mark.parametrize("said", ["on the warning", "in the editor"])
def test_a_misreading_teaches(misplaced, app, said):
    phone = misplaced
    if said == "on the warning":
        yellow = phone.get_by_alt_text("yellow, yellow, village, yellow")
        phone.locator(".suspect", has=yellow).get_by_role("button", name="It was misread").click()
    else:
        tap_side(phone, app, 0, 1, "S")
    make_it_red(phone)
    press(phone, "Save" if said == "on the warning" else "Yes, it was misread")
    expect_total(phone, "Red", 2)
    assert taught(app) == ["YYVR"]


def test_a_doubtful_tile_that_clashes_is_asked_about_as_it_really_lies(screen):
    phone = screen(phone=True)
    choose_file(phone, "Take a photo", misplaced_photo("VVVB ."))
    confirm_players(phone)
    expect(phone.locator(".question")).to_contain_text("Pick what it really shows")
    press(phone, "See it on the table")
    expect(phone.locator(".line.clash")).to_have_count(2)


def test_a_misplaced_tile_that_cannot_matter_is_marked_but_not_asked_about(screen, lay):
    lay(POND.format(fish=1).replace("VVVR", "VVVR FVVF"))
    phone = screen(phone=True)
    expect(phone.locator(".result.final")).to_be_visible()
    expect(phone.locator(".line.clash")).to_have_count(2)
    expect(phone.locator(".suspect")).to_have_count(0)


def test_a_verdict_explains_the_hunter_and_the_open_ruling(screen, lay, app):
    lay("FFFF:hunter:later " + FOREST.format(who="wolf").strip())
    phone = screen(phone=True)
    expect(phone.locator(".result")).to_contain_text("Some play that any hunter or warden protects")
    tap_side(phone, app, 0, 2, "E")
    expect(phone.locator(".notes")).to_contain_text("The hunter came after the wolf")
    expect(phone.locator(".notes")).to_contain_text("The rules leave this open.")


@pytest.fixture
def no_tiles(screen, app, upload):
    app.evening.turn_all(app.editor.start(seen_as(upload, Observation(observation_in(upload).size)), Seating()).id)
    return screen(phone=True)


def test_with_no_tiles_advice_and_the_camera_come_before_the_handles(no_tiles, app, first_game):
    phone, game_id = no_tiles, shown_game(app).id
    order = [phone.get_by_text(text) for text in ("fingers off the lens", "Take a photo", "Point out one tile")]
    expect(order[1]).to_be_in_viewport(ratio=1)
    heights = [each.bounding_box()["y"] for each in order]
    assert heights == sorted(heights)
    expect(phone.locator(".handle")).to_have_count(0)
    choose_file(phone, "Take a photo", first_game)
    expect(phone.locator(".seating")).to_be_visible()
    assert game_ids(app) == [game_id]


def test_a_tap_places_the_frame_wherever_it_lands_and_a_finger_drags_its_handles(no_tiles, upload):
    phone, finger = no_tiles, Finger(no_tiles)
    press(phone, "Point out one tile")
    # WebKit's limit, which Chromium lacks.
    phone.evaluate("""() => {
        const [write, times] = [history.replaceState.bind(history), []];
        history.replaceState = (...all) => {
            if (times.push(Date.now()) > 100 && Date.now() - times.at(-101) < 30000) throw new Error("too many");
            write(...all);
        };
    }""")
    centre = np.array(observation_in(upload).size) / 2
    for point in (centre, centre + 30):  # the second is on the frame itself
        before = phone.locator(".viewport").inner_html()
        finger.tap(on_screen(phone, point))
        phone.wait_for_function("(before) => document.querySelector('.viewport').innerHTML !== before", arg=before)
        assert np.allclose(np.mean(place_of(phone)["grid"]["corners"], axis=0), point, atol=6)

    corners, grip = np.array(place_of(phone)["grid"]["corners"]), np.array(middle(phone.locator(".knob").first))
    swipe(phone, grip, grip - 25, steps=120)
    moved = np.array(place_of(phone)["grid"]["corners"]) - corners
    assert (moved[0] < -5).all()
    assert not moved[1:].any()

    phone.locator(".handle").last.focus()
    for _ in range(120):  # held down
        phone.keyboard.down("ArrowUp")
    assert place_of(phone)["grid"]["corners"][3][1] < corners[3][1] - 100
