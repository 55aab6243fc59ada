"""Sends a server 16 photos, 8 at once, while screens follow along: `python -m benchmarks.load [PHOTO...]`.

Reports its peak memory and how long its pages took. The status is 1 if an upload fails or the memory passes 1.5 GB.
"""

import argparse
import io
import json
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from importlib.resources import files
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import psutil
from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

UPLOADS, AT_ONCE = 16, 8
MAX_MEMORY = 1.5e9
PULSE = 0.35  # seconds between a screen's calls, as on the page


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="*", type=Path, metavar="PHOTO", help="default: the samples, enlarged to 12 MP")
    parser.add_argument("--screens", type=int, default=6, help="how many are open (default: 6)")
    args = parser.parse_args()
    photos = [path.read_bytes() for path in args.photos] or list(enlarged_samples())

    done = threading.Event()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as (server, port),
        ThreadPoolExecutor(args.screens + 1) as watchers,
    ):
        memory = watchers.submit(peak_memory, psutil.Process(server.pid), done)
        screens = [watchers.submit(follow, port, done) for _ in range(args.screens)]
        start = time.perf_counter()
        try:
            with ThreadPoolExecutor(AT_ONCE) as senders:
                statuses = list(senders.map(lambda photo: upload(port, photo), islice(cycle(photos), UPLOADS)))
        finally:
            done.set()
        seconds = time.perf_counter() - start

    print(f"uploads      {statuses.count(201)} of {UPLOADS} succeeded, {AT_ONCE} at once, in {seconds:.1f} s")
    print(f"peak memory  {memory.result() / 1e6:.0f} MB")
    calls = [each for screen in screens for each in screen.result()]
    for kind in sorted({kind for kind, _ in calls}):
        waits = [1000 * wait for each, wait in calls if each == kind]
        print(f"{kind:12} median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms, of {len(waits)} calls")
    return int(statuses.count(201) < UPLOADS or memory.result() > MAX_MEMORY)


def enlarged_samples() -> Iterator[bytes]:
    for sample in files("moutons.sample_images").iterdir():
        if sample.name.endswith(".jpg"):
            file = io.BytesIO()
            Image.open(io.BytesIO(sample.read_bytes())).resize((4000, 3000)).save(file, "JPEG", quality=95)
            yield file.getvalue()


@contextmanager
def serving(folder: Path, host: str = "127.0.0.1") -> Iterator[tuple["subprocess.Popen[bytes]", int]]:
    """Starts a server, and gives its process and its port."""
    options = ["--host", host, "--port", "0", "--no-browser", "--data-dir", str(folder)]
    with subprocess.Popen([sys.executable, "-m", "moutons.cli.main", *options], stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout and re.search(rb":(\d+)/", server.stdout.readline())
            if not address:
                raise SystemExit("The server did not start.")
            yield server, int(address[1])
        finally:
            server.terminate()
            server.communicate()


def call(port: int, method: str, path: str, body: bytes | dict[str, Any] | None = None) -> tuple[int, Any]:
    """Sends a photo or JSON. Gives the status and the answer."""
    if isinstance(body, bytes):
        boundary, data = encode_multipart({"photo": FileStorage(io.BytesIO(body), "table")})
        kind = f"multipart/form-data; boundary={boundary}"
    else:
        data, kind = json.dumps(body).encode(), "application/json"
    with closing(HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
        connection.request(method, path, data, {"Content-Type": kind})
        response = connection.getresponse()
        return response.status, json.load(response)


def expect(port: int, method: str, path: str, body: bytes | dict[str, Any] | None = None) -> Any:  # noqa: ANN401
    status, answer = call(port, method, path, body)
    if status >= 300:
        raise SystemExit(f"{path} answered {status}: {answer}")
    return answer


def upload(port: int, photo: bytes) -> int:
    return call(port, "POST", "/api/games", photo)[0]


def follow(port: int, done: threading.Event) -> list[tuple[str, float]]:
    """Does what an open screen does, and reloads the page at each new game. Gives the seconds that each call took."""
    calls, stamp = [], None
    with closing(HTTPConnection("127.0.0.1", port)) as connection:

        def get(kind: str, path: str) -> bytes:
            start = time.perf_counter()
            connection.request("GET", path)
            response = connection.getresponse()
            body = response.read()
            if response.status != 200:
                raise SystemExit(f"{path} answered {response.status}")
            calls.append((kind, time.perf_counter() - start))
            return body

        while not done.wait(PULSE):
            pulse = json.loads(get("pulse", "/page/pulse"))
            if pulse["game"] and pulse["stamp"] != stamp:
                get("page", "/")
                get("game", f"/page/games/{pulse['game']}")
            stamp = pulse["stamp"]
    return calls


def peak_memory(process: psutil.Process, done: threading.Event) -> int:
    peak = 0
    while not done.wait(0.01):
        # On Windows, a virtual environment's python starts the real one as its child.
        peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children()]))
    return peak


if __name__ == "__main__":
    sys.exit(main())
