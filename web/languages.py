"""The reader's language, in which the page is given every text."""

from flask import Response, request
from flask.json.provider import DefaultJSONProvider

from moutons.scorer.words import Text, gettext, translated
from moutons.translations import LANGUAGES, translator

COOKIE = "moutons-language"  # set by the page's switch
_PLAIN = {int, float, bool, str}


def chosen_language() -> str:
    # Werkzeug's best_match prefers an exact "en" further down the list to a leading "fr-CA".
    spoken = [tag[:2].lower() for tag, quality in request.accept_languages if quality]
    return next((each for each in (request.cookies.get(COOKIE), *spoken) if each in LANGUAGES), None) or LANGUAGES[0]


def translate(text: str) -> str:
    """A text in the reader's language. Templates give it plain English."""
    return translated(text if isinstance(text, Text) else gettext(text), translator(chosen_language()), on_page=True)


class TranslatingJSON(DefaultJSONProvider):
    """Translates each `Text` of an answer to the page. Other programs get English."""

    sort_keys = False  # the players keep their order

    def response(self, data: object) -> Response:
        translate, done = translator(chosen_language()), dict[int, str]()  # by id, for a game repeats its texts

        def walk(value: object) -> object:
            if isinstance(value, dict):
                return {key: each if type(each) in _PLAIN else walk(each) for key, each in value.items()}
            if isinstance(value, (list, tuple)):
                return [each if type(each) in _PLAIN else walk(each) for each in value]
            if isinstance(value, Text) and id(value) not in done:
                done[id(value)] = translated(value, translate, on_page=True)
            return done.get(id(value), value)

        return super().response(walk(data) if request.path.startswith("/page/") else data)  # type: ignore[return-value]
