"""Real Chromium, against the real server on loopback."""

import re
import threading

import cv2
import flask
import pytest
from playwright.sync_api import expect, sync_playwright

from moutons.web.app import Server
from moutons.web.net.addresses import AS_A_PHONE, Site

# Each new window would build its address bar's menus, for a second of the processor.
_MENUS = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup"
# Our list replaces Playwright's, so it repeats those that steady a test or keep the browser off the internet.
_AS_PLAYWRIGHT = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,ThirdPartyStoragePartitioning,"
    "AvoidCorsURLLoaderRestartOnRedirect,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,"
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
QUIET += [f"--disable-features={_MENUS},{_AS_PLAYWRIGHT}"]
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1440, "height": 900}}
TIMEOUT_MS = 30_000
_QUICK_CURTAIN = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".curtain { animation-duration: 1ms !important }");
    document.adoptedStyleSheets = [sheet];
}"""


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("browser"), "127.0.0.1", range(1))
    server.context.keep_house = lambda: None  # or a backup would come in the middle of a test
    threading.Thread(target=server.run, daemon=True).start()
    return server


@pytest.fixture
def app(server):
    app = server.context
    for table in ("games", "renamings", "rows"):
        app.database.write(f"DELETE FROM {table}")
    app.amendments.forget()
    app.amendments.forgotten = {}
    app.editor.reveals.seconds = 0
    return app


@pytest.fixture
def phones_are_elsewhere(app, monkeypatch):
    """All call from loopback here, so a phone is told by the name that it calls. It then has to be paired."""
    monkeypatch.setattr(Site, "is_the_computer", lambda *_: not flask.request or "localhost" not in flask.request.host)
    app.remove_phones()


@pytest.fixture(scope="package")
def browser(chromium, samples, tmp_path_factory):
    """Its webcam shows the first sample."""
    film = tmp_path_factory.mktemp("webcam") / "table.y4m"
    frame = cv2.imread(str(samples / "first-game.jpg"))
    # Video keeps its brightness between 16 and 235, as this conversion does.
    header = f"YUV4MPEG2 W{frame.shape[1]} H{frame.shape[0]} F5:1 Ip A1:1 C420jpeg\nFRAME\n"
    film.write_bytes(header.encode() + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())
    webcam = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET + webcam)
        yield browser
        browser.close()


@pytest.fixture
def screen(browser, app):
    """Opens the page on a new device. A script error, a breach of the policy, or a call elsewhere fails the test.

    Scenes come in at once, unless the test is about that and asks for the `curtain`.
    """
    contexts, faults = [], []

    def screen(phone=False, locale="en-GB", browser=browser, curtain=False, **options):
        options = (PHONE if phone else LAPTOP) | {"locale": locale, "reduced_motion": "reduce"} | options
        context = browser.new_context(**options)
        if not curtain:
            context.add_init_script(_QUICK_CURTAIN)
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        url = app.pairing_url(AS_A_PHONE) if phone else app.site.own_url
        ours = re.compile(rf"http://(127\.0\.0\.1|[\w-]+\.localhost):{app.site.port}/")
        page.on("request", lambda request: ours.search(request.url) or faults.append(request.url))
        page.goto(url)
        page.wait_for_selector("main")
        return page

    screen.faults = faults
    yield screen
    for context in contexts:
        context.close()
    assert faults == []
