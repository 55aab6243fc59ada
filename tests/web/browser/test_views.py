"""Adding photos, filming the table, shrinking what is sent, and the webcam that takes the picture by itself."""

import base64
import io
import threading

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from moutons.games.tables import Tables
from moutons.scorer import parse_face
from tests.games.commands import game_ids
from tests.tables import jpeg_of, sample_board, sample_picture, sides_of
from tests.views import BOARD, filmed, halves, overhead, sweep, whole
from tests.web.browser.hands import choose_file, confirm_players, drop, expect_accessible, in_the_bar, press, shown_game

# The camera shows whatever picture the test last gave it.
FAKE_CAMERA = """() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 960 });
    setInterval(() => window.shown && canvas.getContext("2d").drawImage(window.shown, 0, 0, 1280, 960), 50);
    navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
    window.clicks = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () { window.clicks++; start.call(this); };
}"""


def test_a_cut_table_is_completed_from_its_question(screen, app):
    phone = screen(phone=True)
    choose_file(phone, "Take a photo", halves()[0])
    confirm_players(phone)
    expect(phone.locator(".question")).to_contain_text("Show what lies beyond the edge.")
    expect(phone.locator(".surroundings .line").first).to_be_attached()
    expect_accessible(phone)
    phone.reload()
    choose_file(phone, "Take a photo", jpeg_of(sample_picture()))
    expect(phone.get_by_text("This photo shares too few tiles")).to_be_visible()
    choose_file(phone, "Take a photo", halves()[1])
    expect(phone.locator("path.cell")).to_have_count(len(BOARD))
    expect(
        phone.get_by_text("Show what lies beyond the edge.").or_(phone.get_by_text("The photo stops here."))
    ).to_have_count(0)
    assert "/mosaics/" in phone.locator(".viewport image").first.get_attribute("href")
    in_the_bar(phone, "Undo").click()
    expect(phone.get_by_role("heading", name="Take a close photo of this part.")).to_be_visible()
    assert len(game_ids(app)) == len(shown_game(app).files) == 1


def test_what_changed_is_framed_on_every_screen(screen):
    phone, laptop = screen(phone=True), screen()
    choose_file(phone, "Take a photo", whole(overhead(without=[(0, 1), (7, 1)])))
    confirm_players(phone)
    press(phone, "Add a photo")
    choose_file(phone, "Take a photo", whole(overhead(), 0.2))
    expect(laptop.get_by_text("2 new tiles")).to_be_visible()
    expect(laptop.locator(".line.changed")).to_have_count(2)


def film(page, data):
    choose_file(page, "Too large? Film the table", data, "sweep.webm", "video/webm")


def test_a_sweep_is_offered_beside_the_photo_and_a_long_one_is_refused(screen):
    phone = screen(phone=True)
    film(phone, filmed([np.zeros((64, 64, 3), np.uint8)] * 123, "webm", "libvpx", rate=1))
    expect(phone.get_by_text("the most is 120 seconds")).to_be_visible()
    film(phone, sweep())
    confirm_players(phone)
    expect(phone.locator("path.cell")).to_have_count(len(BOARD))


def test_a_cancelled_video_does_not_replace_the_photo_that_follows(screen, app, first_game, monkeypatch):
    reading, cancelled, read = threading.Event(), threading.Event(), threading.Event()
    real = app.tables._scanner.upload

    def upload(file, name, **options):
        if name.endswith("webm"):
            reading.set()
            cancelled.wait(60)
        return real(file, name, **options)

    def start(*given):
        try:
            return Tables.start(app.tables, *given)
        finally:
            if given[-1].endswith("webm"):
                read.set()

    monkeypatch.setattr(app.tables._scanner, "upload", upload)
    monkeypatch.setattr(app.tables, "start", start)
    phone = screen(phone=True)
    film(phone, sweep())
    expect(phone.get_by_text("Counting the sheep…")).to_be_visible()
    assert reading.wait(60)
    phone.locator(".veil").get_by_role("button", name="Cancel").tap()
    choose_file(phone, "Take a photo", first_game)
    expect(phone.locator(".seating")).to_be_visible()
    cancelled.set()
    assert read.wait(60)
    assert [app.editor.game(game).files for game in game_ids(app)] == [("table.jpg",)]


@pytest.mark.parametrize("together", [True, False])
def test_two_dropped_photos_make_one_table(screen, app, together):
    laptop = screen()
    if together:
        drop(laptop, *halves())
    else:
        drop(laptop, halves()[0])
        confirm_players(laptop)
        expect(laptop.get_by_role("heading", name="Take a close photo of this part.")).to_be_visible()
        drop(laptop, halves()[1])
    expect(laptop.get_by_text("Photo added.")).to_be_visible()
    assert (len(game_ids(app)), sides_of(shown_game(app).scan.board)) == (1, sides_of(BOARD))


def large_photo():
    """As a phone saves it: 12 MP, lying on its side, with a tag that says so."""
    picture = cv2.resize(sample_picture(), (4032, 3024), interpolation=cv2.INTER_CUBIC)
    noisy = (picture + np.random.default_rng(0).integers(-5, 6, (3024, 4032, 1), np.int16)).clip(0, 255)
    file, tags = io.BytesIO(), Image.Exif()
    tags[0x0112] = 6
    Image.fromarray(np.rot90(noisy[..., ::-1]).astype(np.uint8)).save(file, "JPEG", quality=92, exif=tags)
    return file.getvalue()


@pytest.mark.parametrize(
    ("browser_can", "size"),
    [("", (2016, 1512)), ("window.createImageBitmap = () => Promise.reject(new Error())", (4032, 3024))],
    ids=["shrunk", "as it is"],
)
def test_a_phone_sends_what_the_scanner_uses_or_else_the_original(screen, app, browser_can, size):
    phone = screen(phone=True)
    phone.evaluate(f"() => {{ {browser_can} }}")
    choose_file(phone, "Take a photo", large_photo())
    expect(phone.locator(".seating")).to_be_visible()
    assert (shown_game(app).size, sides_of(shown_game(app).scan.board)) == (size, sides_of(sample_board()))


def test_a_photo_that_is_cut_short_is_not_mended_on_the_way(screen):
    phone, data = screen(phone=True), large_photo()
    choose_file(phone, "Take a photo", data[: len(data) * 2 // 3])
    expect(phone.get_by_text("This photo is incomplete or damaged")).to_be_visible()


def show(page, picture):
    script = """async (text) => {
        window.shown = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))]));
    }"""
    page.evaluate(script, base64.b64encode(jpeg_of(picture)).decode())


def watch(page, frames):
    for _ in range(frames):
        with page.expect_response("**/preview"):
            pass


def test_the_webcam_advises_and_takes_the_picture_by_itself(screen, app):
    laptop, table = screen(), overhead()[150:-150, 100:-100]
    laptop.evaluate(FAKE_CAMERA)
    show(laptop, table // 9)
    press(laptop, "Use the webcam")
    expect(laptop.get_by_text("Too dark")).to_be_visible()
    show(laptop, np.roll(table, 500, axis=1)[:, 450:])
    expect(laptop.get_by_text("The layout is cut off")).to_be_visible()
    assert laptop.evaluate("clicks") == 0
    show(laptop, overhead(without=[(7, 1)])[150:-150, 100:-100])
    expect(laptop.get_by_role("button", name=f"Score this picture {len(BOARD) - 1} tiles")).to_be_visible()
    watch(laptop, 4)
    assert (laptop.evaluate("clicks"), game_ids(app)) == (1, [])
    expect_accessible(laptop)
    show(laptop, table)
    expect(laptop.get_by_role("button", name=f"Score this picture {len(BOARD)} tiles")).to_be_visible()
    show(laptop, overhead(instead={(0, 1): parse_face("RKYY")})[150:-150, 100:-100])
    watch(laptop, 4)
    laptop.reload()  # its camera now shows something else
    press(laptop, f"Score this picture {len(BOARD)} tiles")
    expect(laptop.locator(".seating")).to_be_visible()
    assert sides_of(shown_game(app).scan.board) == sides_of(BOARD) | {(0, 1): "RKYY"}


def test_a_camera_that_sways_over_a_changed_table_does_not_score_the_old_one(screen, app):
    laptop, changed = screen(), overhead(instead={(0, 1): parse_face("RKYY")})
    laptop.evaluate(FAKE_CAMERA)
    show(laptop, overhead()[150:-150, 100:-100])
    press(laptop, "Use the webcam")
    expect(laptop.get_by_text("It is up to date.")).to_be_visible()
    for shift in (40, -40, 40):
        show(laptop, np.roll(changed, shift, axis=1)[150:-150, 100:-100])
        watch(laptop, 2)
    assert laptop.get_by_text("It is up to date.").count() == 0
    laptop.get_by_role("button", name="Score this picture").click()
    expect(laptop.locator(".seating")).to_be_visible()
    assert sides_of(shown_game(app).scan.board) == sides_of(BOARD) | {(0, 1): "RKYY"}


def test_a_slow_press_on_the_webcams_thumbnail_counts(screen):
    laptop = screen()
    laptop.evaluate(FAKE_CAMERA)
    show(laptop, overhead()[150:-150, 100:-100])
    press(laptop, "Use the webcam")
    expect(laptop.get_by_text("It is up to date.")).to_be_visible()
    laptop.locator(".taken canvas").hover()
    laptop.mouse.down()
    watch(laptop, 3)
    laptop.mouse.up()
    expect(laptop.locator(".seating")).to_be_visible()
