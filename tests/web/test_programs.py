"""The routes for other programs, and fuzzing them from docs/openapi.json."""

import json
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema
from jsonschema import Draft202012Validator

from tests.web.seasons import RED_2_BLUE_6, RED_4_BLUE_2, play
from tests.web.tables import FOREST, form, patch

DOCS = Path(__file__).parents[2] / "docs"
FILES = {name: json.loads((DOCS / name).read_text(encoding="utf-8")) for name in ("openapi.json", "schema.json")}
ANY_JSON = st.recursive(st.none() | st.booleans() | st.integers() | st.text(), st.lists, max_leaves=3)


def inlined(part, file="openapi.json"):
    if isinstance(part, list):
        return [inlined(each, file) for each in part]
    if not isinstance(part, dict):
        return part
    rest = {key: inlined(each, file) for key, each in part.items() if key != "$ref"}
    if "$ref" not in part:
        return rest
    name, _, path = part["$ref"].partition("#/")
    target = FILES[name or file]
    for key in path.split("/"):
        target = target[key]
    target = inlined(target, name or file)
    return {"allOf": [target, rest]} if rest.keys() - {"description"} else target


PATHS = inlined(FILES["openapi.json"]["paths"])
OPERATIONS = [(method, path) for path, each in PATHS.items() for method in each if method != "parameters"]


def test_a_program_finishes_a_game(client, lay):
    game = lay(FOREST.format(who="?"), confirmed=False)
    tiles = {
        "tiles": [{"row": 0, "col": 0, "face": "FFFF:hunter"}, {"row": 0, "col": -1, "face": "VFVV"}],
        "version": 1,
    }
    answered = client.post(f"/api/games/{game}/tiles", json=tiles).json
    assert (answered["board"].split()[:2], answered["certain"], answered["final"]) == (
        ["VFVV", "FFFF:hunter"],
        True,
        False,
    )
    assert client.post(f"/api/games/{game}/tiles", json=tiles).json["error"] == "conflict"
    client.post(f"/api/games/{game}/tiles", json={"tiles": [{"row": 0, "col": 0, "face": None}]})
    assert not patch(client, game, players=["red", "blue"], box="red").json["final"]
    assert patch(client, game, left=["blue"]).json["totals"] == {"red": 0, "blue": 8}
    changed = patch(client, game, players=["red", "black"], left=["black"], rulings={"shared_ties": True}).json
    assert (changed["final"], changed["totals"]) == (True, {"red": 0, "black": 6})
    assert patch(client, game, setup=changed["setup"] | {"box": None}).json["totals"] == {"red": 2, "black": 6}
    assert not patch(client, game, players=["red", "black", "blue"]).json["final"]


def test_a_program_says_that_it_checked_the_table(client, lay):
    game = lay("VRVV VVVR\nBVVV PVVV")
    assert not client.get(f"/api/games/{game}").json["final"]
    assert client.delete(f"/api/games/{game}/warnings/misplaced").json["final"]


def test_a_repeat_changes_nothing_more(client, lay):
    game, key = lay(RED_4_BLUE_2), {"Idempotency-Key": "once"}
    first = client.patch(f"/api/games/{game}", json={"box": "red"}, headers=key).json
    patch(client, game, box="blue")
    assert client.patch(f"/api/games/{game}", json={"box": "red"}, headers=key).json == first
    assert client.get(f"/api/games/{game}").json["setup"]["box"] == "blue"


def test_the_games_come_in_pages_the_newest_first(app, client, lay):
    games = [play(app, lay, RED_2_BLUE_6, {"red": "One"}, f"2026-03-0{day}T12:00:00+00:00") for day in (2, 1, 5, 4, 3)]
    pages, address = [], "/api/games?limit=2"
    while address:
        page = client.get(address).json
        pages, address = [*pages, [games.index(each["id"]) for each in page["games"]]], page["next"]
    assert pages == [[2, 3], [4, 0], [1]]
    assert client.get("/api/season?from=2026-03-02&to=2026-03-04").json["counted"] == 3


@pytest.mark.parametrize("query", ["games?limit=0", "games?page=2", "season?from=March", "season?start=2026-01-01"])
def test_a_query_that_is_not_understood_is_refused(client, query):
    assert client.get(f"/api/{query}").json["error"] == "bad-request"


def test_every_route_is_described(client):
    rules = [rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/api/")]
    real = {
        (method.lower(), rule.rule[4:].replace("game_id", "id").replace("<", "{").replace(">", "}"))
        for rule in rules
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert real == set(OPERATIONS)


@st.composite
def requests(draw, operation):
    """A request that fits the schema, or does but for one value."""
    query = {
        each["name"]: from_schema(each["schema"]) | st.text()
        for each in operation.get("parameters", ())
        if each["in"] == "query"
    }
    options = {"query_string": draw(st.fixed_dictionaries({}, optional=query))}
    content = operation.get("requestBody", {}).get("content", {})
    if "application/json" in content:
        schema = content["application/json"]["schema"]
        body = options["json"] = draw(from_schema(schema | {"maxProperties": 2}))
        for tile in body.get("tiles", ()) if draw(st.booleans()) else ():
            tile |= {"row": tile["row"] % 2, "col": tile["col"] % 5, "face": tile["face"] and tile["face"][:4]}
        if not draw(st.integers(0, 3)):
            body[draw(st.sampled_from(sorted(schema["properties"])))] = draw(ANY_JSON)
    elif content:
        options["data"] = form(draw(st.binary()))
    return options


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_any_request_gets_an_answer_of_the_schema_and_a_failure_changes_nothing(app, client, lay, method, path):
    operation, game = PATHS[path][method], lay(FOREST.format(who="wolf"))
    validators = {
        status: Draft202012Validator(each["content"]["application/json"]["schema"])
        for status, each in operation["responses"].items()
    }
    statuses = set()

    @settings(max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
    @given(requests(operation), st.sampled_from([game] * 5 + ["absent", "check1"]), st.text("abc-", min_size=1))
    def fuzz(options, game_id, kind):
        revision = app.database.revision
        reply = client.open("/api" + path.format(id=game_id, kind=quote(kind)), method=method, **options)
        statuses.add(reply.status_code)
        assert reply.status_code < 500
        validators["default" if reply.status_code >= 400 else str(reply.status_code)].validate(reply.json)
        assert reply.status_code < 400 or app.database.revision == revision

    fuzz()
    assert 200 in statuses or (method, path[-6:]) in {("post", "/games"), ("post", "photos"), ("delete", "{kind}")}
