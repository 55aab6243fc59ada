"""A phone is paired once. It is played by the test client's remote address: nothing here touches a network."""

import re
from contextlib import ExitStack, closing
from time import time

import pytest

from moutons.web.app import create_app
from moutons.web.context import AppContext
from moutons.web.net import phones
from moutons.web.net.addresses import EVERYWHERE, Site
from moutons.web.net.phones import Phones
from moutons.web.net.qr import qr_path
from tests.networks import HOME, plug_in

NUMERIC, NAMED = "http://192.168.1.23:8642", "http://moutons-1a2b.local:8642"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Safari/604.1"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36"
DAY = 24 * 3600


class Home:
    """A computer that can be restarted, and the devices that call it."""

    def __init__(self, folder):
        self.folder, self.opened = folder, ExitStack()
        self.restart()

    def restart(self):
        self.opened.close()
        self.app = self.opened.enter_context(closing(AppContext(self.folder, Site(EVERYWHERE, 8642))))
        self.app.name.host = "moutons-1a2b.local"
        self.flask = create_app(self.app)
        self.computer = self.flask.test_client()

    def device(self, agent=ANDROID):
        device = self.flask.test_client()
        device.environ_base |= {"REMOTE_ADDR": "192.168.1.50", "HTTP_USER_AGENT": agent}
        return device

    def paired(self, agent=ANDROID):
        (phone := self.device(agent)).get(self.app.pairing_url(HOME.ip))
        return phone

    def lets_in(self, phone, address=NUMERIC):
        phone.application = self.flask
        return phone.get(f"{address}/page/pulse").status_code == 200

    def listed(self):
        return self.computer.get("/page/computer").json["phones"]


@pytest.fixture
def home(tmp_path, monkeypatch):
    plug_in(monkeypatch, HOME)
    home = Home(tmp_path / "data")
    with home.opened:
        yield home


def secret_of(phone):
    return phone.get_cookie("moutons-8642", domain=HOME.ip).value


def test_a_phone_outlasts_a_restart_and_the_code_does_not(home):
    phone, url, digits = home.paired(), home.app.pairing_url(HOME.ip), home.app.code.digits
    home.restart()
    stranger = home.device()
    stranger.get(url)
    stranger.post(f"{NUMERIC}/", data={"code": digits})
    assert (home.lets_in(phone), home.lets_in(stranger)) == (True, digits == home.app.code.digits)
    assert url != home.app.pairing_url(HOME.ip)


def test_each_has_its_own_secret_which_is_stored_nowhere(home):
    secrets = {secret_of(home.paired()) for _ in range(2)} - {home.app.code.token}
    stored = b"".join(bytes(file) + file.read_bytes() for file in home.folder.rglob("*") if file.is_file())
    assert (len(secrets), any(secret.encode() in stored for secret in secrets)) == (2, False)
    (thief := home.device()).set_cookie("moutons-8642", home.listed()[0]["id"], domain=HOME.ip)
    assert not home.lets_in(thief)


def test_the_list_names_each_phone_once_however_often_it_scans(home):
    home.paired(IPHONE).get(home.app.pairing_url(HOME.ip))
    home.paired()
    home.paired("curl/8")
    home.computer.get(home.app.pairing_url("127.0.0.1"))
    assert [phone["kind"] for phone in home.listed()] == ["", "Android", "iPhone"]


def test_a_removed_phone_stays_out_by_its_cookie_its_icon_and_its_history(home):
    kept, removed, scanned = home.paired(), home.paired(IPHONE), home.app.pairing_url(HOME.ip)
    icon = removed.get(f"{NUMERIC}/manifest.webmanifest").json["start_url"]
    assert home.computer.delete(f"/page/computer/phones/{home.listed()[0]['id']}").status_code == 200
    for url in (scanned, NUMERIC + icon):
        assert removed.get(url, follow_redirects=True).status_code == 401
    home.restart()
    assert (home.lets_in(kept), home.lets_in(removed)) == (True, False)
    assert home.computer.delete("/page/computer/phones").json["phones"] == []
    home.restart()
    assert not home.lets_in(kept)


def test_one_that_has_not_come_for_months_is_forgotten(home, monkeypatch):
    regular, guest = home.paired(), home.paired(IPHONE)
    for days in (100, 200):
        monkeypatch.setattr(phones, "time", lambda days=days: time() + days * DAY)
        assert home.lets_in(regular)
        assert days == 100 or not home.lets_in(guest)
        home.restart()
    assert ([each["kind"] for each in home.listed()], len(list(home.folder.glob("phones/*")))) == (["Android"], 1)


def test_only_the_computer_sees_and_changes_its_settings(home):
    phone, rules = home.paired(), [each for each in home.flask.url_map.iter_rules() if "/computer" in each.rule]
    asked = [(rule.rule, method) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}]
    assert {phone.open(NUMERIC + path, method=method).status_code for path, method in asked} == {403}
    assert (len(asked), home.lets_in(phone), home.app.stopped.is_set()) == (7, True, False)


def test_a_new_code_gives_the_digits_their_tries_back(home):
    phone = home.device()
    for _ in range(5):
        phone.post(f"{NUMERIC}/", data={"code": "111111" if home.app.code.digits == "000 000" else "000000"})
    assert home.computer.get("/page/pairing").json["guessed"]
    assert 'name="code"' in phone.get(f"{NUMERIC}/").text
    home.computer.delete("/page/computer/code")
    assert not home.computer.get("/page/pairing").json["guessed"]
    phone.post(f"{NUMERIC}/", data={"code": home.app.code.digits})
    assert home.lets_in(phone)


def test_an_icon_that_starts_with_no_cookie_is_the_same_phone(home):
    manifest = home.paired(IPHONE).get(f"{NUMERIC}/manifest.webmanifest").json
    with home.device().get(NUMERIC + manifest["icons"][0]["src"]) as picture:
        assert picture.mimetype == "image/png"
    home.restart()
    icon = home.device(IPHONE)
    assert icon.get(NUMERIC + manifest["start_url"]).status_code == 200
    assert (home.lets_in(icon), len(home.listed())) == (True, 1)


def test_an_old_icon_does_not_undo_the_digits_that_were_typed_since(home):
    icon = home.device(IPHONE)
    icon.post(f"{NUMERIC}/", data={"code": home.app.code.digits})
    assert icon.get(f"{NUMERIC}/?phone=removed").location == "/"
    assert home.lets_in(icon)


def test_a_phone_takes_its_secret_and_its_game_to_the_name(home):
    phone = home.paired()
    assert not home.lets_in(phone, NAMED)
    moved = phone.get(phone.get(f"{NUMERIC}/by-name?game=7").location)
    assert (moved.request.host_url, moved.location) == (f"{NAMED}/", "/?game=7")
    assert (home.lets_in(phone, NAMED), home.lets_in(phone), len(home.listed())) == (True, True, 1)
    assert phone.get("http://moutons-ffff.local:8642/page/pulse").status_code == 403


def test_it_answers_to_its_name_before_announcing_it_again(home):
    phone = home.paired()
    phone.get(phone.get(f"{NUMERIC}/by-name").location)
    (home.folder / "name.txt").write_text("moutons-1a2b")
    home.restart()
    home.app.name.host = None
    assert home.lets_in(phone, NAMED)


@pytest.mark.parametrize(("name", "addresses"), [("moutons-1a2b.local", [NAMED, NUMERIC]), (None, [NUMERIC])])
def test_the_card_holds_the_address_and_no_secret(home, name, addresses):
    home.app.name.host = name
    card = home.computer.get("/card").text
    assert re.findall(r' d="(.+?)"', card) == [qr_path(f"{each}/start")["path"] for each in addresses]
    assert ("192.168.1.23:8642" in card, card.count("<li>"), "Score it later" in card) == (True, 3, True)
    assert home.device().get(f"{addresses[0]}/start").status_code == 401
    assert home.paired().get(f"{NUMERIC}/start").status_code == 200


def test_there_is_no_card_without_an_address(home, monkeypatch):
    plug_in(monkeypatch)
    assert "on no network" in home.computer.get("/card").text


def test_a_phone_gets_in_when_it_cannot_be_stored_and_a_damaged_file_loses_only_its_own(tmp_path):
    (tmp_path / "phones").touch()
    unstored = Phones(tmp_path / "phones")
    assert unstored.visit(unstored.pair(""))
    stored = Phones(tmp_path)
    secrets = [stored.pair("") for _ in range(2)]
    (tmp_path / f"{stored.all()[0].id}.json").write_bytes(b"\0\xff")
    assert list(map(Phones(tmp_path).visit, secrets)) == [True, False]


def test_a_program_that_keeps_no_cookie_cannot_grow_the_list_without_end(tmp_path):
    listed = Phones(tmp_path)
    family = listed.pair(IPHONE)
    for _ in range(250):
        listed.pair("")
        assert listed.visit(family)
    assert len(list(tmp_path.glob("*.json"))) == 200


def test_a_phone_of_format_1_is_still_paired(tmp_path):
    name = "2bb80d537b1da3e38bd30361aa855686bde0eacd7162fef6a25fe97bf527a25b.json"  # of "secret"
    (tmp_path / name).write_text('{"format":1,"kind":"iPhone","paired":1798747200.0}')
    assert Phones(tmp_path).visit("secret")
