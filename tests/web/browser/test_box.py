"""Teach my box, and going over what it was taught."""

from playwright.sync_api import expect

from moutons.calibration.errors import DataFolderError
from moutons.games.storage.rows import Rows
from moutons.scorer import parse_face
from tests.games.commands import game_ids, observation_in
from tests.web.browser.hands import arrive, choose_file, expect_accessible, press, rows_on, taught
from tests.web.tables import PLAIN, number_of, rows_photo


def set_face(page, *terrains):
    for side, terrain in zip(("Top", "Right", "Bottom", "Left"), terrains, strict=True):
        press(page, side, within="Side")
        press(page, terrain, within="Terrain")


def back_to_the_list(page):
    """One doubtful tile leads to the next, if there is one."""
    arrive(page)
    if page.locator(".editor").count():
        page.keyboard.press("Escape")


def test_rows_are_checked_taught_relabelled_and_forgotten(screen, app):
    phone = screen(phone=True)
    press(phone, "Teach my box")
    expect(phone.get_by_text("Still to meet")).to_have_count(6)
    choose_file(phone, "Take a photo", rows_photo())
    expect(phone.get_by_role("heading", name="tiles found")).to_be_focused()
    tiles = rows_on(phone)
    wolf, pond = number_of("FFFF:wolf", tiles), number_of("BBPP:fish=2", tiles)
    expect_accessible(phone)

    phone.locator(".entry").nth(wolf).click()
    set_face(phone, *["Forest"] * 4)
    expect(phone.get_by_role("button", name="Name the character")).to_be_disabled()
    expect_accessible(phone)
    press(phone, "Wolf", within="Character")
    press(phone, "That's it")
    back_to_the_list(phone)
    for number in set(range(len(tiles))) - {wolf, pond}:
        phone.locator(".entry").nth(number).click()
        press(phone, "Leave out")
        back_to_the_list(phone)
    phone = screen(phone=True)  # as after a restart, when the QR code opens a new tab
    press(phone, "Teach my box")
    press(phone, "Go on checking the last photo")
    phone.get_by_role("heading", name="tiles found").wait_for()
    phone.reload()
    expect(phone.locator(".entry").nth(pond)).to_contain_text("To check")  # its fish were never counted
    assert taught(app) == []
    press(phone, "Confirm 1 tile")
    expect(phone.get_by_text("Now turn them over")).to_be_visible()
    expect(phone.locator(".met li:not(.unmet) b")).to_have_text(["Wolf"])
    expect_accessible(phone)
    assert (taught(app), game_ids(app)) == (["FFFF:wolf"], [])

    press(phone, "Forest, wolf")
    press(phone, "Hunter", within="Character")
    press(phone, "Save")
    expect(phone.get_by_role("button", name="Forest, hunter")).to_be_focused()
    assert taught(app) == ["FFFF:hunter"]

    press(phone, "Forget all")
    expect_accessible(phone)
    press(phone, "Keep them")
    press(phone, "Forest, hunter")
    press(phone, "Forget")
    assert taught(app) == ["FFFF:hunter"]
    press(phone, "Forget")
    expect(phone.get_by_text("Still to meet")).to_have_count(6)
    assert taught(app) == []


def test_everything_is_forgotten_on_every_screen(screen, app, upload):
    faces = {(2, 2): parse_face("RRBK"), (2, 3): parse_face("VVVV")}
    app.rows.repository.add(Rows("a photo", upload.views[0].jpeg, observation_in(upload)))
    app.rows.teach("a photo", faces)
    phone, laptop = screen(phone=True), screen(locale="fr-FR")
    press(phone, "Teach my box")
    laptop.get_by_role("button", name="Ma boîte", exact=True).click()
    expect(phone.locator(".entry img").first).not_to_have_js_property("naturalWidth", 0)
    expect(phone.locator(".entry")).to_have_count(2)
    for _ in range(2):
        press(laptop, "Tout oublier")
    expect(phone.locator(".entry")).to_have_count(0)
    assert taught(app) == []


def test_a_damaged_box_is_said_to_be(screen, app, lay, monkeypatch):
    def damaged(*_):
        raise DataFolderError("damaged", "")

    with monkeypatch.context() as patch:
        patch.setattr(app.box, "_reading", damaged)
        app.teacher.catalogue()
        lay(PLAIN)
        phone = screen(phone=True)
        press(phone, "See why")
        expect(phone.get_by_role("alert").first).to_contain_text("box.sqlite3, is damaged")
    press(phone, "Close")
    press(phone, "See why")
    expect(phone.locator("main [role=alert]")).to_have_count(0)


def test_a_wrong_answer_is_one_thing_to_mend(screen, app, answered):
    phone, laptop = screen(phone=True), screen(locale="fr-FR")
    press(phone, "Teach my box")
    expect(phone.locator(".entry")).to_have_count(4)
    expect_accessible(phone)
    press(phone, "Pond · 2 tiles")
    expect(phone.get_by_role("button", name="Pond", exact=True)).to_have_attribute("aria-pressed", "true")
    press(phone, "Forest", within="Answers")
    phone.reload()
    expect(phone.locator(".entry")).to_have_count(2)
    expect_accessible(phone)
    press(phone, "Change them all")
    expect(phone.get_by_role("button", name="Forest · 2 tiles")).to_be_focused()

    press(phone, "Forest · 2 tiles")
    press(phone, "Forest (left)")
    for name in ("Left", "Forest"):
        expect(phone.get_by_role("button", name=name, exact=True)).to_have_attribute("aria-pressed", "true")

    laptop.get_by_role("button", name="Ma boîte", exact=True).click()
    press(laptop, "Loup · 2 tuiles")
    press(laptop, "Oublier")
    expect_accessible(laptop)
    press(laptop, "Oublier")
    expect(laptop.locator(".entry")).to_have_count(3)
    expect_accessible(laptop)
    assert "FFFF:wolf" not in taught(app)
