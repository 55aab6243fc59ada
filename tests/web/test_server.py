"""Large uploads through waitress, on loopback."""

import errno
import json
import tempfile
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from waitress.buffers import OverflowableBuffer

from moutons.games.scanner import MAX_PHOTO_BYTES
from moutons.web.app import Server
from moutons.web.errors import MAX_REQUEST_BYTES
from moutons.web.net.addresses import Site

FORM = {"Content-Type": "multipart/form-data; boundary=edge"}


@pytest.fixture
def app(tmp_path):
    server = Server(tmp_path / "data", "127.0.0.1", range(1))
    (serving := threading.Thread(target=server.run)).start()
    yield server.context
    server.context.stopped.set()
    serving.join()


@pytest.fixture
def post(app):
    """Sends a body, or only the headers, and gives the status and the body of the answer."""

    def post(body, path="/api/games", **headers):
        with closing(HTTPConnection("127.0.0.1", app.site.port, timeout=60)) as connection:
            connection.request("POST", path, body, FORM | {name.replace("_", "-"): v for name, v in headers.items()})
            response = connection.getresponse()
            return response.status, response.read()

    return post


@pytest.fixture
def kept(monkeypatch):
    """The size of each piece that waitress has put in a buffer, on its way in or out."""
    sizes, append = [], OverflowableBuffer.append
    monkeypatch.setattr(OverflowableBuffer, "append", lambda self, data: sizes.append(len(data)) or append(self, data))
    return sizes


@pytest.fixture
def _from_elsewhere(monkeypatch):
    monkeypatch.setattr(Site, "is_the_computer", lambda *_: False)


def form_of(photo):
    return b'--edge\r\nContent-Disposition: form-data; name="photo"; filename="a.jpg"\r\n\r\n%b\r\n--edge--\r\n' % photo


@pytest.mark.parametrize("path", ["/api/games", "/page/games"])
def test_a_jpeg_past_the_limit_is_asked_for_smaller(post, first_game, path):
    status, body = post(form_of(first_game + bytes(MAX_PHOTO_BYTES)), path)
    assert (status, json.loads(body)["text"]) == (413, "This photo is over 50 MB. Send a smaller copy.")


def test_json_past_its_limit_is_not_called_a_photo(post):
    status, body = post(json.dumps({"seating": "a" * 70_000}), "/page/games/by-hand")
    refusal = {"error": "too-large", "text": "This request is too large: the most is 64 kB."}
    assert (status, json.loads(body)) == (413, refusal)


def test_a_request_too_large_for_any_file_is_refused_from_its_headers(post):
    status, body = post(None, Content_Length=MAX_REQUEST_BYTES)
    assert (status, b"Too Large" in body) == (413, True)


def test_a_photo_that_arrives_on_a_full_disk_is_explained(post, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", no_room)
    status, body = post(form_of(bytes(6 * 10**6)))
    assert (status, json.loads(body)["error"]) == (409, "disk-full")


@pytest.mark.usefixtures("_from_elsewhere")
@pytest.mark.parametrize("path", ["/api/games", "/page/backups/restore", "/", "/nowhere"])
def test_nothing_of_a_strangers_upload_is_kept(post, app, kept, path):
    assert post(form_of(bytes(20 * 10**6)), path, Cookie=f"moutons-{app.site.port}=old")[0] == 401
    assert 0 < sum(kept) < 10_000


@pytest.mark.usefixtures("_from_elsewhere")
def test_a_strangers_upload_of_no_stated_length_is_refused_from_its_headers(post):
    status, body = post(None, Transfer_Encoding="chunked", Expect="100-continue")
    assert (status, json.loads(body)["error"]) == (401, "not-paired")


def test_nothing_is_kept_of_an_upload_from_another_site_on_the_computer(post, kept):
    assert post(form_of(bytes(20 * 10**6)), Origin="http://other.example")[0] == 403
    assert 0 < sum(kept) < 10_000


@pytest.mark.usefixtures("_from_elsewhere")
@pytest.mark.parametrize("chunked", [False, True])
def test_a_paired_phones_upload_is_read(post, app, first_game, chunked):
    cookie = f"moutons-screen=small-12345678; moutons-{app.site.port}={app.phones.pair('')}"
    status, body = post(iter([form_of(first_game)]) if chunked else form_of(first_game), Cookie=cookie)
    assert (status, json.loads(body)["winners"]) == (201, ["yellow"])


def test_a_bug_is_written_down_for_a_server_with_no_window(post, app, monkeypatch, tmp_path):
    monkeypatch.setattr(app.tables, "start", lambda *_: 1 / 0)
    status, body = post(form_of(b"photo"), "/page/games")
    assert (status, "moutons.log" in json.loads(body)["text"]) == (500, True)
    assert "ZeroDivisionError" in (tmp_path / "data" / "moutons.log").read_text()
