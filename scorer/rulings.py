"""The points on which the published rules are silent or disagree."""

from dataclasses import dataclass, fields, replace

from moutons.scorer.words import gettext


@dataclass(frozen=True)
class Rulings:
    """The house rules. Each is False for the default reading and True for the other.

    The seventh ruling, two colours each, is set by naming a player "red+blue" in `Setup.players`.
    """

    bonus_for_last: bool = False
    best_by_sheep: bool = False
    guards_protect: bool = False
    cross_open_ponds: bool = False
    join_safe_parts: bool = False
    shared_ties: bool = False

    def flipped(self, ruling: str) -> "Rulings":
        """The same rulings, but for the other reading of one."""
        return replace(self, **{ruling: not getattr(self, ruling)})


RULINGS = tuple(field.name for field in fields(Rulings))

# What each ruling says when it is False, then when it is True.
READINGS = {
    "bonus_for_last": (
        gettext("the last to stop gains nothing"),
        gettext("[|with 2 or 3 players, ]the last to stop gains a bonus too"),
    ),
    "best_by_sheep": (
        gettext("the best enclosure has the most sheep plus fish"),
        gettext("the best enclosure has the most sheep, and its fish are added after"),
    ),
    "guards_protect": (
        gettext("a wolf or fisherman strikes unless a guard was there first"),
        gettext("any hunter or warden protects his whole forest or pond"),
    ),
    "cross_open_ponds": (
        gettext("waterproof sheep cross only closed ponds"),
        gettext("waterproof sheep cross open ponds too"),
    ),
    "join_safe_parts": (
        gettext("one open or cancelled part loses a whole waterproof enclosure"),
        gettext("waterproof wool joins only closed, safe parts"),
    ),
    "shared_ties": (
        gettext("equal totals go to the better enclosure"),
        gettext("equal totals share the win"),
    ),
}
