"""What to do when no phone can connect, for the terminal and the page."""

from moutons.scorer.words import gettext
from moutons.web.net.adapters import has_only_a_stand_in
from moutons.web.net.addresses import Site, is_loopback

_ALONE = gettext("Moutons was started for this computer alone. To let a phone in, start it again without --host.")
_NO_NETWORK = gettext("This computer is on no network. Join the same Wi-Fi as the phone, or the phone's hotspot.")
_HOTSPOT = gettext(
    "On the phone, turn on Personal Hotspot (iPhone) or Hotspot (Android) in Settings, then choose it in this "
    "computer's Wi-Fi list. Moutons uses no mobile data, and the QR code will appear by itself."
)
_STAND_IN = gettext(
    "This hotspot gives the computer no address that a phone can open. Join another phone's hotspot, or any Wi-Fi. "
    "Or take the photo now, and score it later."
)


def why_no_address(site: Site) -> list[str]:
    """The cause and the remedy, for a site that has no address to offer."""
    if is_loopback(site.host):
        return [_ALONE]
    return [_STAND_IN] if has_only_a_stand_in() else [_NO_NETWORK, _HOTSPOT]
