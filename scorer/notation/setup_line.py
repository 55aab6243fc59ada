"""The comment in a board's notation that says who played, and by which rules: `# setup: --players red,blue`."""

import re

from moutons.scorer.notation.text import numbered_lines
from moutons.scorer.rulings import RULINGS
from moutons.scorer.setup import Setup

# Without an option it is an ordinary comment. A word processor may have joined the two hyphens.
_LINE = re.compile(r"[\s,;]*#[\s,;]*set-?up\s*:[\s,;]*((?:--|[\u2013\u2014])[^#]*)", re.IGNORECASE)


def option_for(ruling: str) -> str:
    return "--" + ruling.replace("_", "-")


def setup_line(setup: Setup) -> str:
    named = {"--players": ",".join(setup.players), "--left": ",".join(setup.left), "--box": setup.box}
    words = [f"{option} {value}" for option, value in named.items() if value] + ["--waterproof"] * setup.waterproof
    return " ".join(["# setup:", *words, *(option_for(each) for each in RULINGS if getattr(setup.rulings, each))])


def setup_words(text: str | bytes) -> list[tuple[int, list[str]]]:
    """Each such line's number, and its options, each joined to its value by `=`."""
    found = []
    for number, line in numbered_lines(text):
        if match := _LINE.match(line):
            options = re.split(r"(?:^|[\s,;]+)(?:--|[\u2013\u2014])", match[1].strip().rstrip(",; \t").lower())[1:]
            found.append((number, ["--" + re.sub(r"[\s,;=]+", "=", option, count=1) for option in options]))
    return found
