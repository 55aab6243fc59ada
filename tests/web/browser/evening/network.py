"""A server that can be killed, and each screen's bad Wi-Fi. All of it is on loopback."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_HOST = "127.0.0.1"


class Computer:
    """Runs the Moutons that is installed in the folder `MOUTONS_OTHER_VERSION`, or else this one."""

    def __init__(self, folder):
        self.folder = folder
        self._start()

    def _start(self):
        options = ["--host", _HOST, "--port", "0", "--no-browser", "--data-dir", str(self.folder)]
        command = [sys.executable, "-m", "moutons.cli.main", *options]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, cwd=os.environ.get("MOUTONS_OTHER_VERSION"))
        self.port = next(int(found[1]) for line in self._process.stdout if (found := re.search(rb":(\d+)/", line)))

    def restart(self):
        self.close()
        self._start()

    def close(self):
        self._process.kill()
        self._process.communicate()

    def call(self, method, path, body=None, headers=()):
        with closing(HTTPConnection(_HOST, self.port, timeout=60)) as connection:
            connection.request(method, path, body, dict(headers))
            reply = connection.getresponse()
            return reply.status, reply.getheaders(), reply.read()

    def games(self):
        return [game["id"] for game in json.loads(self.call("GET", "/page/games")[2])["games"]]

    def totals(self):
        return json.loads(self.call("GET", f"/api/games/{self.games()[0]}")[2])["totals"]

    def clear(self):
        for path in [*(f"/page/games/{game}" for game in self.games()), "/page/box/lessons"]:
            assert self.call("DELETE", path)[0] == 200


class WiFi(ThreadingHTTPServer):
    """It delays requests and replies, and loses some changes on the way there or back."""

    request_queue_size = 64

    def __init__(self, computer):
        super().__init__((_HOST, 0), _Relay)
        self.computer, self.url = computer, f"http://{_HOST}:{self.server_port}/"
        self.fate = lambda changing: (0, 0, None)  # seconds there, seconds back, and "request" or "reply" if lost
        self.changes = []  # the threads that carry one
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def is_quiet(self):
        return not any(thread.is_alive() for thread in self.changes)

    def close(self):
        self.shutdown()
        self.server_close()


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        wifi, changing = self.server, self.command != "GET"
        if changing:
            wifi.changes.append(threading.current_thread())
        there, back, lost = (
            wifi.fate(changing) if self.path.startswith(("/page/games", "/page/pulse")) else (0, 0, None)
        )
        with suppress(OSError, HTTPException):  # the computer is off, or the screen has reloaded
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            time.sleep(there)
            if lost == "request":
                return
            status, headers, reply = wifi.computer.call(self.command, self.path, body or None, self.headers.items())
            time.sleep(back)
            if lost == "reply":
                return
            self.send_response_only(status)
            for name, value in headers:
                # The scripts do not change in an evening, and most of its time would go to checking that.
                lasting = name == "Cache-Control" and self.path.startswith("/static/")
                self.send_header(name, "max-age=3600" if lasting else value)
            self.end_headers()
            self.wfile.write(reply)

    do_GET = do_POST = do_PUT = do_DELETE = relay  # noqa: N815
