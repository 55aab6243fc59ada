"""A score as a table for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

from moutons.cli.options import option_for
from moutons.cli.phrases import at, counted, listed, ordinal
from moutons.scorer import Remark, Score, Verdict
from moutons.scorer.unknowns import PointsRange

WIDTH = 100


def format_score(
    score: Score,
    *,
    questions: Sequence[Remark] | None = None,
    warnings: Sequence[Remark] | None = None,
    certain: bool | None = None,
) -> str:
    """The sums, the winner and the reasons. A scan passes its own questions, warnings and certainty."""
    sections = [
        _sums(score),
        _winners(score, score.certain if certain is None else certain),
        _section("Enclosures", list(_enclosures(score))),
        _section("Until the unknown tiles are known", list(_ranges(score))),
        _section("By another reading of the rules", list(_other_readings(score))),
        _section("Questions", [_remark(each) for each in (score.questions if questions is None else questions)]),
        _section("Warnings", [_remark(each) for each in (score.warnings if warnings is None else warnings)]),
    ]
    return "\n\n".join(section for section in sections if section)


def _section(title: str, lines: Sequence[str]) -> str:
    wrapped = [
        fill(line, WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False) for line in lines
    ]
    return "\n".join([title, *wrapped]) if lines else ""


def _sums(score: Score) -> str:
    rows = [["player", "sheep", "fish", "leaving", "moo box", "total"]]
    for player, terms in sorted(score.sums.items(), key=lambda item: (item[0] not in score.winners, -item[1].total)):
        extras = [f"{term:+}" if term else "." for term in (terms.fish, terms.leaving_bonus, terms.moo_box)]
        rows.append([player, str(terms.sheep), *extras, str(terms.total)])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([player.ljust(first), *map(str.rjust, terms, widths)]) for player, *terms in rows)


def _winners(score: Score, certain: bool) -> str:
    lines = [f"{_win(score.winners).capitalize()} with {counted(score.totals[score.winners[0]], 'point')}."]
    if (tie := score.tie_break) and not score.setup.rulings.shared_ties:
        shown = tie.decided_by or max(map(len, tie.enclosures.values()))
        held = "; ".join(
            f"{player} {', '.join(map(str, [*points, 'none'][:shown])) or 'none'}"
            for player, points in tie.enclosures.items()
        )
        if tie.decided_by:
            decider = "best" if tie.decided_by == 1 else f"{ordinal(tie.decided_by)} best"
            lines.append(f"The totals are equal, so the {decider} enclosure decides: {held}.")
        else:
            lines.append(f"The totals are equal, and so are the winners' enclosures: {held}.")
    if not certain:
        lines.append("This score is provisional: a question or a warning below could change it.")
    return "\n".join(fill(line, WIDTH) for line in lines)


def _win(winners: Sequence[str]) -> str:
    return f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} share the win"


def _enclosures(score: Score) -> Iterator[str]:
    """Each colour's best, and those that would have beaten it: the ones that players argue about."""
    for colour in (each.noun for each in score.setup.colours):
        flock = sorted((each for each in score.enclosures if each.colour == colour), key=lambda each: -each.sheep)
        best = next((each for each in flock if each.best), None)
        yield f"{colour}: {_summary(best)}" if best else f"{colour}: no closed, safe enclosure"
        rivals = [each for each in flock if not each.points and each.sheep + each.fish > score.points[colour]]
        for status in ("cancelled", "open"):
            if rival := next((each for each in rivals if each.status == status), None):
                yield f"{' ' * len(colour)}  {_summary(rival)}"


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
        if span.lowest != span.highest:
            yield f"{colour.noun}: {_span(span)}"


def _span(span: PointsRange) -> str:
    if span.highest is None:
        return f"at least {counted(span.lowest, 'point')}"
    return f"from {span.lowest} to {span.highest} points"


def _other_readings(score: Score) -> Iterator[str]:
    for reading in score.other_readings:
        option = ("" if reading.value else "without ") + option_for(reading.ruling)
        changes = _changes(score.totals, reading.totals)
        if reading.winners != score.winners:
            changes.append(f"{_win(reading.winners)}, whereas now {_win(score.winners)}")
        yield f"If {reading.text} ({option}): {'; '.join(changes)}."


def _changes(ours: Mapping[str, int], theirs: Mapping[str, int]) -> list[str]:
    return [f"{player} has {theirs[player]}, not {total}" for player, total in ours.items() if theirs[player] != total]


def _remark(remark: Remark) -> str:
    return remark.text if remark.row is None else f"{remark.row},{remark.col}: {remark.text}"
