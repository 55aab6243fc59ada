"""What a player does to the page, and reads from it."""

import base64
import re
import time

import cv2
import numpy as np
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from moutons.translations import translator


def speaking(language):
    return lambda text: translator(language)(text, text, 1)


def press(page, name, within=None):
    scope = page.get_by_role("group", name=within, exact=True) if within else page.locator("main")
    scope.get_by_role("button", name=name, exact=True).click()


def menu(page, name):
    page.locator("nav").get_by_role("button", name=name, exact=True).click()


def in_the_bar(page, name):
    """A button of the bar at the bottom: Undo, Redo, or what a notice offers."""
    return page.locator(".notices").get_by_role("button", name=name, exact=True)


def arrive(page):
    """Waits until the scene takes taps."""
    expect(page.locator(".curtain, .veil")).to_have_count(0)


def state_of(page, path):
    return page.evaluate(f"import('/static/js/store/state.js').then(({{ state }}) => state.{path})")


def stall(page, pattern, times=1):
    """Gives the list in which the requests wait."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=times)
    return held


def deafen(page):
    """It hears of no other screen's change."""
    pulse = state_of(page, "pulse")
    page.route("**/page/pulse", lambda route: route.fulfill(json=pulse))
    with page.expect_response("**/page/pulse"):  # one may have been on its way
        pass


def confirm_players(page, *leavers):
    """The two steps before the questions."""
    press(page, "Done")
    for leaver in leavers:
        press(page, leaver, within="Order of leaving")
    expect(page.locator(".leaving .badge")).to_have_count(len(leavers))
    press(page, "Nobody else stopped early" if leavers else "Nobody stopped early")


def type_name(page, flock, name):
    page.get_by_label(f"Name of the player: {flock}").click()
    page.keyboard.type(name)


def middle(control):
    control.scroll_into_view_if_needed()
    arrive(control.page)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Finger:
    """Real touches or clicks, which carry their own time: a slow machine cannot stretch the gap between two."""

    def __init__(self, page):
        self._device, self._time = page.context.new_cdp_session(page), 0
        self._touching = page.viewport_size["width"] < 900

    def tap(self, spot, after=None, at=None):
        """`after` is in seconds from the last tap, and `at` by the clock."""
        self._time = at or (self._time + after if after else max(time.time(), self._time + 0.01))
        point, when = {"x": spot[0], "y": spot[1]}, {"timestamp": self._time}
        if self._touching:
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                self._device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points} | when)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": 2 if after else 1}
                self._device.send("Input.dispatchMouseEvent", point | click | when)


def double_tap(page, control, landed):
    """The worst case: the page has moved on when the second tap comes. It is refused, and the page says so."""
    finger, spot = Finger(page), middle(control)
    finger.tap(spot)
    expect(landed).to_be_visible()
    finger.tap(spot, after=0.25)
    expect(page.locator(".status")).to_contain_text(re.compile("Too quick!|Still saving"))
    arrive(page)


def swipe(page, start, end, steps=8):
    finger = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(np.linspace(start, end, steps).tolist()):
        kind = "touchMove" if number else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def choose_file(page, label, data, name="table.jpg", kind="image/jpeg"):
    with page.expect_file_chooser() as chooser:
        page.get_by_text(label, exact=True).click()
    chooser.value.set_files({"name": name, "mimeType": kind, "buffer": data})


def on_screen(page, point):
    """Where a pixel of the photo is."""
    script = """([x, y]) => {
        const svg = document.querySelector(".viewport");
        svg.scrollIntoView({ block: "center" });
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y];
    }"""
    page.locator(".viewport").wait_for()
    arrive(page)
    return page.evaluate(script, [float(value) for value in point])


def place_of(page):
    """What is open on this screen, and what is drafted in it."""
    return state_of(page, "place")


def rows_on(page):
    return page.evaluate("import('/static/js/store/box.js').then((box) => box.openRows().tiles)")


def shown_game(app):
    return app.editor.game(app.poll()["game"])


def taught(app):
    return [str(each.lesson.face) for each in app.box.lessons()]


def scanned(code):
    """What a camera reads in a QR code."""
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_COLOR)
    return cv2.QRCodeDetector().detectAndDecode(picture)[0]


def tap_within(page, corners, side):
    side = "NESW".index(side)
    page.mouse.click(*on_screen(page, 0.4 * corners.mean(axis=0) + 0.3 * (corners[side] + corners[(side + 1) % 4])))


def tap_side(page, app, row, col, side):
    game = shown_game(app)
    tap_within(page, game.table.corners(game.scan.origin.of((row, col))), side)


def expect_total(page, name, total):
    expect(page.locator(".sum", has_text=name).locator(".total")).to_have_text(f"= {total}")


def expect_totals(page, totals):
    for colour, total in totals.items():
        expect_total(page, colour.capitalize(), total)


def expect_accessible(page):
    expect(page.locator(".curtain")).to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)")
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in serious] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def drop(page, *files, event="new DragEvent('drop', { dataTransfer: files, bubbles: true })"):
    script = """(all) => {
        const files = new DataTransfer();
        const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
        for (const text of all) files.items.add(new File([bytes(text)], "table.jpg"));
        document.body.dispatchEvent(EVENT);
    }"""
    page.evaluate(script.replace("EVENT", event), [base64.b64encode(each).decode() for each in files])


def open_questions(page):
    """Those that cannot change the winner are only offered."""
    expect(page.locator(".question, .offer")).to_be_visible()
    if page.locator(".offer").count():
        page.locator(".offer").click()
    return page


def answer_all(page, app, answer):
    """Answers every question, those that are only offered too, by `answer(game)`. Gives their kinds."""
    kinds = []
    while (game := shown_game(app)).scan.questions:
        open_questions(page)
        kinds.append(game.scan.questions[0].kind)
        assert len(kinds) < 30, kinds
        scene = page.locator(f".question.about-{kinds[-1]}").element_handle()
        answer(game)
        scene.wait_for_element_state("hidden")
        arrive(page)
    return kinds


def add_fish(page, count, row=1, col=1):
    """Rings fish that were not proposed, by the keyboard."""
    open_questions(page)
    for _ in range(count):
        page.get_by_role("button", name=f"Row {row}, column {col}: one more fish").first.press("Enter")
