"""Getting the photo in."""

from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

from moutons.games.scanner import MAX_PHOTO_BYTES
from moutons.games.seating import Seating
from moutons.scorer import parse_board, score
from moutons.vision.tiles.observation import Observation
from moutons.web.app import create_app
from moutons.web.net.addresses import Site
from moutons.web.routes import pages
from tests.games.commands import game_ids, observation_in, seen_as, set_seating
from tests.web.browser.conftest import QUIET
from tests.web.browser.hands import (
    choose_file,
    confirm_players,
    drop,
    expect_accessible,
    expect_totals,
    on_screen,
    place_of,
    press,
    scanned,
    shown_game,
)
from tests.web.tables import PLAIN


@pytest.fixture
def true_totals(samples):
    return score(parse_board((samples / "first-game.txt").read_text())).totals


def test_a_phones_photo_appears_on_the_laptop_and_outlives_a_reload(screen, first_game, true_totals):
    laptop, phone = screen(), screen(phone=True)
    expect_accessible(phone)
    expect(phone.get_by_label("Take a photo")).to_have_attribute("capture", "environment")
    choose_file(phone, "Choose a photo", first_game)
    expect(laptop.locator(".seating")).to_be_visible()
    expect_accessible(phone)
    press(phone, "Blue", within="Moo box")
    confirm_players(phone)
    with_box = true_totals | {"blue": true_totals["blue"] - 2}
    expect_totals(laptop, with_box)
    phone.reload()
    expect_totals(phone, with_box)


def test_the_qr_code_scans_and_the_laptop_sees_the_phone_arrive(screen, app, monkeypatch):
    monkeypatch.setattr(Site, "phone_hosts", lambda _: ["192.168.1.23", "10.8.0.2"])
    laptop = screen()
    laptop.get_by_text("The phone does not connect?").click()
    press(laptop, "10.8.0.2")
    expect_accessible(laptop)
    url = scanned(laptop.locator(".qr"))
    assert url == app.pairing_url("10.8.0.2")
    expect(laptop.get_by_text("Waiting for a phone")).to_be_visible()
    phone = create_app(app).test_client()  # in this process: it calls no address
    phone.environ_base["REMOTE_ADDR"] = "10.8.0.3"
    phone.get(url, follow_redirects=True)
    expect(laptop.get_by_text("A phone is connected")).to_be_visible()


def test_the_webcam(screen, true_totals):
    laptop = screen(permissions=["camera"])
    press(laptop, "Use the webcam")
    expect(laptop.get_by_role("button", name="Take the photo")).to_be_enabled()
    expect_accessible(laptop)
    laptop.evaluate("document.querySelector('video').srcObject.getTracks()[0].dispatchEvent(new Event('ended'))")
    expect(laptop.get_by_text("The camera was unplugged")).to_be_visible()
    press(laptop, "Try again")
    expect(laptop.get_by_role("button", name="Take the photo")).to_be_enabled()
    track = laptop.evaluate_handle("document.querySelector('video').srcObject.getTracks()[0]")
    press(laptop, "Take the photo")
    confirm_players(laptop)
    expect_totals(laptop, true_totals)
    assert track.evaluate("track => track.readyState") == "ended"


@pytest.fixture
def two_cameras(browser, chromium):
    """A browser that plays a file has a single camera, so this is another."""
    args = [*QUIET, "--use-fake-device-for-media-stream=device-count=2"]
    with closing(browser.browser_type.launch(executable_path=chromium, args=args)) as other:
        yield other


def test_another_camera_is_chosen(two_cameras, screen):
    laptop = screen(browser=two_cameras, permissions=["camera"])
    press(laptop, "Use the webcam")
    cameras = laptop.get_by_role("group", name="Camera").get_by_role("button")
    expect(cameras).to_have_count(2)
    track = "document.querySelector('video').srcObject.getTracks()[0]"
    first = laptop.evaluate_handle(track)
    cameras.last.click()
    expect(cameras.last).to_have_attribute("aria-pressed", "true")
    assert laptop.evaluate(f"{track}.label") == cameras.last.inner_text() != first.evaluate("track => track.label")
    assert first.evaluate("track => track.readyState") == "ended"
    chosen = cameras.last.inner_text()
    press(laptop, "Close")
    press(laptop, "Use the webcam")
    expect(cameras.last).to_have_attribute("aria-pressed", "true")
    assert laptop.evaluate(f"{track}.label") == chosen


def test_a_slow_upload_shows_how_far_it_has_gone(screen, bare_table):
    phone = screen(phone=True)
    network = phone.context.new_cdp_session(phone)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 400_000}
    network.send("Network.emulateNetworkConditions", slow)
    phone.evaluate("""() => {
        window.shares = [];
        const bar = () => document.querySelector(".veil progress");
        setInterval(() => bar()?.position >= 0 && shares.push(bar().position), 20);
    }""")
    choose_file(phone, "Take a photo", bare_table + bytes(400_000))
    expect(phone.get_by_role("heading", name="No tiles were found")).to_be_focused()
    shares = phone.evaluate("shares")
    assert shares == sorted(shares)
    assert any(0 < share < 1 for share in shares)


@pytest.mark.parametrize(
    "event",
    [
        "new DragEvent('drop', { dataTransfer: files, bubbles: true })",
        "new ClipboardEvent('paste', { clipboardData: files, bubbles: true })",
    ],
)
def test_a_dropped_or_pasted_file(screen, bare_table, event):
    laptop = screen()
    drop(laptop, bare_table, event=event)
    expect(laptop.get_by_role("heading", name="No tiles were found")).to_be_visible()


def test_a_laptop_leaves_its_own_failed_picture_for_a_good_one(screen, bare_table, first_game):
    laptop, phone = screen(), screen(phone=True)
    choose_file(laptop, "Choose a photo", bare_table)
    laptop.get_by_role("heading", name="No tiles were found").click()
    choose_file(phone, "Take a photo", first_game)
    expect(laptop.locator(".seating")).to_be_visible()


def test_a_sample_takes_one_click_and_says_that_it_is_rendered(screen, true_totals):
    laptop = screen()
    press(laptop, "A first game")
    confirm_players(laptop)
    expect_totals(laptop, true_totals)
    expect(laptop.get_by_text("Rendered sample")).to_be_visible()


def test_a_dropped_upload_is_sent_again_with_one_tap(screen, bare_table):
    phone = screen(phone=True)
    phone.route("**/page/games", lambda route: route.abort(), times=1)
    choose_file(phone, "Take a photo", bare_table)
    expect(phone.get_by_role("alert")).to_contain_text("The computer did not answer")
    expect_accessible(phone)
    phone.get_by_role("button", name="Try again").click()
    expect(phone.get_by_role("heading", name="No tiles were found")).to_be_visible()


def test_a_retake_keeps_the_choices(screen, lay, app, first_game):
    game_id = lay(PLAIN)
    set_seating(app, game_id, Seating(names={"red": "Mine"}, confirmed=True, ordered=True))
    phone = screen(phone=True)
    phone.locator(".tools").get_by_role("button", name="Retake").click()
    choose_file(phone, "Take a photo", first_game)
    expect(phone.locator(".sum", has_text="Mine")).to_be_visible()
    assert game_ids(app) == [game_id]
    assert phone.locator(".cell").count() > 4


def test_the_grid_is_set_by_hand(screen, app, upload, samples, true_totals):
    app.evening.turn_all(app.editor.start(seen_as(upload, Observation(observation_in(upload).size)), Seating()).id)
    corners = observation_in(upload).corners((2, 2))
    phone = screen(phone=True)
    expect_accessible(phone)
    press(phone, "Point out one tile")
    phone.touchscreen.tap(*on_screen(phone, corners.mean(axis=0)))
    expect(phone.locator(".viewport.zoomed")).to_be_visible()
    for number, corner in enumerate(corners):
        now = np.array(on_screen(phone, place_of(phone)["grid"]["corners"][number]))
        knob = phone.locator(".knob").nth(number).bounding_box()
        grip = np.array([knob["x"] + knob["width"] / 2, knob["y"] + knob["height"] / 2])
        phone.mouse.move(*grip)
        phone.mouse.down()
        phone.mouse.move(*(grip + on_screen(phone, corner) - now), steps=3)
        phone.mouse.up()
    assert np.allclose(place_of(phone)["grid"]["corners"], corners, atol=3)
    press(phone, "Read from this tile")
    confirm_players(phone)
    expect_totals(phone, true_totals)
    assert shown_game(app).scan.board.keys() == parse_board((samples / "first-game.txt").read_text()).keys()


@pytest.mark.parametrize("phone", [True, False])
def test_a_jpeg_over_the_limit_is_shrunk_and_not_refused(screen, first_game, tmp_path, phone):
    (photo := tmp_path / "table.jpg").write_bytes(first_game + bytes(MAX_PHOTO_BYTES))
    page = screen(phone=phone)
    page.locator("input[type=file]").first.set_input_files(photo)
    expect(page.get_by_role("heading", name="Who played?")).to_be_visible()


def test_a_computer_that_reads_no_video_offers_none_and_says_so_of_one(screen, monkeypatch):
    monkeypatch.setattr(pages, "reads_videos", lambda: False)
    phone = screen(phone=True)
    expect(phone.get_by_text("Film the table")).to_have_count(0)
    phone.locator("input[type=file]").last.set_input_files({"name": "a.mov", "mimeType": "video/mp4", "buffer": b"a"})
    expect(phone.get_by_role("alert")).to_contain_text("This computer cannot read videos")


@pytest.mark.parametrize(("vendor", "named"), [("Apple Computer, Inc.", False), ("Google Inc.", True)])
def test_heic_is_not_named_to_safari(screen, vendor, named):
    laptop = screen()
    laptop.add_init_script(f"Object.defineProperty(navigator, 'vendor', {{ value: '{vendor}' }})")
    laptop.reload()
    assert (".heic" in laptop.locator("input[type=file]").get_attribute("accept")) == named
