"""Small screens, long words, and marks that must not hide each other."""

import pytest
from playwright.sync_api import expect

from moutons.web.net.addresses import Site
from tests.web.browser.hands import open_questions, press
from tests.web.tables import FOREST, LAKE, POND, TWO_FORESTS

# What sticks out of the screen or of its own box, or has a word broken across two lines.
_OVERFLOWING = """() => [...document.querySelectorAll("#app *:not(svg, svg *, .unseen, .bar h1)")]
    .filter((node) => node.checkVisibility())
    .filter((node) => node.getBoundingClientRect().right > 320.5 || [...node.childNodes].some((text) =>
        text.nodeType === Node.TEXT_NODE && [...text.data.matchAll(/\\p{L}+/gu)].some(({ 0: word, index }) => {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const [first, second] = range.getClientRects();
            return second || first?.right > node.getBoundingClientRect().right + 1;
        })))
    .map((node) => node.textContent)"""


def test_french_fits_the_smallest_phone(screen, lay, answered):
    phone, overflowing = screen(phone=True, locale="fr-FR"), []
    phone.set_viewport_size({"width": 320, "height": 568})

    def look_at(selector):
        phone.locator(selector).first.wait_for()
        overflowing.extend((selector, text) for text in phone.evaluate(_OVERFLOWING))

    look_at(".start")
    lay(TWO_FORESTS, confirmed=False)
    look_at(".seating")
    for part in phone.locator(".plays").all():
        assert part.evaluate("(node) => node.scrollWidth <= node.clientWidth"), part.inner_text()
    phone.get_by_text("Règles maison").tap()
    look_at(".rules")
    press(phone, "OK")
    phone.locator(".seating .primary").click()
    look_at(".leaving")
    press(phone, "Personne ne s\u2019est retiré")
    look_at(".question")
    press(phone, "Loup")
    look_at(".notice")
    press(phone, "Loup")
    look_at(".podium")
    press(phone, "Corriger")
    phone.locator(".cell").first.press("Enter")
    look_at(".picks.terrains")
    phone.get_by_role("button", name="Ma boîte", exact=True).click()
    look_at(".entry")
    phone.locator(".entry").last.click()
    look_at(".editing")
    phone.locator(".bar-link").nth(1).click()
    look_at(".past")
    assert overflowing == []


def test_a_narrow_laptop_window_keeps_the_webcam_and_the_code(screen, monkeypatch):
    monkeypatch.setattr(Site, "phone_hosts", lambda _: ["192.168.1.23"])
    laptop = screen()
    laptop.set_viewport_size({"width": 683, "height": 768})
    laptop.reload()
    expect(laptop.locator(".qr")).to_be_visible()
    expect(laptop.get_by_role("button", name="Use the webcam")).to_be_visible()
    assert laptop.evaluate("document.documentElement.scrollWidth") <= 683


def test_a_frame_is_drawn_under_the_tags(screen, lay):
    lay("VRVV VBVR VVPB FVVF")
    phone = screen(phone=True)
    expect(phone.locator(".marks .clash ~ .tag")).to_have_count(2)
    expect(phone.locator(".marks .tag ~ .clash")).to_have_count(0)


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_the_qr_code_is_whole_on_a_low_laptop(screen, monkeypatch, locale):
    monkeypatch.setattr(Site, "phone_hosts", lambda _: ["192.168.1.23"])
    laptop = screen(locale=locale, viewport={"width": 1280, "height": 585})
    for selector in (".qr", ".short-code"):
        expect(laptop.locator(selector)).to_be_in_viewport(ratio=1)
    laptop.locator(".bar-link").nth(3).click()
    expect(laptop.locator(".sheet .qr")).to_be_in_viewport(ratio=1)


def test_many_ponds_keep_within_their_room(screen, lay):
    lay("\n".join(" ".join([each] * 4) for each in ("VRPV:fish=? VVVR", "PVVV:fish=? VVVV")))
    phone = open_questions(screen(phone=True, locale="fr-FR", viewport={"width": 320, "height": 568}))
    expect(phone.locator(".pond").first).to_be_visible()
    room = phone.locator(".pictures").bounding_box()
    for pond in (each.bounding_box() for each in phone.locator(".ponds .pond").all()):
        assert room["y"] <= pond["y"] <= room["y"] + room["height"] - pond["height"]


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (1280, 585)])
@pytest.mark.parametrize(
    "board",
    [FOREST.format(who="?"), LAKE.format("PPPP:?:fish=?"), LAKE.format("PPPP:fish=?")],
    ids=["wolf", "angler", "fish"],
)
def test_a_question_fills_the_screen_without_scrolling(screen, lay, size, board):
    lay(board)
    page = screen(phone=size[0] < 900, locale="fr-FR", viewport={"width": size[0], "height": size[1]})
    expect(open_questions(page).locator(".stake")).to_be_in_viewport(ratio=1)
    assert page.locator(".scroller").evaluate("(node) => node.scrollHeight <= node.clientHeight")
    assert page.locator(".pictures").bounding_box()["height"] > 0.3 * size[1]
    assert all(answer.bounding_box()["height"] >= 48 for answer in page.locator(".answer").all())


def test_a_repeat_game_shows_the_moo_box_and_done_on_the_smallest_phone(screen, lay, played):
    played({"red": "One", "blue": "Two", "yellow": "Three", "black": "Four"})
    lay(POND.format(fish=3), confirmed=False)
    phone = screen(phone=True, viewport={"width": 320, "height": 568})
    for part in (phone.get_by_role("group", name="Moo box"), phone.get_by_role("button", name="Done")):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_the_first_seating_and_a_clash_fit_the_smallest_phone(screen, lay, locale):
    lay("VRVV VVVR\nBVVV PVVV", confirmed=False)
    phone = screen(phone=True, locale=locale, viewport={"width": 320, "height": 568})
    expect(phone.locator(".seating .primary")).to_be_in_viewport(ratio=1)
    lay("VRVV VVVY\nPVVV")
    for answer in (".stopping .chips button", ".suspect button >> nth=0", ".suspect button >> nth=1"):
        expect(phone.locator(answer)).to_be_in_viewport(ratio=1)


def test_a_long_name_is_never_broken_inside_a_word(screen, lay, played):
    played({"red": "Marie-Christine", "blue": "Grand-père", "yellow": "Un", "black": "Deux"})
    lay(POND.format(fish=3), confirmed=False)
    phone = screen(phone=True, viewport={"width": 320, "height": 568})
    expect(phone.locator(".rematch")).to_be_visible()
    assert phone.evaluate(_OVERFLOWING) == []
