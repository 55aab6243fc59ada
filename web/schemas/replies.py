"""What the page reads of the server's replies. `python -m moutons.web.schemas.replies` prints it as a JSON Schema.

The scripts' types are made from that, and the tests check every reply against it. A reply may hold more.
"""

from __future__ import annotations

from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

Id = tuple[int, int]  # a row and a column in the table's frame, where a cell keeps them for good
Place = tuple[int, int]  # a row and a column of the board
Edge = tuple[int, int, str]  # one side of a tile, from "NESW"
Point = tuple[float, float]
Edit = dict[str, Any]  # made by the server, and sent back as it is


class Failure(Struct):
    error: str
    text: str


class Face(Struct):
    face: str
    label: str
    sides: list[str]
    missing: str | None  # what must still be said before it can be taught


class Choice(Struct):
    label: str
    chosen: bool
    edit: Edit
    face: str | UnsetType = UNSET


class Stock(Struct):
    side: str
    fish: int | None


class Draft(Face):
    characters: list[Choice]
    orders: list[Choice]
    fencings: list[Choice]
    ponds: list[Stock]


class Cell(Struct):
    """A tile, or an empty cell, which has a `draft` and no `face`."""

    id: Id
    row: int
    col: int
    corners: list[Point]
    label: str
    about: str | UnsetType = UNSET
    face: str | UnsetType = UNSET
    sides: list[str] | UnsetType = UNSET
    likely: list[Face] | UnsetType = UNSET
    fish: list[Point] | UnsetType = UNSET
    suspect: bool | UnsetType = UNSET
    draft: str | UnsetType = UNSET


class Subject(Struct):
    id: Id
    side: int | UnsetType = UNSET


class Answer(Struct):
    label: str
    edit: Edit
    face: str | UnsetType | None = UNSET
    figure: str | UnsetType = UNSET
    icon: str | UnsetType = UNSET
    guess: bool | UnsetType = UNSET


class Thing(Struct):
    spot: Point  # in tiles, from its tile's middle
    length: float
    look: int
    fish: bool


class Shore(Struct):
    id: Id
    sides: list[int]
    unclear: bool
    things: list[Thing]


class AskedPond(Struct):
    shores: list[Shore]
    said: int | None  # the number that is queried
    samples: bool | UnsetType = UNSET


class Joined(Struct):
    id: Id
    row: int
    col: int
    loose: bool


class Stake(Struct):
    colours: list[str]
    text: str


class Question(Struct):
    kind: str
    text: str
    cells: list[Place]
    subjects: list[Subject]
    about: str | UnsetType = UNSET
    route: str | UnsetType = UNSET
    hint: str | UnsetType = UNSET
    stake: Stake | UnsetType = UNSET
    options: list[Answer] | UnsetType = UNSET
    again: bool | UnsetType = UNSET  # whether it queries the last answer
    whole: bool | UnsetType = UNSET  # whether the photo that it asks for is of the whole table
    ponds: list[AskedPond] | UnsetType = UNSET
    instead: Question | UnsetType | None = UNSET  # for those who say that it is not all water
    joined: list[Joined] | UnsetType = UNSET


class Clash(Struct):
    id: Id
    sides: list[Literal["N", "E", "S", "W"]]


class WarningCard(Struct):
    kind: str
    about: str
    texts: list[str]
    cells: list[Place]
    tiles: list[Id]
    clashes: list[Clash]
    seams: list[Edge]
    serious: bool
    retake: bool
    add: bool


class Threat(Struct):
    wolf: Place
    path: list[Place]
    field_side: Edge
    forest_side: Edge


class Border(Struct):
    id: int
    status: str


class Reservations(Struct):
    sure: bool
    questions: list[str]  # by their `about`
    warnings: list[str]  # by their kind


class Verdict(Reservations):
    id: int
    colour: str
    points: int
    sides: list[Edge]
    gaps: list[Edge]
    threats: list[Threat]
    forests: list[Border]
    ponds: list[Border]
    catches: dict[int, int | str]  # by pond
    scores: str
    holds: str
    why: list[str]
    notes: list[str]
    counted: bool | UnsetType = UNSET


class Forest(Struct):
    status: str
    sides: list[Edge]
    hunters: list[Place]


class Pond(Struct):
    status: str
    sides: list[Edge]
    gaps: list[Edge]
    fishermen: list[Place]


class Outlined(Struct):
    outline: list[Point]
    corners: list[Point]


class Several(Struct):
    text: str
    hint: str
    layouts: list[Outlined]


class Scan(Struct):
    tiles: list[Cell]
    aside: list[list[Point]]
    questions: list[Question]
    doubts: list[Question]  # those that verdicts wait on
    warnings: list[WarningCard]
    several: Several | None
    enclosures: list[Verdict]
    forests: list[Forest]
    ponds: list[Pond]
    disputed: list[str] | UnsetType = UNSET  # the rulings that change the result


class Regret(Struct):
    colour: str
    text: str
    opens: Edge


class Terms(Struct):
    sheep: int
    fish: int
    leaving_bonus: int
    moo_box: int
    adjustment: int


class Ranking(Struct):
    player: str
    total: int
    rank: int
    terms: Terms
    sum: str
    opens: Edge | None
    regrets: list[Regret]
    record: str | None  # said of a player's best field yet


class TiedField(Struct):
    points: int
    opens: Edge


class TieBreak(Struct):
    text: str
    fields: dict[str, list[TiedField | None]]  # by player, down to the one that decides
    broken: bool


class Result(Struct):
    final: bool
    decided: bool
    headline: str | None
    places: list[Ranking]
    tie_break: TieBreak | None
    rulings: list[str]


class Adjustment(Struct):
    player: str
    points: int
    reason: str


class Setup(Struct):
    players: list[str]
    left: list[str]
    box: str | None
    waterproof: bool
    rulings: dict[str, bool]
    adjustments: list[Adjustment]


class Seating(Struct):
    setup: Setup
    names: dict[str, str]
    confirmed: bool
    ordered: bool
    note: str
    counted: dict[str, int]  # by player, in a game counted by hand
    tie_winner: str | None


class Party(Struct):
    """The people of the table's last game."""

    people: dict[str, str | None]  # their names, by the colours that they had then
    paired: bool
    waterproof: bool
    rulings: dict[str, bool]


class Photo(Struct):
    id: str
    size: tuple[int, int]
    sample: bool
    count: int
    mosaic: str | UnsetType = UNSET


class Versions(Struct):
    seating: int
    table: int


class Reveal(Struct):
    id: str
    elapsed: float
    seconds: float


class Check(Struct):
    waterproof: bool
    rulings: dict[str, bool]


class Game(Struct):
    """A game, or a `check`, which has no seating and no result."""

    id: str
    created: str
    photo: Photo
    versions: Versions
    undo: str | None
    redo: str | None
    scan: Scan | None
    vacancies: list[Cell]
    check: Check | UnsetType = UNSET
    seating: Seating | UnsetType = UNSET
    result: Result | UnsetType | None = UNSET
    party: Party | UnsetType | None = UNSET
    names: list[str] | UnsetType = UNSET  # to offer
    stamp: int | UnsetType = UNSET  # when those were read
    reveal: Reveal | UnsetType | None = UNSET
    confirmed: bool | UnsetType = UNSET
    changes: int | UnsetType = UNSET  # since it first turned final
    dropped: int | UnsetType = UNSET  # answers that the change overruled


class Closing(Reservations):
    doubts: list[Question]
    answer: str
    why: str
    faces: list[str]
    dead_ends: list[Place]


class Listed(Struct):
    """A game in a list. One that is damaged has only the `text` that says so."""

    id: str
    text: str | UnsetType = UNSET
    created: str | UnsetType = UNSET
    thumbnail: str | UnsetType = UNSET
    seating: Seating | UnsetType = UNSET
    final: bool | UnsetType = UNSET
    confirmed: bool | UnsetType = UNSET
    headline: str | UnsetType = UNSET
    totals: dict[str, int] | UnsetType | None = UNSET  # None while the winner can change


class Past(Struct):
    games: list[Listed]
    more: bool


class Held(Struct):
    player: str
    name: str | None
    total: int
    won: bool


class Outcome(Struct):
    final: bool
    played: str
    seats: list[Held]


class PastEvent(Struct):
    at: str
    device: str | None
    what: str
    before: Outcome | None
    after: Outcome


class GameHistory(Struct):
    events: list[PastEvent]


class DeletedGame(Struct):
    game: Listed
    at: str


class ChangedName(Struct):
    id: str
    at: str
    old: str
    new: str


class Trash(Struct):
    games: list[DeletedGame]
    renamings: list[ChangedName]


class Erased(Struct):
    copies: int  # in the data folder, which still hold it


class KeptCopy(Struct):
    name: str
    kind: Literal["backup", "last-good", "replaced", "damaged", "format"]
    made: str
    size: int
    games: int | None  # None if it cannot be restored


class Backups(Struct):
    folder: str
    copies: list[KeptCopy]
    most: int
    share: float
    incident: str | None
    last_good: KeptCopy | None


class Restored(Struct):
    games: int


class SentVerdict(Struct):
    name: str
    game: str
    id: Id
    side: str


class Pulse(Struct):
    stamp: str
    game: str | None
    tables: list[str]
    own: list[str]
    sequel: str | None
    replaces: list[str] | None
    reading: bool
    progress: float | None
    verdict: SentVerdict | None
    skipped: str | None  # a reveal
    box_trouble: bool
    phone: bool
    incident: bool  # with the games' file
    computer: bool  # whether the one who asks is


class Player(Struct):
    name: str
    games: int


class Renaming(Struct):
    renaming: str


class Address(Struct):
    host: str
    url: str
    doubtful: bool  # it seems to be a VPN's or a virtual machine's
    side: int
    path: str


class Pairing(Struct):
    addresses: list[Address]
    digits: str
    guessed: bool  # at too often, so that some device can no longer use them
    advice: list[str]  # for when no address will do


class PairedPhone(Struct):
    id: str
    kind: str
    paired: str
    seen: str


class Computer(Struct):
    autostart: bool
    phones: list[PairedPhone]
    days: int  # after which a phone is forgotten


class Sighting(Struct):
    trouble: str | None
    advice: str | None
    tiles: list[list[Point]]
    flawed: list[list[Point]]
    trail: str | None


class CaseOffer(Struct):
    version: int
    obstacle: str | None
    photos: list[str]
    agreed: list[Id]


class RowTile(Cell, kw_only=True):
    status: Literal["ready", "doubtful", "dropped"]


class Rows(Struct):
    id: str
    tiles: list[RowTile]


class Option(Struct):
    value: str
    label: str
    figure: str | UnsetType = UNSET
    face: str | UnsetType | None = UNSET


class Lesson(Struct):
    """An entry of My box: one picture, or one answer, which has a `kind` and taught several."""

    id: int | str
    label: str
    face: str | UnsetType | None = UNSET
    picture: str | UnsetType = UNSET
    draft: str | UnsetType = UNSET
    sides: list[str | None] | UnsetType = UNSET
    told: list[str | None] | UnsetType | None = UNSET
    kind: str | UnsetType = UNSET
    figure: str | UnsetType = UNSET
    extent: str | UnsetType = UNSET
    pictures: list[str] | UnsetType = UNSET


class TaughtAnswer(Struct):
    id: str
    kind: str
    value: str
    extent: str
    options: list[Option]
    members: list[Lesson]


class Met(Struct):
    label: str
    picture: str | None
    part: tuple[float, float, float]
    face: str | UnsetType = UNSET
    figure: str | UnsetType = UNSET


class Box(Struct):
    progress: list[Met]
    lessons: list[Lesson]
    more: bool
    pictures: int
    rows: list[str]
    forgotten: str | None
    trouble: Failure | None


class Standing(Struct):
    rank: int
    name: str
    games: int
    wins: int
    average: float
    best: int
    won: list[str]


class SeasonGame(Struct):
    id: str
    created: str
    status: Literal["final", "provisional", "no-tiles", "damaged"]


class RecordField(SeasonGame):
    versions: tuple[int, int]
    name: str | None
    colour: str
    points: int


class Uncounted(SeasonGame):
    names: list[str]


class Season(Struct):
    counted: int
    period: tuple[str, str] | None
    players: list[Standing]
    record: RecordField | None
    left_out: list[Uncounted]
    notes: list[str]


class Seat(Struct):
    player: str
    name: str | None
    total: int
    won: bool
    best: int
    adjustments: list[Adjustment]


class SeatedGame(SeasonGame):
    note: str
    confirmed: bool
    seats: list[Seat]


class SeasonGames(Struct):
    games: list[SeatedGame]


class Limit(Struct):
    most_bytes: int
    refusal: str
    side: int | UnsetType = UNSET
    seconds: int | UnsetType = UNSET


class Words(Struct):
    catalogue: dict[str, str | list[str]]
    nouns: dict[str, str]
    sides: list[str]
    colours: list[str]
    terrains: list[str]
    pairings: list[list[str]]
    rulings: dict[str, str]
    moo_box: int
    most_fish: int
    limits: dict[str, int]
    passing: list[str]
    upload: Limit
    video: Limit
    no_video: str | None  # what to say of any video, on a computer that reads none


if __name__ == "__main__":
    kinds = [each for each in list(globals().values()) if isinstance(each, type) and each.__module__ == __name__]
    schema = {"title": "Replies", "$defs": msgspec.json.schema_components(kinds)[1]}
    print(msgspec.json.encode(schema).decode())
