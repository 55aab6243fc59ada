import pytest

from moutons.scorer import Rulings, Setup, SetupError


def test_names_are_kept_in_english_and_a_colour_stands_for_its_player():
    setup = Setup(players=["Rouge + NOIR", "bleu+jaune"], left=["yellow"], box="noir")
    assert setup == Setup(players=("red+black", "blue+yellow"), left=("blue+yellow",), box="red+black")
    assert hash(setup) == hash(Setup.from_json(setup.to_json()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"players": []}, "nobody plays"),
        ({"players": ["red", "green"]}, "'green' is not a colour"),
        ({"players": ["red", "blue+rouge"]}, "red is named twice"),
        ({"players": ["red+blue+black"]}, "one colour or two"),
        ({"players": "red"}, "players must be a list"),
        ({"players": [3]}, "3 is not a colour"),
        ({"left": ["red", "blue", "red"]}, "red leaves twice"),
        ({"players": ["red+blue", "black"], "left": ["red", "blue"]}, r"red\+blue leaves twice"),
        ({"players": ["red", "blue"], "left": ["black"]}, "black is not playing, so cannot leave"),
        ({"players": ["red", "blue"], "box": "yellow"}, "yellow is not playing, so cannot hold the moo box"),
        ({"box": ["red"]}, "is not a colour"),
        ({"waterproof": "no"}, "waterproof must be true or false"),
        ({"rulings": {"shared_ties": 1}}, "shared_ties must be true or false"),
        ({"rulings": {"free_sheep": True}}, "'free_sheep' is not known"),
        ({"rulings": None}, "rulings must be an object"),
        ({"player": ["red"]}, "'player' is not known"),
        ([], "must be an object"),
    ],
)
def test_a_faulty_setup_names_its_cause(data, cause):
    with pytest.raises(SetupError, match=cause):
        Setup.from_json(data)


def test_a_stored_setup_takes_defaults_for_what_it_lacks():
    assert Setup.from_json({"rulings": {"shared_ties": True}}) == Setup(rulings=Rulings(shared_ties=True))


def test_the_red_flock_may_be_called_pink():
    assert Setup(players=("Rose+bleu", "noir"), left=("pink",)) == Setup(("red+blue", "black"), ("red+blue",))
