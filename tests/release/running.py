"""Runs the installed Moutons as another program would: by its command, and over HTTP."""

import io
import json
import re
import subprocess
import sysconfig
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

ROOT = Path(__file__).parents[2]
MOUTONS = Path(sysconfig.get_path("scripts")) / "moutons"


def moutons(*words):
    return subprocess.run([MOUTONS, *words], cwd=ROOT, input="", capture_output=True, encoding="utf-8")


@contextmanager
def served(data_dir):
    """Gives a function that sends a request to a new server."""
    command = [MOUTONS, "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", "--data-dir", data_dir]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = next(int(found[1]) for line in server.stdout if (found := re.search(r":(\d+)/", line)))
            yield partial(_request, port)
        finally:
            server.kill()


def _request(port, path, **files):
    """The status and the JSON of a GET, or with files of a POST."""
    boundary, body = encode_multipart({key: FileStorage(io.BytesIO(data), "table.jpg") for key, data in files.items()})
    form = (body, {"Content-Type": f"multipart/form-data; boundary={boundary}"}) if files else ()
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        connection.request("POST" if files else "GET", path, *form)
        response = connection.getresponse()
        return response.status, json.loads(response.read())
