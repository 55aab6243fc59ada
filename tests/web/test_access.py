"""Another device is played by the test client's remote address: nothing here touches a network."""

from types import SimpleNamespace

import pytest

from moutons.web.app import create_app
from moutons.web.net import addresses
from moutons.web.net.addresses import EVERYWHERE, Site, network_addresses
from tests.web.tables import PLAIN

LAPTOP = "http://192.168.1.23:8642"


@pytest.fixture(autouse=True)
def _on_a_home_network(room, monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.23"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip), SimpleNamespace(ip=("fe80::1", 0, 0))])
        for name, ip in interfaces.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    room.site = Site(EVERYWHERE, 8642)


@pytest.fixture
def phone(room):
    phone = create_app(room).test_client()
    phone.environ_base["REMOTE_ADDR"] = "192.168.1.50"
    return phone


def test_the_home_network_is_offered_first(client, room):
    assert network_addresses() == ["192.168.1.23", "172.17.0.1", "169.254.3.4"]
    assert client.get("/page/pairing").json["addresses"][0]["url"] == f"{LAPTOP}/?token={room.token}"


def test_without_the_token_no_route_gives_anything(phone, room, lay):
    values = {
        "lesson_id": 1,
        "game_id": lay(PLAIN),
        "photo_id": "0",
        "filename": "js/main.js",
        "what": "marks",
        "way": "undo",
    }
    urls = phone.application.url_map
    for rule in urls.iter_rules():
        name = "red" if "figure" in rule.endpoint else "ponds"
        path = urls.bind("").build(rule.endpoint, {each: values.get(each, name) for each in rule.arguments})
        for method in rule.methods - {"HEAD"}:
            response = phone.open(LAPTOP + path, method=method, headers={"X-Forwarded-For": "127.0.0.1"})
            assert response.status_code == 401, (method, path)
            assert "Scan the QR code" in response.text
            assert room.token not in response.text
    assert not room.pulse()["phone"]


def test_the_token_becomes_a_cookie_and_leaves_the_address(phone, client, room):
    assert not client.get("/page/pulse").json["phone"]
    response = phone.get(f"{LAPTOP}/?token={room.token}")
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
