from xml.etree import ElementTree

from moutons.scorer import parse_face, score
from moutons.scorer.drawing.artwork import draw_face
from moutons.scorer.drawing.svg import draw_board
from tests.scorer.boards import laid, random_games

SVG = "{http://www.w3.org/2000/svg}"


def used(picture):
    return [use.get("href").removeprefix("#m-") for use in picture.iter(f"{SVG}use")]


def test_each_sheep_is_drawn_and_each_figure_defined():
    for board, setup in random_games(40, unknowns=2):
        picture = ElementTree.fromstring(draw_board(board, score(board, setup).enclosures))
        assert used(picture).count("red") == sum(face.letters.count("R") for face in board.values())
        assert {f"m-{name}" for name in used(picture)} <= {group.get("id") for group in picture.iter(f"{SVG}g")}


def test_a_face_drawn_alone_shows_its_character():
    assert 'href="#m-hunter"' in draw_face(parse_face("FFFF:hunter"))


def test_a_verdicts_sheep_are_numbered():
    board = laid("BRRB BBRR | RRBB RBBR")
    plain, judged = (
        [text.text for text in ElementTree.fromstring(draw_board(board, verdicts)).iter(f"{SVG}text")]
        for verdicts in ((), score(board).enclosures[:1])
    )
    assert judged == [*plain, *"12345678"]


def test_a_caption_and_a_title_stay_text():
    words = '<b>Zoé & "Jo"</b>'
    picture = ElementTree.fromstring(draw_board(laid("BRBB"), caption=[words], title=words + "\0\udc80").encode())
    assert picture.find(f"{SVG}title").text == words + "\ufffd\ufffd"
    assert picture.findall(f"{SVG}text")[-1].text == words
