"""Small boards for the page's tests, and how to send a photo."""

import io

# Red closes 2 sheep and blue 2; black's 4 are open.
PLAIN = """
VRVV VBKR VVVB
.    KVKK .
"""
# Red's 2 sheep border the forest of the character at 0,0. The pond shows the expansion, so no face is foreign.
FOREST = """
FFFF:{who} FRVF VBVR VVPB
"""
# Red's 2 sheep border a closed pond.
POND = """
VRPV:fish={fish} VVVR
PVVV             .
"""


def form(data, name="table.jpg"):
    return {"photo": (io.BytesIO(data), name)}
