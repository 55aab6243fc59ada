"""Which screen is on which game, with several tables in one evening."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from itertools import count

import pytest

from moutons.games import big_screen, evening
from moutons.games.scanner import Scanner
from moutons.games.seating import Seating
from moutons.scorer import Rulings, Setup
from moutons.web.app import create_app
from tests.games.commands import set_seating
from tests.web.folders import opened
from tests.web.tables import PLAIN, form


class Device:
    _numbers = count(10**8)

    def __init__(self, app, big=False):
        self.cookie = f"{'big' if big else 'small'}-{next(self._numbers)}"
        self.connect(app)

    def connect(self, app):
        self.client = create_app(app).test_client()
        self.client.set_cookie("moutons-screen", self.cookie)
        self.pulse()

    def pulse(self, **headers):
        return self.client.get("/page/pulse", headers=headers).json

    @property
    def game(self):
        return self.pulse()["game"]

    def start(self, path="/page/games"):
        return self.client.post(path, data=form(b"a photo")).json["id"]

    def open(self, game_id):
        self.client.put("/page/shown", json={"game": game_id})


@pytest.fixture(autouse=True)
def _quick(monkeypatch, upload):
    monkeypatch.setattr(Scanner, "upload", lambda *_, **__: replace(upload, sample=False))


@pytest.fixture
def club(app):
    """A laptop, three phones, and their games."""
    laptop, phones = Device(app, big=True), [Device(app) for _ in range(3)]
    return laptop, phones, [phone.start() for phone in phones]


def test_three_tables_at_once_keep_their_phones_through_a_restart(app, tmp_path):
    laptop, phones = Device(app, big=True), [Device(app) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        games = list(pool.map(Device.start, phones))
    assert laptop.game in games
    app.close()
    with opened(tmp_path / "data") as restarted:
        for device in (laptop, *phones):
            device.connect(restarted)
        assert [phone.game for phone in phones] == games
        assert {game["id"] for game in laptop.client.get("/page/tables").json} == set(games)


def test_what_one_phone_does_moves_no_other_table(club):
    laptop, (one, *others), (first, *theirs) = club
    for deed in (
        lambda: one.start(f"/page/games/{first}/photo"),
        lambda: one.client.delete("/page/shown"),
        lambda: one.open(theirs[0]),
        lambda: one.open(first),
        lambda: one.client.delete(f"/page/games/{first}"),
        lambda: one.client.post(f"/page/games/{first}/restore"),
    ):
        deed()
        assert [each.game for each in (*others, laptop)] == [*theirs, theirs[-1]]
    assert one.game == first


def test_a_game_that_another_table_deletes_is_held_for_its_own(club):
    _, (one, two, three), (first, second, _) = club
    three.open(first)
    for game_id in (first, second):
        one.client.delete(f"/page/games/{game_id}")
    assert [one.game, two.game, three.game] == [None, second, first]


def test_a_program_turns_every_screen_and_those_that_come_later(app, client, club):
    laptop, phones, games = club
    assert Device(app).game is None
    sent = client.post("/api/games", data=form(b"a photo")).json["id"]
    assert {each.game for each in (laptop, *phones, Device(app))} == {sent}
    assert laptop.pulse()["replaces"] is None  # so it turns even if someone has just touched it
    assert laptop.pulse()["tables"] == [*games, sent]


def test_a_family_has_one_table_and_its_laptop_goes_along(app):
    laptop, phone = Device(app, big=True), Device(app)
    first = phone.start()
    phone.client.delete("/page/shown")
    assert phone.pulse()["own"] == [first]
    second = phone.start()
    assert [laptop.pulse()[each] for each in ("game", "tables", "replaces")] == [second, [second], [first]]
    phone.open(first)
    assert laptop.game == first


def test_a_second_phone_is_offered_its_tables_next_game_and_no_other(app, club):
    _, (one, two, _), (first, *others) = club
    mate = Device(app)
    mate.open(first)
    sequel = one.start()
    assert [mate.game, mate.pulse()["sequel"], two.pulse()["sequel"]] == [first, sequel, None]
    mate.open(sequel)
    assert mate.pulse()["tables"] == [*others, sequel]


def test_an_evening_passes_midnight_and_is_over_by_morning(app, monkeypatch):
    late = (datetime.now(timezone.utc) + timedelta(days=2)).replace(hour=23, minute=30)

    def wait_until(hours):
        monkeypatch.setattr(evening, "time", lambda: late.timestamp() + hours * 3600)

    wait_until(0)
    laptop, phone = Device(app, big=True), Device(app)
    game_id = phone.start()
    app.database.write("UPDATE games SET created = ?", late.isoformat(timespec="seconds"))
    wait_until(3)
    assert (phone.game, phone.pulse()["tables"]) == (game_id, [game_id])
    wait_until(7)
    laptop.pulse()
    wait_until(12)
    assert (phone.game, phone.pulse()["tables"], Device(app, big=True).game) == (None, [], None)
    assert laptop.game == game_id  # it has been open all along


@pytest.mark.parametrize(("retake", "told"), [(False, [True, False, False, True]), (True, [True, True, False, False])])
def test_a_photo_being_read_is_news_only_where_it_will_show(app, club, upload, monkeypatch, retake, told):
    laptop, (one, two, _), (first, *_) = club
    mate, begun, gate = Device(app), threading.Event(), threading.Event()
    mate.open(first)

    def held(*_, progress, **__):
        progress(0.5)
        begun.set()
        gate.wait(30)
        return upload

    monkeypatch.setattr(Scanner, "upload", held)
    with ThreadPoolExecutor() as pool:
        pool.submit(one.start, f"/page/games/{first}/photo" if retake else "/page/games")
        begun.wait(30)
        pulses = [each.pulse() for each in (one, mate, two, laptop)]
        gate.set()
    assert [pulse["reading"] for pulse in pulses] == told
    assert [pulse["progress"] for pulse in pulses] == [0.5, None, None, None]


def test_a_verdict_needs_a_big_screen_that_is_in_view_and_fetches_it(app, lay, monkeypatch):
    laptop, phone, other, game_id = Device(app, big=True), Device(app), Device(app), lay(PLAIN)

    def send(side="E"):
        return phone.client.post(f"/page/games/{game_id}/big-screen", json={"id": [0, 0], "side": side}).json

    assert (send()["error"], send("N")["error"]) == ("no-big-screen", "conflict")
    laptop.pulse(**{"Big-Screen": "in view"})
    with monkeypatch.context() as closed:
        closed.setattr(big_screen, "_SILENCE", 0.3)
        assert (send()["error"], laptop.pulse()["verdict"]) == ("no-big-screen", None)
    laptop.pulse(**{"Big-Screen": "in view"})
    with ThreadPoolExecutor() as pool:
        sending = pool.submit(send)
        while not sending.done():
            laptop.pulse(**{"Big-Screen": "in view"})
    assert sending.result()["verdict"] == laptop.pulse()["verdict"] is not None
    other.client.delete("/page/shown")
    assert (other.pulse()["verdict"], laptop.pulse()["verdict"]["side"]) == (None, "E")
    phone.client.delete("/page/shown")
    assert laptop.pulse()["verdict"] is None


def test_house_rules_and_people_carry_over_to_their_own_tables_next_game_alone(app, club):
    laptop, (one, two, three), games = club
    strict = Setup(waterproof=True, rulings=Rulings(shared_ties=True))
    set_seating(app, games[0], Seating(Setup(), {"red": "One"}, confirmed=True))
    set_seating(app, games[2], Seating(strict, {"red": "Three"}, confirmed=True))
    friend = Device(app)
    friend.open(games[2])
    for phone, setup in ((one, Setup()), (two, Setup()), (three, strict), (friend, strict)):
        check = phone.client.post("/page/checks", data=form(b"a photo")).json
        assert app.checks.editor.game(check["id"]).seating.setup == setup
        assert app.editor.game(phone.start()).seating.setup == setup
    for phone, name in ((one, "One"), (friend, "Three")):
        assert laptop.client.get(f"/page/games/{phone.game}").json["party"]["people"]["red"] == name


def test_a_look_at_another_table_does_not_make_it_ones_own(app, club):
    _, (one, two, _), games = club
    set_seating(app, games[1], Seating(Setup(rulings=Rulings(shared_ties=True)), confirmed=True))
    one.open(games[1])
    assert app.editor.game(one.start()).seating.setup.rulings == Rulings()
    assert two.pulse()["sequel"] is None
