"""Whatever a request's body holds, the answer is never a 500."""

import copy
import json
import random

import flask
import msgspec
import pytest

from moutons.games.seating import Seating
from moutons.games.storage.screens import Screen
from moutons.scorer import Setup
from tests.web.tables import PLAIN

ODD = [
    *("true", "false", "null", "0", "-1", "1.5", "1e400", "NaN", "-Infinity", str(2**63), str(-(10**30)), "9" * 5000),
    *('""', '"\\ud800"', '"a\\u0000b"', '"²"', '"RRRR"', '"FFFF:wolf"', f'"{"x" * 9000}"', '{"\\udfff": 1}'),
    *("[]", "{}", "[[]]", "[null]", "[true, true]", '{"id": [0, 0]}', "[" * 900 + "]" * 900, "[" * 9000 + "]" * 9000),
]
TILE = {"id": [0, 0], "face": "RRRR", "side": 1, "terrain": "pond"}
SEATING = json.loads(msgspec.json.encode(Seating(names={"red": "Zoé"})))
EDITS = [{"side": 1, "terrain": "pond"}, {"pond": 0, "more": 1}, {"fencing": 0}, {"fish": [2]}, {"character": None}]
# Every member that some route reads, with a value that it takes.
SOUND = {
    "played": "2026-03-07T20:00:00Z",
    **{"tiles": [TILE], "seating": SEATING, "seen": SEATING, "about": "tile 0,0", "kind": "blur", "value": "pond"},
    **{"face": "PPBB", "corners": [[100, 100], [300, 100], [300, 300], [100, 300]]},
    **{"name": "Zoé", "to": "Zoe", "merging": False, "id": [0, 0], "side": "E", "waterproof": True},
}


def sent(client, path, body, method="POST"):
    return client.open(path, method=method, data=body, content_type="application/json")


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


def spoilt(body, place, odd):
    holder = outer = {"body": copy.deepcopy(body)}
    *way, last = ("body", *place)
    for key in way:
        holder = holder[key]
    holder[last] = "@"
    return json.dumps(outer["body"]).replace('"@"', odd)


def test_fuzzing_every_route_that_takes_a_body(client, app, lay, answered, upload, monkeypatch):
    rng, read, decode = random.Random(0), set(), msgspec.json.decode

    def noting(data, type):
        if flask.has_request_context() and data == flask.request.get_data():  # and not a stored text
            read.update(field.name for field in msgspec.structs.fields(type))
        return decode(data, type=type)

    monkeypatch.setattr(msgspec.json, "decode", noting)
    game_id, lesson = lay(PLAIN), app.box.lessons()[0]
    values = {"game_id": game_id, "lesson_id": lesson.id}
    check_id = app.checks.begin(Screen("12345678", big=False), upload, Setup()).id
    urls, tried = client.application.url_map, 0
    for rule in urls.iter_rules():
        for method in sorted(rule.methods & {"POST", "PUT", "PATCH"}):
            named = {each: values.get(each, "ponds") for each in rule.arguments}
            named |= {"game_id": check_id} if rule.endpoint == "checks.set_wool" else {}
            path = urls.bind("").build(rule.endpoint, named)
            read.clear()
            for turn in range(60):
                version = app.editor.game(game_id).table_version - (turn % 5 == 4)
                body = json.loads(json.dumps({**SOUND, "version": version, "game": game_id}))
                body["edit"] = rng.choice(EDITS)
                # The first is sound, and shows which members this route reads.
                places = [place for place in places_in(body) if not place or place[0] in read]
                text = spoilt(body, rng.choice(places), rng.choice(ODD)) if turn else json.dumps(body)
                response = sent(client, path, text, method)
                assert response.status_code < 500, (path, text[:2000])
                tried += 1
                if not read:
                    break
    assert tried > 600
    assert client.get(f"/page/games/{game_id}").status_code == 200


@pytest.mark.parametrize(
    ("route", "member"),
    [
        ("answer", '"tiles": [{"id": [true, 0], "face": "RRRR"}]'),
        ("answer", '"tiles": [{"id": [0, 0], "face": "RRRR"}], "version": true'),
        ("terrains", '"tiles": [{"id": [0, 0], "side": true, "terrain": "pond"}]'),
        ("grid", '"corners": [[true, true], [300, 100], [300, 300], [100, 300]]'),
        ("answer", '"tiles": [{"id": [0, 0], "face": "RRRR"}], "about": "\\ud800"'),
        ("answer", '"tiles": ' + "[" * 20_000 + "]" * 20_000),
        ("seating", f'"seating": {json.dumps(SEATING)}, "version": {2**64}'),
    ],
    ids=["true as a row", "as a version", "as a side", "as a corner", "a surrogate", "deep nesting", "a huge number"],
)
def test_what_json_allows_and_moutons_cannot_use(client, app, lay, route, member):
    game_id = lay("BRBB BBBR\nBBBB BBBB")
    response = sent(client, f"/page/games/{game_id}/{route}", f'{{"version": 1, {member}}}')
    assert (response.status_code, response.json["error"]) == (400, "bad-request")
    assert app.editor.game(game_id).table_version == 1


def test_a_lone_surrogate_does_not_reach_the_database(client):
    assert sent(client, "/page/shown", '{"game": "\\ud800"}', "PUT").status_code == 400


def form(name, data):
    return b'--edge\r\nContent-Disposition: form-data; name="photo"; ' + name + b"\r\n\r\n" + data + b"\r\n--edge--\r\n"


def posted(client, body):
    return client.post("/api/games", data=body, content_type="multipart/form-data; boundary=edge")


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ('filename="Noël à Orléans.jpg"', "Noël à Orléans.jpg"),
        ('filename="🐑 羊; l\'été.jpg"', "🐑 羊; l'été.jpg"),
        ('filename="the %22big%22 one.jpg"', 'the "big" one.jpg'),  # browsers, curl and requests
        ('filename="the \\"big\\" one.jpg"', 'the "big" one.jpg'),  # curl --form-escape
        ("filename*=ISO-8859-1''No%EBl.jpg", "Noël.jpg"),
    ],
)
def test_a_file_name_as_clients_send_it(client, first_game, header, name):
    response = posted(client, form(header.encode(), first_game))
    assert (response.status_code, response.json["photo"]) == (201, name)


def test_a_file_name_that_is_not_utf_8_is_refused(client, first_game):
    response = posted(client, form('filename="Noël.jpg"'.encode("latin-1"), first_game))
    assert (response.status_code, response.json["error"]) == (400, "no-photo")


def test_fuzzing_the_form(client):
    rng, statuses = random.Random(0), set()
    pieces = [b"\r\n", b"\n", b'"', b";", b"\0", b"\xff", b"\xed\xa0\x80", b"--edge", b"*=utf-16''%D8%00", b"=", b":"]
    for _ in range(300):
        body = bytearray(form(b'filename="a.pdf"', b"%PDF-1.7"))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(body))
            body[place : place + rng.randint(0, 3)] = rng.choice(pieces)
        statuses.add(posted(client, bytes(body)).status_code)
    assert statuses == {400, 422}
