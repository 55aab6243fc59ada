"""The one catalogue, for the commands and the page. English is in the code; each other language is in gettext files."""

from functools import cache
from importlib.resources import files

from moutons.scorer.words import Translate, english

LANGUAGES = ("en", "fr")
_FILES = ("{}-commands.po", "{}-computer.po", "{}-photos.po", "{}-players.po", "{}-season.po", "{}.po")


@cache
def catalogue(language: str) -> dict[str, list[str]]:
    """From each English text to its translation: one form, or the singular and the plural."""
    if language == LANGUAGES[0]:
        return {}
    from babel.messages.pofile import read_po  # which English need not wait for

    messages = []
    for name in _FILES:
        with files(__name__).joinpath(name.format(language)).open("rb") as file:
            messages += [message for message in read_po(file) if message.id and message.string and not message.fuzzy]
    return {_forms(message.id)[0]: _forms(message.string) for message in messages}


@cache
def translator(language: str) -> Translate:
    """A language's translate function, for `moutons.scorer.words.translated`."""
    if language == LANGUAGES[0]:
        return english
    from babel import Locale

    texts, plural_form = catalogue(language), Locale(language).plural_form

    def translate(one: str, many: str, n: int) -> str:
        return texts[one][0 if plural_form(n) == "one" else -1] if one in texts else english(one, many, n)

    return translate


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())
