"""A score in words: a table for the terminal, or a caption for a drawing."""

from collections.abc import Iterator, Sequence
from textwrap import TextWrapper, fill

from moutons.cli.output import localize
from moutons.scorer import Remark, Score, Verdict
from moutons.scorer.explaining import story
from moutons.scorer.notation.setup_line import option_for
from moutons.scorer.scoring.score import Sum
from moutons.scorer.words import NOUNS, at, fish, flocks_named, gettext, joined, ngettext, points, printable, sheep

WIDTH = 100
_PROVISIONAL = gettext("This score is provisional: a question or a warning below could change it.")
_COLUMNS = (
    gettext("player"),
    gettext("sheep"),
    gettext("fish"),
    gettext("leaving"),
    gettext("moo box"),
    gettext("adjustment"),
    gettext("total"),
)


def format_score(score: Score, questions: Sequence[Remark], warnings: Sequence[Remark], certain: bool) -> str:
    """The sums, the winner and the reasons. A scan has its own questions, warnings and certainty."""
    sections = [
        "" if certain else localize(_PROVISIONAL),
        _sums(score),
        fill(_winners(score), WIDTH),
        section(gettext("Adjustments"), list(_adjustments(score))),
        section(gettext("Enclosures"), list(_enclosures(score))),
        section(gettext("Until the unknown tiles are known"), list(_ranges(score))),
        section(gettext("By another reading of the rules"), list(_other_readings(score))),
        section(gettext("Questions"), [_remark(each) for each in questions]),
        section(gettext("Warnings"), [_remark(each) for each in warnings]),
    ]
    return "\n\n".join(section for section in sections if section)


def caption(score: Score) -> list[str]:
    """The result in a few sentences, to go under a drawing."""
    lines: list[str] = [
        gettext("{player}: {sum}.", player=flocks_named(player), sum=_spelled_out(terms))
        for player, terms in score.sums.items()
    ]
    if len(lines) > 1:
        lines.append(_winners(score))
    lines += [*_ranges(score), *_other_readings(score), *map(_remark, score.questions + score.warnings)]
    return list(map(localize, lines))


def notable_verdicts(score: Score) -> list[Verdict]:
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
    return "\n".join([localize(title), *(wrapper.fill(localize(line)) for line in lines)]) if lines else ""


def _spelled_out(terms: Sum) -> str:
    extras = terms.fish or terms.leaving_bonus or terms.moo_box or terms.adjustment
    return joined(" = ", [story.spelled_out(terms), points(terms.total)]) if extras else points(terms.total)


def _sums(score: Score) -> str:
    rows = [list(map(localize, _COLUMNS))]
    for player, terms in sorted(score.sums.items(), key=lambda item: (item[0] not in score.winners, -item[1].total)):
        extras = [
            f"{term:+}" if term else "." for term in (terms.fish, terms.leaving_bonus, terms.moo_box, terms.adjustment)
        ]
        rows.append([localize(flocks_named(player)), str(terms.sheep), *extras, str(terms.total)])
    rows = rows if score.setup.adjustments else [[*row[:-2], row[-1]] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([player.ljust(first), *map(str.rjust, terms, widths)]) for player, *terms in rows)


def _adjustments(score: Score) -> Iterator[str]:
    for each in score.setup.adjustments:
        yield joined(" ", [flocks_named(each.player), f"{each.points:+}", printable(each.reason)])


def _win(winners: Sequence[str]) -> str:
    return story.win(list(map(flocks_named, winners)))


def _winners(score: Score) -> str:
    """The sentence that names the winners, and how a tie was broken."""
    text = gettext("{win} with {points}.", win=_win(score.winners), points=points(score.totals[score.winners[0]]))
    return " ".join([localize(text).capitalize(), *map(localize, filter(None, [story.tie_break(score)]))])


def _enclosures(score: Score) -> Iterator[str]:
    verdicts = notable_verdicts(score)
    for colour in (each.noun for each in score.setup.colours):
        name = localize(NOUNS[colour])
        if not score.points[colour]:
            yield joined(" ", [name.ljust(7), gettext("none is closed and safe")])
        for verdict in verdicts:
            if verdict.colour == colour:
                yield joined(" ", [(name if verdict.best else "").ljust(7), _summary(verdict)])


def _summary(verdict: Verdict) -> str:
    flock = sheep(verdict.sheep)
    if verdict.fish:
        flock = gettext("{others} and {last}", others=flock, last=fish(verdict.fish))
    text = gettext("{flock} at {side}", flock=flock, side=at(verdict.sides[0]))
    if verdict.parts:
        text = gettext("{flock}, in {n} parts joined by waterproof wool", flock=text, n=len(verdict.parts))
    if verdict.gaps:
        gaps = at(verdict.gaps[0].side)
        if others := len(verdict.gaps) - 1:
            gaps = ngettext("{gap} and {n} other gap", "{gap} and {n} other gaps", others, gap=gaps)
        return gettext("not {flock}: open at {gaps}", flock=text, gaps=gaps)
    if verdict.threats:
        return gettext("not {flock}: cancelled by the wolf at {cell}", flock=text, cell=at(verdict.threats[0].wolf))
    return text


def _ranges(score: Score) -> Iterator[str]:
    for colour in score.setup.colours:
        span, name = score.ranges[colour.noun], NOUNS[colour.noun]
        if span.highest is None:
            yield gettext("{colour} scores at least {points}.", colour=name, points=points(span.lowest))
        elif span.lowest != span.highest:
            yield gettext(
                "{colour} may score from {low} to {high} points.", colour=name, low=span.lowest, high=span.highest
            )


def _other_readings(score: Score) -> Iterator[str]:
    for reading in score.other_readings:
        flag = option_for(reading.ruling)
        changes = [
            gettext(
                "{player} has {theirs}, not {ours}", player=flocks_named(who), theirs=reading.totals[who], ours=total
            )
            for who, total in score.totals.items()
            if reading.totals[who] != total
        ]
        if reading.winners != score.winners:
            changes.append(
                gettext("{theirs}, whereas now {ours}", theirs=_win(reading.winners), ours=_win(score.winners))
            )
        option = flag if reading.value else gettext("without {option}", option=flag)
        yield gettext(
            "If {rule} ({option}): {changes}.", rule=reading.text, option=option, changes=joined("; ", changes)
        )


def _remark(remark: Remark) -> str:
    return remark.text if remark.row is None else joined(": ", [f"{remark.row},{remark.col}", remark.text])
