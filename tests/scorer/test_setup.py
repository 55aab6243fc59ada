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
        ({"players": "red"}, r"Expected `array`, got `str` - at `\$.players`"),
        ({"players": [3]}, r"got `int` - at `\$.players\[0]`"),
        ({"left": ["red", "blue", "red"]}, "red leaves twice"),
        ({"players": ["red+blue", "black"], "left": ["red", "blue"]}, r"red\+blue leaves twice"),
        ({"players": ["red", "blue"], "left": ["black"]}, "black is not playing, so cannot leave"),
        ({"players": ["red", "blue"], "box": "yellow"}, "yellow is not playing, so cannot hold the moo box"),
        ({"box": ["red"]}, r"got `array` - at `\$.box`"),
        ({"waterproof": "no"}, r"Expected `bool`, got `str` - at `\$.waterproof`"),
        ({"rulings": {"shared_ties": 1}}, r"Expected `bool`, got `int` - at `\$.rulings.shared_ties`"),
        ({"rulings": {"free_sheep": True}}, "'free_sheep' is not known"),
        ({"rulings": None}, r"Expected `object`, got `null` - at `\$.rulings`"),
        ({"player": ["red"]}, "'player' is not known"),
        ([], "Expected `object`, got `array`"),
    ],
)
def test_a_faulty_setup_names_its_cause(data, cause):
    with pytest.raises(SetupError, match=cause):
        Setup.from_json(data)


def test_a_program_that_gives_a_wrong_type_is_told_so():
    with pytest.raises(SetupError, match="players must be a list"):
        Setup(players="red")
    with pytest.raises(SetupError, match="3 is not a colour"):
        Setup(box=3)


def test_a_stored_setup_takes_defaults_for_what_it_lacks():
    assert Setup.from_json({"rulings": {"shared_ties": True}}) == Setup(rulings=Rulings(shared_ties=True))


def test_the_red_flock_may_be_called_pink():
    assert Setup(players=("Rose+bleu", "noir"), left=("pink",)) == Setup(("red+blue", "black"), ("red+blue",))
