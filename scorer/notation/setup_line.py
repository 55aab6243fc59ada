"""The comment in a board's notation that says who played, and by which rules: `# setup: --players red,blue`.

A score without its players would be certain and wrong. So a line that looks like a set-up is read as meant, or refused.
"""

import re
from collections.abc import Iterator

from moutons.scorer.notation.comments import holds_players_words
from moutons.scorer.notation.text import BoardError, numbered_lines
from moutons.scorer.rulings import RULINGS
from moutons.scorer.setup import COLOUR_NAMES, Setup
from moutons.scorer.words import gettext, quoted

_LISTS = ("players", "left", "box")
_SWITCHES = ("waterproof", *RULINGS)
_LABEL = "setup"
# A word with its dashes, which a word processor may have joined, or a sign that could join two colours.
_WORD = re.compile(r"(?:(?<!\w)(?:--?|[\u2013\u2014]))?\w+(?:-\w+)*|[+&]|(?<=\w)/")

Options = dict[str, list[str] | bool]  # by the fields of `Setup` and `Rulings`


def option_for(name: str) -> str:
    """The command's option for a field of `Setup` or `Rulings`."""
    return "--" + name.replace("_", "-")


def setup_line(setup: Setup) -> str:
    """Write a set-up as a comment."""
    named = {"--players": ",".join(setup.players), "--left": ",".join(setup.left), "--box": setup.box}
    words = [f"{option} {value}" for option, value in named.items() if value] + ["--waterproof"] * setup.waterproof
    return " ".join(["# setup:", *words, *(option_for(each) for each in RULINGS if getattr(setup.rulings, each))])


def read_options(text: str | bytes) -> tuple[Options, int | None]:
    """The options of a board's set-up, and the number of its last line. Raises `BoardError`."""
    options: Options = {}
    number = None
    for number, words in _setup_lines(text):
        more = _parse(words, number)
        if repeated := sorted(options.keys() & more.keys()):
            raise BoardError(gettext("{option} in one set-up line only", option=option_for(repeated[0])), number)
        options |= more
    return options, number


def _setup_lines(text: str | bytes) -> Iterator[tuple[int, list[str]]]:
    """The number and words of each line of options, be it a comment, a title or the rest of a wrapped line."""
    may_go_on = False
    for number, line in numbered_lines(text):
        parts = [] if holds_players_words(line) else line.lower().split("#")
        for words in filter(None, map(_words, parts)):
            start = words.index(_LABEL) + 1 if _LABEL in words else 0
            if start == 1 or (start and any(map(_is_flag, words[start : start + 1]))):
                words = words[start:]
                readable = not words or _is_flag(words[0]) or (_is_option(words[0]) and _is_plain(words))
                meant = readable or _describes_setup(words)
            else:
                meant = _is_unlabelled_setup(words) or (may_go_on and _continues_setup(words))
                readable = meant and may_go_on and _is_option(words[0])
            if readable:
                yield number, words
            elif meant:
                expected = gettext("a set-up such as {example}", example="# setup: --players red,blue --left blue")
                raise BoardError(expected, number)
            may_go_on = readable


def _words(text: str) -> list[str]:
    return " ".join(_WORD.findall(re.sub("set[ _-]up", _LABEL, text))).replace(" + ", "+").split()


def _name(word: str) -> str:
    return word.lstrip("-\u2013\u2014").replace("-", "_")


def _is_option(word: str) -> bool:
    """Whether it names an option, with or without the dashes."""
    return _name(word) in _LISTS or _name(word) in _SWITCHES


def _is_flag(word: str) -> bool:
    """Whether it has an option's dashes, be that option known or not."""
    return word.startswith(("--", "\u2013", "\u2014")) or (word[0] == "-" and _is_option(word))


def _is_player(word: str) -> bool:
    return COLOUR_NAMES.keys() >= set(word.split("+"))


def _is_plain(words: list[str]) -> bool:
    """Whether they are all options and colours."""
    return all(_is_option(word) or _is_player(word) for word in words)


def _describes_setup(words: list[str]) -> bool:
    """Whether what follows the label is about the game, as "blue left first" is and "the red tablecloth" is not."""
    known = sum(_is_plain([word]) for word in words)
    mostly = 2 * known >= len(words) and (known > 1 or _is_option(words[0]) or _is_player(words[-1]))
    return mostly or any(map(_is_flag, words))


def _continues_setup(words: list[str]) -> bool:
    """Whether the line under a set-up is the rest of it."""
    return _is_plain(words) or (any(map(_is_flag, words)) and any(_is_plain([word]) for word in words[:2]))


def _is_unlabelled_setup(words: list[str]) -> bool:
    """Whether these are options whose label is missing, or is another word."""
    if _is_option(words[0]):
        return _is_plain(words) and (_is_flag(words[0]) or any(map(_is_player, words)))
    return any(map(_is_flag, words[1:2])) and _is_plain(words[1:]) and any(map(_is_player, words))


def _parse(words: list[str], number: int) -> Options:
    options: Options = {}
    lists: dict[str, list[str]] = {}
    values = None
    for word in words:
        if _name(word) in _LISTS:
            values = lists.setdefault(_name(word), [])
        elif _name(word) in _SWITCHES:
            options[_name(word)], values = True, None
        elif values is None or _is_flag(word):
            text = gettext("options that describe the game, such as --left red,blue, not {text}", text=quoted(word))
            raise BoardError(text, number)
        else:
            values.append(word)
    for name, colours in lists.items():
        if not colours:
            raise BoardError(gettext("colours after {option}, on the same line", option=option_for(name)), number)
        options[name] = colours
    return options
