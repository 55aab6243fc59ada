#!/usr/bin/env python3
"""Starts Moutons, installing it first if need be. It needs only Python.

    python3 run.py [--host H] [--port N] [--no-browser] [--data-dir DIR]
    python3 run.py test [PYTEST OPTIONS]

Any other `moutons` command works too, such as `python3 run.py scan table.jpg`.
"""

# Any Python must get as far as the message that it is too old, so this file keeps to Python 2's syntax, and to ASCII.
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.exit(
        "Moutons needs Python 3.10 or newer. Get it from https://www.python.org/downloads/\n"
        "Moutons a besoin de Python 3.10 ou plus. Installez-le depuis https://www.python.org/downloads/"
    )

if __name__ == "__main__":
    from launcher.main import main

    sys.exit(main(sys.argv[1:]))
