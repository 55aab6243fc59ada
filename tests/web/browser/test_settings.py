"""The computer's settings, and how it is kept awake."""

import sys
import threading
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from moutons.web.autostart import Autostart
from moutons.web.net.addresses import EVERYWHERE
from tests.networks import HOME, plug_in
from tests.web.browser.hands import Finger, expect_accessible, menu, middle, press, scanned
from tests.web.tables import PLAIN

_COUNT_LOCKS = """{
    window.locks = [];
    navigator.wakeLock.request = async () => {
        const lock = { held: true, release: () => lock.held && ((lock.held = false), lock.onrelease()) };
        return locks.push(lock), lock;
    };
}"""


@pytest.fixture
def laptop(screen):
    menu(laptop := screen(), "Settings")
    return laptop


def test_a_phone_is_listed_removed_and_shut_out(screen, phones_are_elsewhere):
    kept, removed = screen(phone=True, user_agent="Android"), screen(phone=True, user_agent="iPhone")
    menu(laptop := screen(), "Settings")
    expect(laptop.locator(".phone b")).to_have_text(["iPhone", "Android"])
    expect(laptop.locator(".phone").first).to_contain_text("Last visit")
    expect_accessible(laptop)
    laptop.locator(".phone", has_text="iPhone").get_by_role("button", name="Remove").click()
    laptop.locator(".danger").click()
    expect(removed.get_by_role("heading", name="Scan the QR code")).to_be_visible()
    expect(laptop.locator(".phone b")).to_have_text(["Android"])
    kept.reload()
    expect(kept.locator("main.start")).to_be_visible()
    expect(kept.get_by_role("button", name="Settings")).to_have_count(0)


@pytest.mark.skipif(sys.platform == "win32", reason="it would write to the registry")
def test_each_tap_on_the_switch_counts(laptop, app, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(app, "autostart", Autostart(tmp_path))
    switch, finger = laptop.get_by_role("switch"), Finger(laptop)
    expect(switch).not_to_be_checked()
    spot, answered = middle(switch), []
    laptop.on("response", lambda reply: reply.url.endswith("/autostart") and answered.append(reply.request.method))
    for _ in range(3):
        finger.tap(spot)
    expect(switch).to_be_checked()
    for _ in range(100):  # polls, which go on whatever happens
        if len(answered) < 3:
            laptop.wait_for_event("response")
    assert answered == ["PUT", "DELETE", "PUT"]
    laptop.reload()
    expect(switch).to_be_checked()
    assert app.autostart.is_on()


def test_stopping_asks_first_and_the_page_comes_back_with_moutons(laptop, app, monkeypatch):
    monkeypatch.setattr(app, "stopped", threading.Event())  # the other tests still need this server
    press(laptop, "Stop Moutons")
    assert not app.stopped.is_set()
    press(laptop, "Stop")
    expect(laptop.get_by_role("heading", name="Moutons has stopped.")).to_be_visible()
    assert app.stopped.is_set()
    laptop.route("**/page/pulse", lambda route: route.abort())
    laptop.wait_for_event("requestfailed")
    laptop.unroute("**/page/pulse")
    expect(laptop.get_by_role("heading", name="Settings")).to_be_visible()


def test_the_card_prints_with_a_code_that_scans(laptop, app, monkeypatch):
    monkeypatch.setattr(app, "site", replace(app.site, host=EVERYWHERE, history_file=None))
    monkeypatch.setattr(app.name, "host", "moutons-1a2b.local")
    plug_in(monkeypatch, HOME)
    laptop.get_by_role("link", name="Print the card").click()
    laptop.evaluate("() => { window.print = () => (document.title = 'printed') }")
    press(laptop, "Print")
    expect(laptop).to_have_title("printed")
    laptop.emulate_media(media="print")
    expect(laptop.get_by_role("button")).to_have_count(0)
    assert scanned(laptop.locator("article > svg")) == f"http://moutons-1a2b.local:{app.site.port}/start"


def test_the_computer_stays_awake_for_the_evening_and_no_longer(screen, lay):
    laptop = screen()
    laptop.add_init_script(_COUNT_LOCKS)
    laptop.clock.install()
    laptop.reload()

    def expect_locks(held):
        laptop.wait_for_function("(held) => `${locks.map((lock) => lock.held)}` === `${held}`", arg=held)

    expect_locks([True])
    laptop.evaluate("locks[0].release()")  # as the browser does when the page is hidden
    laptop.clock.fast_forward("00:06")
    expect_locks([False, True])
    laptop.clock.fast_forward("04:01:00")
    expect_locks([False, False])
    lay(PLAIN)
    expect_locks([False, False, True])
