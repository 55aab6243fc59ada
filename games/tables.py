"""The commands that a screen gives about its table: start, retake or add to a game, open one, or delete one."""

import io
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import IO, Any

from moutons.games.big_screen import BigScreen
from moutons.games.checks import Checks, is_check
from moutons.games.editor import Editor
from moutons.games.errors import GameError
from moutons.games.evening import Evening
from moutons.games.game import Game
from moutons.games.players import Players
from moutons.games.readings import FOR_ALL, NEW_GAME, PRIVATE, Readings
from moutons.games.scanner import Scanner, Upload
from moutons.games.seating import Seating
from moutons.games.storage.screens import Screen
from moutons.games.storage.trash import GameTrash
from moutons.scorer import Setup
from moutons.scorer.board.board import Edge
from moutons.vision.merging.parts import Part
from moutons.vision.photo.samples import samples


class Tables:
    """Each command stores its game and moves the screens in one transaction."""

    def __init__(self, editor: Editor, checks: Checks, evening: Evening, players: Players, scanner: Scanner) -> None:
        self._editor, self._checks, self._evening, self._players = editor, checks, evening, players
        self._scanner, self._repository, self._readings = scanner, editor.repository, Readings()
        self.big_screen = BigScreen()

    def editor_of(self, name: str | None) -> Editor:
        """The editor of the game or the photo with this id."""
        return self._checks.editor if is_check(name) else self._editor

    def start(self, screen: Screen, file: IO[bytes], name: str) -> Game:
        """Starts a game with the rules of the table's last one. A photo with no grid is kept, to be given one."""
        upload = self._read(screen, NEW_GAME, file, name)
        game = self._editor.start(upload, Seating(self._last_rules(screen)), partial(self._evening.begin, screen))
        self._leave(screen)
        return game

    def start_by_hand(self, screen: Screen, seating: Seating, played: datetime) -> Game:
        """Adds a game that has no photo. It keeps the table's rules, for the game after it."""
        rules, names = self._last_rules(screen), self._players.spelt(seating, "")
        setup = replace(seating.setup, waterproof=rules.waterproof, rulings=rules.rulings)
        seating = replace(seating, setup=setup, names=names)
        game = self._editor.start_by_hand(seating, played, partial(self._evening.begin, screen))
        self._leave(screen)
        return game

    def start_sample(self, screen: Screen, name: str) -> Game:
        return self.start(screen, io.BytesIO(samples()[name]), f"{name}.jpg")

    def start_for_all(self, screen: Screen, file: IO[bytes], name: str) -> Game:
        """Starts a game that a program has sent, and turns every screen to it."""
        game = self._editor.start(self._read(screen, FOR_ALL, file, name), Seating(), self._evening.turn_all)
        self.big_screen.withdraw()
        return game

    def start_check(self, screen: Screen, file: IO[bytes], name: str) -> Game:
        """Starts a check, with the rules of the table's last game."""
        return self._checks.begin(screen, self._read(screen, PRIVATE, file, name), self._last_rules(screen))

    def retake(self, screen: Screen, game_id: str, file: IO[bytes], name: str) -> Game:
        upload = self._read(screen, game_id, file, name)
        return self.editor_of(game_id).retake(game_id, upload, partial(self.open, screen))

    def add_photo(self, screen: Screen, game_id: str, file: IO[bytes], name: str) -> Game:
        """Adds a photo or a video to a game's table, and turns the screen to it."""
        read = partial(self._read_addition, screen, game_id, file, name)
        return self.editor_of(game_id).add(game_id, read, partial(self.open, screen))

    def add_for_program(self, screen: Screen, game_id: str, file: IO[bytes], name: str) -> Game:
        """Adds a photo or a video that a program has sent. No screen is turned."""
        return self._editor.add(game_id, partial(self._read_addition, screen, game_id, file, name))

    def seat(self, game_id: str, version: int, seating: Seating, seen: Seating | None, stamp: int | None) -> Game:
        """Sets who played, with each name spelt as in earlier games. The names on offer were read at `stamp`."""
        names = self._players.spelt(seating, game_id, stamp)
        return self._editor.seat(game_id, version, replace(seating, names=names), seen)

    def open(self, screen: Screen, game_id: str | None) -> None:
        """Turns a screen to a game, or to the start."""
        if not is_check(game_id):
            self._evening.turn(screen, game_id)
            self._leave(screen)

    def cancel_reading(self, screen: Screen) -> None:
        self._readings.cancel(screen)

    def send_verdict(self, screen: Screen, game_id: str, side: Edge) -> None:
        """Puts the verdict on the enclosure with this side on the big screen."""
        scan, (row, col, facing) = self._repository.game(game_id).scan, side
        if not (scan and any((*scan.origin.back((row, col)), facing) in each.sides for each in scan.score.enclosures)):
            raise GameError("conflict")
        self.big_screen.send(screen, game_id, (row, col), facing.name)

    def delete(self, game_id: str, screen: Screen | None = None) -> None:
        """Puts a game in the trash. Its lessons outlive it."""
        with self._repository.database.snapshot():  # no screen polls until it can be offered back
            if GameTrash(self._repository).delete(game_id):
                self._evening.note_deletion(game_id, screen)

    def poll(self, screen: Screen) -> dict[str, Any]:
        """What a screen is to show. Its `stamp` changes whenever anything that is stored does."""
        revision = str(self._repository.database.revision)  # first, so that a change made meanwhile is fetched again
        overview = self._evening.overview(screen)
        if check_id := self._checks.of(screen):
            revision += f" {self._checks.editor.repository.database.revision}"
            overview = overview._replace(game=check_id, sequel=None, replaces=None)
        return {
            "stamp": revision,
            **overview._asdict(),
            "reading": self._readings.concern(screen, overview.game),
            "progress": self._readings.progress(screen),
            "skipped": self._editor.reveals.skipped(overview.game),
            "verdict": self.big_screen.seen_from(screen),
        }

    def _read(self, screen: Screen, purpose: str, file: IO[bytes], name: str) -> Upload:
        with self._readings.of(screen, purpose) as progress:
            return self._scanner.upload(file, name, need_grid=purpose == FOR_ALL, progress=progress)

    def _read_addition(self, screen: Screen, game_id: str, file: IO[bytes], name: str, table: Part) -> Upload:
        with self._readings.of(screen, game_id) as progress:
            return self._scanner.addition(file, name, table, progress)

    def _leave(self, screen: Screen) -> None:
        self._checks.end(screen)
        self.big_screen.withdraw(sender=screen)

    def _last_rules(self, screen: Screen) -> Setup:
        """The wool and the house rules of the last game that was not at another table."""
        others = self._evening.past_of(screen).others
        last = (self._players.last_seating(lambda game_id: game_id not in others) or Seating()).setup
        return Setup(waterproof=last.waterproof, rulings=last.rulings)
