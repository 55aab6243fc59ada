"""Large uploads through waitress, on loopback."""

import errno
import json
import tempfile
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest

from moutons.games.scanner import MAX_PHOTO_BYTES
from moutons.web.errors import MAX_REQUEST_BYTES
from moutons.web.net.server import listen, serve


@pytest.fixture
def post(client):
    """Sends a photo of some size, and gives the status and the body of the answer."""
    listener = listen("127.0.0.1", range(1))
    threading.Thread(target=serve, args=(client.application, listener, 1), daemon=True).start()

    def post(size, headers_only=False):
        start = b'--edge\r\nContent-Disposition: form-data; name="photo"; filename="a.jpg"\r\n\r\n'
        body = None if headers_only else start + bytes(size) + b"\r\n--edge--\r\n"
        headers = {"Content-Type": "multipart/form-data; boundary=edge", "Content-Length": len(body) if body else size}
        with closing(HTTPConnection(*listener.getsockname(), timeout=60)) as connection:
            connection.request("POST", "/api/games", body, headers)
            response = connection.getresponse()
            return response.status, response.read()

    return post


def test_a_photo_past_the_limit_gets_json(post):
    status, body = post(MAX_PHOTO_BYTES + 10**6)
    assert (status, json.loads(body)["error"]) == (413, "too-large")


def test_a_request_too_large_for_any_file_is_refused_from_its_headers(post):
    status, body = post(MAX_REQUEST_BYTES, headers_only=True)
    assert (status, b"Too Large" in body) == (413, True)


def test_a_photo_that_arrives_on_a_full_disk_is_explained(post, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    status, body = post(6 * 10**6)
    assert (status, json.loads(body)["error"]) == (409, "disk-full")
