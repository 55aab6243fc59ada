"""Another device is played by the test client's remote address: nothing here touches a network."""

import pytest

from moutons.web.app import create_app
from moutons.web.net.addresses import EVERYWHERE, Site
from tests.networks import HOME, Adapter, plug_in
from tests.web.tables import PLAIN

LAPTOP = "http://192.168.1.23:8642"


@pytest.fixture(autouse=True)
def _on_a_home_network(app, monkeypatch, tmp_path):
    plug_in(monkeypatch, Adapter("docker0", "172.17.0.1"), Adapter("eth0", "169.254.3.4"), HOME)
    app.site = Site(EVERYWHERE, 8642, tmp_path / "addresses.txt")


@pytest.fixture
def phone(app):
    phone = create_app(app).test_client()
    phone.environ_base["REMOTE_ADDR"] = "192.168.1.50"
    return phone


def test_the_home_network_is_offered_first(client, app):
    assert app.site.phone_hosts() == ["192.168.1.23", "172.17.0.1"]
    assert [each["doubtful"] for each in client.get("/page/pairing").json["addresses"]] == [False, True]
    assert client.get("/page/pairing").json["addresses"][0]["url"] == f"{LAPTOP}/?token={app.code.token}"


def test_without_the_token_no_route_gives_anything(phone, app, lay):
    values = {
        "lesson_id": 1,
        "game_id": lay(PLAIN),
        "photo_id": "0",
        "number": 0,
        "filename": "js/main.js",
        "what": "marks",
        "way": "undo",
    }
    urls = phone.application.url_map
    for rule in urls.iter_rules():
        name = "red" if "figure" in rule.endpoint else "wolf" if "/rules/" in rule.rule else "ponds"
        path = urls.bind("").build(rule.endpoint, {each: values.get(each, name) for each in rule.arguments})
        for method in rule.methods - {"HEAD"}:
            response = phone.open(LAPTOP + path, method=method, headers={"X-Forwarded-For": "127.0.0.1"})
            assert response.status_code == 401, (method, path)
            assert "Scan the QR code" in response.text
            assert app.code.token not in response.text
            assert app.code.digits not in response.text
    assert not app.poll()["phone"]


def test_the_token_becomes_a_cookie_and_leaves_the_address(phone, client, app):
    assert not client.get("/page/pulse").json["phone"]
    response = phone.get(f"{LAPTOP}/?token={app.code.token}")
    assert (response.status_code, response.location) == (303, "/")
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert phone.get(f"{LAPTOP}/").status_code == 200
    assert phone.delete(f"{LAPTOP}/page/shown", headers={"Origin": LAPTOP}).status_code == 200
    assert client.get("/page/pulse").json["phone"]


@pytest.mark.parametrize("token", ["", "last-week", "bêêê"])
def test_a_wrong_token_leads_to_the_page_that_says_to_scan(phone, token):
    response = phone.get(f"{LAPTOP}/?token={token}", headers={"Accept-Language": "fr"}, follow_redirects=True)
    assert response.status_code == 401
    assert "Scannez le QR code" in response.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "127.0.0.1:8642", "Origin": "http://127.0.0.1:8642"}, 200),
        ({"Host": "[::1]:8642"}, 200),
        ({"Host": "192.168.1.23:8642"}, 200),
        ({"Host": "other.example:8642"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "192.168.1.99"}, 403),
        ({"Host": "["}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_from_loopback(client, headers, status):
    assert client.delete("/page/shown", headers=headers).status_code == status


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/page/face?face=RRRR", "/nowhere"])
def test_the_content_security_policy_is_strict(client, path):
    with client.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def typed(phone, code, device="192.168.1.50"):
    return phone.post(
        f"{LAPTOP}/", data={"code": code}, headers={"Origin": LAPTOP}, environ_base={"REMOTE_ADDR": device}
    )


def wrong(app):
    return "111111" if app.code.digits == "000 000" else "000000"


@pytest.mark.parametrize("gap", ["", " ", "-", "\u00a0"])
def test_a_phone_without_its_cookie_types_the_six_digits(phone, client, app, gap):
    page = phone.get(f"{LAPTOP}/")
    assert "Not Secure" in page.text
    assert "form-action 'self'" in page.headers["Content-Security-Policy"]
    for slip in ("", "12345", "bêêê", wrong(app)):
        assert "Those are not the digits" in typed(phone, slip).text
    assert phone.get(f"{LAPTOP}/page/pulse").status_code == 401
    assert typed(phone, client.get("/page/pairing").json["digits"].replace(" ", gap)).status_code == 303
    assert phone.get(f"{LAPTOP}/page/pulse").status_code == 200


def test_a_guesser_is_shut_out_and_the_family_is_not(phone, app):
    for _ in range(5):
        typed(phone, wrong(app), "192.168.1.66")
    refused = typed(phone, app.code.digits, "192.168.1.66")
    assert (refused.status_code, "Only the QR code" in refused.text) == (401, True)
    assert typed(phone, app.code.digits).status_code == 303


def test_guessing_from_many_addresses_leaves_only_the_qr_code(phone, app):
    for number in range(20):
        typed(phone, wrong(app), f"192.168.1.{100 + number}")
    assert typed(phone, app.code.digits).status_code == 401
    assert phone.get(f"{LAPTOP}/?token={app.code.token}", follow_redirects=True).status_code == 200


def test_only_a_phone_that_gets_in_shows_that_an_address_works(phone, client, app):
    phone.get("http://172.17.0.1:8642/?token=wrong")
    client.get(f"http://172.17.0.1:8642/?token={app.code.token}")
    assert app.site.phone_hosts()[0] == HOME.ip
    phone.get(f"http://172.17.0.1:8642/?token={app.code.token}")
    assert app.site.phone_hosts()[0] == "172.17.0.1"


def test_the_rest_of_the_address_survives_the_pairing(phone, app):
    assert phone.get(f"{LAPTOP}/?token={app.code.token}&game=1").location == "/?game=1"
