"""How long a phone waits for its game on slow Wi-Fi: `python -m benchmarks.sending`. It needs Chromium."""

import os
import shutil
import tempfile
import time
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from playwright.sync_api import Browser, sync_playwright

from benchmarks.load import call, serving
from benchmarks.speed import twelve_megapixels

_BYTES_A_SECOND = 10e6 / 8
_SIZE = 4e6


def main() -> None:
    program = shutil.which(os.environ.get("MOUTONS_BROWSER", "chromium"))
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch)) as (_, port), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        waits, alike = [], 0
        for file in twelve_megapixels():
            data = _as_a_phone_saves(file)
            waits.append((_wait(browser, port, data), len(data) / _BYTES_A_SECOND))
            ours = call(port, "GET", f"/api/games/{call(port, 'GET', '/page/pulse')[1]['game']}")[1]["board"]
            alike += ours == call(port, "POST", "/api/games", data)[1]["board"]
            call(port, "DELETE", "/page/shown")
    shares = [wait / sending for wait, sending in waits]
    print("The first step in {:.2f} s, where sending the original takes {:.2f} s.".format(*np.median(waits, axis=0)))
    print(f"That is {median(shares):.2f} of it, and {max(shares):.2f} at worst.")
    print(f"{alike} of {len(waits)} boards are those of the originals.")


def _as_a_phone_saves(file: Path) -> bytes:
    """A photo with enough grain to weigh about 4 MB."""
    picture = np.asarray(cv2.imread(str(file)))
    grainy = cv2.add(picture, np.random.default_rng(0).normal(0, 3, picture.shape).astype(np.int16), dtype=cv2.CV_8U)
    tries = (
        cv2.imencode(".jpg", grainy, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes() for quality in range(92, 99)
    )
    return min(tries, key=lambda data: abs(len(data) - _SIZE))


def _wait(browser: Browser, port: int, data: bytes) -> float:
    """The time from the choice of the file to the first step on the screen, by the page's own clock."""
    with browser.new_context(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True) as phone:
        page = phone.new_page()
        page.goto(f"http://phone.localhost:{port}/")
        page.locator("input[capture]").first.wait_for(state="attached")
        time.sleep(1)  # the samples' pictures arrive
        # Only now: throttled while it loads, Chromium now and then stops reading its sockets for good.
        network = phone.new_cdp_session(page)
        network.send("Network.enable")
        slow = {"latency": 5, "downloadThroughput": _BYTES_A_SECOND, "uploadThroughput": _BYTES_A_SECOND}
        network.send("Network.emulateNetworkConditions", {"offline": False, **slow})
        page.evaluate("""() => {
            addEventListener("change", () => (window.began = performance.now()), true);
            const note = () => document.querySelector("main.game") && (window.ended ??= performance.now());
            new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
        }""")
        page.locator("input[capture]").first.set_input_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data}
        )
        page.wait_for_selector("main.game")
        return float(page.evaluate("(ended - began) / 1000"))


if __name__ == "__main__":
    main()
