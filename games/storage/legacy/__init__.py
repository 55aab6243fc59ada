"""What release 59696d7 made of stored games, frozen so that a game that was final then stays final.

Only the migration uses it. It repeats that release's inference on purpose: do not tune it, or share its code.
"""

from moutons.games.storage.legacy.format_1 import upgrade_format_1
from moutons.games.storage.legacy.reading import read_board

__all__ = ["read_board", "upgrade_format_1"]
