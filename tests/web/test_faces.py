"""The face editor's drafts, which the server works out."""

import pytest


def draft(client, face, edit, language="en"):
    return client.post("/page/draft", json={"face": face, "edit": edit}, headers={"Accept-Language": language})


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("FFFR", {"side": 3, "terrain": "forest"}, "FFFF:?"),
        ("PPPP:?:fish=?", {"character": None}, "PPPP:fish=?"),
        ("PPPP:fish=?", {"character": "warden"}, "PPPP:warden:fish=?"),
        ("FFFF:wolf", {"side": 0, "terrain": "red"}, "RFFF"),
        ("PBBB:fish=2", {"side": 1, "terrain": "pond"}, "PPBB:fish=2"),
        ("PBBB:fish=2", {"side": 2, "terrain": "pond"}, "PBPB:fish=2/?"),
        ("PBPB:fish=1/2", {"side": 1, "terrain": "pond"}, "PPPB:fish=3"),
        ("PBPB:fish=1/2", {"side": 0, "terrain": "blue"}, "BBPB:fish=2"),
        ("PBPB:fish=1/2", {"side": 1, "terrain": "red"}, "PRPB:fish=1/2"),
        ("PPPB:fish=3", {"side": 1, "terrain": "blue"}, "PBPB:fish=3"),
        ("PPPP:fish=3", {"side": 1, "terrain": "blue"}, "PBPP:fish=3"),
        ("PPBB:fish=2", {"likely": "PPYB:fish=?"}, "PPYB:fish=2"),
        ("FFFF:hunter:first", {"character": "wolf"}, "FFFF:wolf"),
        ("FFFF:hunter", {"came_first": False}, "FFFF:hunter:later"),
        ("RRRR:shepherd", {"character": None}, "RRRR"),
        ("PBPB:fish=?", {"pond": 1, "more": 1}, "PBPB:fish=?/1"),
        ("PBBB", {"pond": 0, "more": -1}, "PBBB"),
        ("PBBB:fish=99", {"pond": 0, "more": 1}, "PBBB:fish=99"),
        ("PBPB", {"fencing": 1}, "PBPB:joined=NS"),
        ("PPBB:fish=1", {"fencing": 1}, "PPBB:ponds=N/E:fish=1"),
        # Taps on a choice that has just gone.
        ("RFFF", {"character": "wolf"}, "RFFF"),
        ("RFFF", {"pond": 0, "more": 1}, "RFFF"),
        ("RFFF", {"fencing": 2}, "RFFF"),
    ],
)
def test_an_edit(client, before, edit, after):
    assert draft(client, before, edit).json["face"] == after


def test_a_draft_is_described_in_the_readers_language(client):
    said = draft(client, "VVVV", {"face": "PPPP:?:fish=2"}, "fr").json
    assert (said["label"], said["missing"]) == ("étang, personnage inconnu, 2 poissons", "Indiquez le personnage")
    assert [each["label"] for each in said["characters"]] == ["pêcheur", "garde-pêche", "personne, que de l\u2019eau"]


@pytest.mark.parametrize(("face", "edit"), [("XXXX", {"fencing": 0}), ("VVVV", {}), ("VVVV", {"fish": ["2"]})])
def test_nonsense_is_refused(client, face, edit):
    assert draft(client, face, edit).json["error"] == "bad-request"
