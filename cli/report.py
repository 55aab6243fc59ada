"""A score in English: a table for the terminal, or a caption for a drawing."""

from collections.abc import Iterator, Sequence
from textwrap import TextWrapper, fill

from moutons.cli.options import option_for
from moutons.scorer import Remark, Score, Verdict, story
from moutons.scorer.scoring import Sum
from moutons.scorer.words import at

WIDTH = 100
_PROVISIONAL = "\nThis score is provisional: a question or a warning below could change it."


def format_score(score: Score, questions: Sequence[Remark], warnings: Sequence[Remark], certain: bool) -> str:
    """The sums, the winner and the reasons. A scan has its own questions, warnings and certainty."""
    sections = [
        _sums(score),
        fill(_winners(score), WIDTH) + ("" if certain else _PROVISIONAL),
        section("Enclosures", list(_enclosures(score))),
        section("Until the unknown tiles are known", list(_ranges(score))),
        section("By another reading of the rules", list(_other_readings(score))),
        section("Questions", [_remark(each) for each in questions]),
        section("Warnings", [_remark(each) for each in warnings]),
    ]
    return "\n\n".join(section for section in sections if section)


def caption(score: Score) -> list[str]:
    """The result in a few sentences, to go under a drawing."""
    lines = [f"{player}: {_spelled_out(terms)}" for player, terms in score.sums.items()]
    if len(lines) > 1:
        lines.append(_winners(score))
    return [*lines, *_ranges(score), *_other_readings(score), *map(_remark, score.questions + score.warnings)]


def disputed(score: Score) -> list[Verdict]:
    """Each playing colour's best enclosure, then the largest cancelled one and open one that would have beaten it."""
    verdicts = []
    for colour in (each.noun for each in score.setup.colours):
        flock = [each for each in score.enclosures if each.colour == colour]
        verdicts += [each for each in flock if each.best]
        for status in ("cancelled", "open"):
            rivals = {each.id: each.sheep + each.fish for each in flock if each.status == status}
            largest = sorted(rivals, key=rivals.__getitem__, reverse=True)[:1]
            verdicts += [score.enclosures[n] for n in largest if rivals[n] > score.points[colour]]
    return verdicts


def section(title: str, lines: Sequence[str]) -> str:
    """A title over indented lines, or nothing if there are none."""
    wrapper = TextWrapper(WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
    return "\n".join([title, *map(wrapper.fill, lines)]) if lines else ""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if abs(count) == 1 else "s")


def _spelled_out(terms: Sum) -> str:
    total = counted(terms.total, "point")
    extras = terms.fish or terms.leaving_bonus or terms.moo_box
    return f"{story.spelled_out(terms)} = {total}." if extras else f"{total}."


def _sums(score: Score) -> str:
    rows = [["player", "sheep", "fish", "leaving", "moo box", "total"]]
    for player, terms in sorted(score.sums.items(), key=lambda item: (item[0] not in score.winners, -item[1].total)):
        extras = [f"{term:+}" if term else "." for term in (terms.fish, terms.leaving_bonus, terms.moo_box)]
        rows.append([player, str(terms.sheep), *extras, str(terms.total)])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([player.ljust(first), *map(str.rjust, terms, widths)]) for player, *terms in rows)


def _winners(score: Score) -> str:
    text = f"{story.win(score.winners).capitalize()} with {counted(score.totals[score.winners[0]], 'point')}."
    return " ".join(filter(None, [text, story.tie_break(score)]))


def _enclosures(score: Score) -> Iterator[str]:
    verdicts = disputed(score)
    for colour in (each.noun for each in score.setup.colours):
        if not score.points[colour]:
            yield f"{colour:<7} none is closed and safe"
        for verdict in verdicts:
            if verdict.colour == colour:
                yield f"{colour if verdict.best else '':<7} {_summary(verdict)}"


def _summary(verdict: Verdict) -> str:
    text = f"{verdict.sheep} sheep"
    if verdict.fish:
        text += f" and {verdict.fish} fish"
    text += f" at {at(verdict.sides[0])}"
    if verdict.parts:
        text += f", in {len(verdict.parts)} parts joined by waterproof wool"
    if verdict.gaps:
        more = f" and {counted(len(verdict.gaps) - 1, 'other gap')}" if len(verdict.gaps) > 1 else ""
        return f"not {text}: open at {at(verdict.gaps[0].side)}{more}"
    if verdict.threats:
        return f"not {text}: cancelled by the wolf at {at(verdict.threats[0].wolf)}"
    return text


def _ranges(score: Score) -> Iterator[str]:
    for colour in score.setup.colours:
        span = score.ranges[colour.noun]
        if span.highest is None:
            yield f"{colour.noun} scores at least {counted(span.lowest, 'point')}."
        elif span.lowest != span.highest:
            yield f"{colour.noun} may score from {span.lowest} to {span.highest} points."


def _other_readings(score: Score) -> Iterator[str]:
    for reading in score.other_readings:
        option = ("" if reading.value else "without ") + option_for(reading.ruling)
        ours, theirs = score.totals, reading.totals
        changes = [f"{who} has {theirs[who]}, not {total}" for who, total in ours.items() if theirs[who] != total]
        if reading.winners != score.winners:
            changes.append(f"{story.win(reading.winners)}, whereas now {story.win(score.winners)}")
        yield f"If {reading.text} ({option}): {'; '.join(changes)}."


def _remark(remark: Remark) -> str:
    return remark.text if remark.row is None else f"{remark.row},{remark.col}: {remark.text}"
