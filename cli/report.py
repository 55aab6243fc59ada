"""A score in English: a table for the terminal, or a caption for a drawing."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

from moutons.cli.options import option_for
from moutons.cli.phrases import WIDTH, at, counted, listed, ordinal, section
from moutons.scorer import Remark, Score, Verdict
from moutons.scorer.scoring import Sum

_PROVISIONAL = "\nThis score is provisional: a question or a warning below could change it."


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
        fill(_winners(score), WIDTH) + ("" if (score.certain if certain is None else certain) else _PROVISIONAL),
        section("Enclosures", list(_enclosures(score))),
        section("Until the unknown tiles are known", list(_ranges(score))),
        section("By another reading of the rules", list(_other_readings(score))),
        section("Questions", [_remark(each) for each in (score.questions if questions is None else questions)]),
        section("Warnings", [_remark(each) for each in (score.warnings if warnings is None else warnings)]),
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
            rivals = [each for each in flock if each.status == status and _size(each) > score.points[colour]]
            verdicts += sorted(rivals, key=_size, reverse=True)[:1]
    return verdicts


def _size(verdict: Verdict) -> int:
    return verdict.sheep + verdict.fish


def _spelled_out(terms: Sum) -> str:
    extras = {"fish": terms.fish, "for leaving": terms.leaving_bonus, "for the moo box": terms.moo_box}
    added = "".join(f" {'+' if term > 0 else '-'} {abs(term)} {name}" for name, term in extras.items() if term)
    total = counted(terms.total, "point")
    return f"{terms.sheep} sheep{added} = {total}." if added else f"{total}."


def _sums(score: Score) -> str:
    rows = [["player", "sheep", "fish", "leaving", "moo box", "total"]]
    for player, terms in sorted(score.sums.items(), key=lambda item: (item[0] not in score.winners, -item[1].total)):
        extras = [f"{term:+}" if term else "." for term in (terms.fish, terms.leaving_bonus, terms.moo_box)]
        rows.append([player, str(terms.sheep), *extras, str(terms.total)])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([player.ljust(first), *map(str.rjust, terms, widths)]) for player, *terms in rows)


def _winners(score: Score) -> str:
    text = f"{_win(score.winners).capitalize()} with {counted(score.totals[score.winners[0]], 'point')}."
    tie = score.tie_break
    if tie is None or score.setup.rulings.shared_ties or not any(tie.enclosures.values()):
        return text
    shown = tie.decided_by or max(map(len, tie.enclosures.values()))
    held = "; ".join(
        f"{player} {', '.join(map(str, [*points, 'none'][:shown]))}" for player, points in tie.enclosures.items()
    )
    if tie.decided_by is None:
        return f"{text} Their enclosures do not break the tie: {held}."
    decider = "best" if tie.decided_by == 1 else f"{ordinal(tie.decided_by)} best"
    return f"{text} The totals are equal, so the {decider} enclosure decides: {held}."


def _win(winners: Sequence[str]) -> str:
    return f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} share the win"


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
        changes = _changes(score.totals, reading.totals)
        if reading.winners != score.winners:
            changes.append(f"{_win(reading.winners)}, whereas now {_win(score.winners)}")
        yield f"If {reading.text} ({option}): {'; '.join(changes)}."


def _changes(ours: Mapping[str, int], theirs: Mapping[str, int]) -> list[str]:
    return [f"{player} has {theirs[player]}, not {total}" for player, total in ours.items() if theirs[player] != total]


def _remark(remark: Remark) -> str:
    return remark.text if remark.row is None else f"{remark.row},{remark.col}: {remark.text}"
