"""The page's languages. English is written in the code; each other language is a gettext catalogue."""

from functools import cache
from importlib.resources import files

from babel.messages.pofile import read_po
from flask import request

LANGUAGES = ("en", "fr")
COOKIE = "moutons-language"  # set by the page's switch

Catalogue = dict[str, str | list[str]]  # from the English text to its translation, or to its plural forms


def translatable(text: str) -> str:
    """Marks a text for the catalogue. It is translated later, once the reader's language is known."""
    return text


def chosen_language() -> str:
    switched = request.cookies.get(COOKIE)
    if switched in LANGUAGES:
        return switched
    # Werkzeug's best_match prefers an exact "en" further down the list to a leading "fr-CA".
    spoken = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((language for language in spoken if language in LANGUAGES), LANGUAGES[0])


@cache
def catalogue(language: str) -> Catalogue:
    if language == LANGUAGES[0]:
        return {}
    with files("moutons.web").joinpath(f"translations/{language}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id and message.string and not message.fuzzy]
    return {
        message.id if isinstance(message.id, str) else message.id[0]: (
            message.string if isinstance(message.string, str) else list(message.string or ())
        )
        for message in messages
    }


def translate(text: str) -> str:
    return str(catalogue(chosen_language()).get(text, text))
