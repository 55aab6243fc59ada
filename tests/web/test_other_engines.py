"""One whole journey, from photo to dispute, in Safari's engine and in Firefox."""

import os
import subprocess
from contextlib import closing

import pytest

from moutons.games.storage.box import Box
from tests.web.browser.evening import table
from tests.web.browser.evening.network import Computer
from tests.web.browser.evening.player import LOOK, true_answer

webdriver = pytest.importorskip("selenium.webdriver")
errors = pytest.importorskip("selenium.common")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait
ActionChains, Keys = webdriver.ActionChains, webdriver.Keys

TIMEOUT = 90  # seconds
_NOTE_ERRORS = """
    const note = (text) => (sessionStorage.errors = `${sessionStorage.errors ?? ""} ${text}`);
    addEventListener("error", ({ message }) => note(message));
    addEventListener("unhandledrejection", ({ reason }) => note(reason));"""


@pytest.fixture
def firefox(program):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkit(program, tmp_path):
    """It has no headless mode."""
    path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            setting = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LANGUAGE": "en", "HOME": str(tmp_path)}
            service = webdriver.WebKitGTKService(
                path, env=os.environ | setting | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            )
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Hands:
    def __init__(self, driver):
        self.driver = driver
        passing = errors.ElementClickInterceptedException, errors.StaleElementReferenceException
        self._wait = WebDriverWait(driver, TIMEOUT, 0.1, passing)

    def until(self, condition):
        return self._wait.until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def sees(self, selector, text):
        self.until(lambda: text in self.find(selector).get_property("textContent"))

    def look(self):
        return self.driver.execute_script(f"return ({LOOK})()")

    def press(self, name, group=None):
        def is_meant(button):
            return button["name"].startswith(name) and group in (None, button.get("group"))

        self.arrive()
        self.until(lambda: self.click(next(filter(is_meant, self.look()["buttons"]), None)))

    def arrive(self):
        self.until(lambda: not self.look()["waiting"])

    def click(self, button):
        if button:
            script = "seen[arguments[0]].scrollIntoView({ block: 'center' }); return seen[arguments[0]]"
            self.driver.execute_script(script, button["number"]).click()
        return button

    def answer(self):
        """Whether the podium is final."""
        sight = self.look()
        if sight["panel"] == "question" and not sight["waiting"]:
            self.click(true_answer(sight))
        elif sight["panel"] == "result":
            self.press("Answer")
        return sight["panel"] == "result.final"


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_from_photo_to_dispute(engine, request, tmp_path):
    driver, photo = request.getfixturevalue(engine), tmp_path / "table.jpg"
    hands = Hands(driver)
    photo.write_bytes(table.photo())
    with closing(Computer(tmp_path / "data")) as computer:
        driver.set_window_size(1280, 900)
        driver.get(f"http://127.0.0.1:{computer.port}/")
        driver.execute_script(_NOTE_ERRORS)
        hands.find("input[type=file]").send_keys(str(photo))
        hands.find(".page:not([inert]) .seat.black input").send_keys("Beex", Keys.BACKSPACE, Keys.ENTER)
        hands.press("Done")
        hands.press("Blue", "Order of leaving")
        hands.find(".leaving .badge")
        hands.press("Nobody else stopped early")
        hands.until(hands.answer)
        podium = {
            name: f"= {total}"
            for name, total in zip(("Red", "Blue", "Yellow", "Bee"), table.TOTALS.values(), strict=True)
        }
        assert hands.look()["totals"] == podium
        assert all(table.is_true(taught.lesson) for taught in Box(computer.folder).lessons())

        # Red asks why the field scores nothing, and claims that the wolf is a hunter.
        hands.arrive()
        field = hands.find("[aria-label^='Row 1, column 2:']")
        ActionChains(driver).move_to_element_with_offset(field, field.size["width"] // 3, 0).click().perform()
        hands.sees(".why", "The wolf cancels it.")
        assert driver.execute_script("return arguments[0].getBoundingClientRect().width", hands.find(".bite")) > 0
        ActionChains(driver).send_keys(Keys.ESCAPE).perform()
        hands.find(".podium")
        hands.arrive()
        ActionChains(driver).move_to_element(hands.find("[aria-label^='Row 1, column 1:']")).click().perform()
        hands.press("Hunter", "Character")
        hands.sees(".compare", "Your correction")
        driver.refresh()
        driver.execute_script(_NOTE_ERRORS)
        hands.press("Save")
        hands.until(lambda: hands.look()["totals"] == podium | {"Red": "= 2"})
        hands.press("Undo", "notices")
        hands.until(lambda: hands.look()["totals"] == podium)

        # WebKit throws if the history is written to more than a hundred times in a row.
        for name in ("Correct", "The whole grid is wrong", "Frame the middle"):
            hands.press(name)
        before = hands.find(".quad").get_attribute("d")
        hands.arrive()
        ActionChains(driver).drag_and_drop_by_offset(hands.find(".knob"), -20, -20).perform()
        hands.until(lambda: hands.find(".quad").get_attribute("d") != before)
        before = hands.find(".quad").get_attribute("d")
        driver.execute_script("arguments[0].focus()", hands.find(".handle"))
        ActionChains(driver).send_keys((Keys.ARROW_UP + Keys.ARROW_DOWN) * 60 + Keys.ARROW_LEFT).perform()
        hands.until(lambda: hands.find(".quad").get_attribute("d") != before)
        driver.back()
        hands.find(".podium")
        assert driver.execute_script("return sessionStorage.errors ?? null") is None
