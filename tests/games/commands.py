"""Short ways to look at and change stored games, as players who have just seen them."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from moutons.games.editor import Seen


def game_ids(app):
    """The newest first."""
    return [game.id for game in app.repository.summaries()]


def labels(app):
    return [taught.lesson.label for taught in app.box.lessons()]


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def append(app, game_id, entry):
    """An answer that is queried is given once more."""
    game = app.editor.answer(game_id, Seen(app.editor.game(game_id).table_version), lambda _: entry)
    return app.editor.answer(game_id, Seen(game.table_version), lambda _: entry) if game.log.done[-1].queried else game


def set_seating(app, game_id, seating):
    """Exactly this one, even if its players are others than before."""
    game = app.editor.game(game_id)
    return app.repository.save_seating(replace(game, seating=seating, seating_version=game.seating_version + 1), None)


def observation_in(upload):
    return upload.views[0].layer.observation


def seen_as(upload, observation):
    """The same photo, as if it had been read so."""
    [view] = upload.views
    return replace(upload, views=[replace(view, layer=replace(view.layer, observation=observation))])
