#!/bin/sh
# Finds a suitable Python, runs run.py, and keeps the window open on an error. The Mac's and Linux's launchers call it.
folder=$(dirname "$0")/..
mac=$([ "$(uname)" = Darwin ] && echo yes)
# Finder's PATH may lack the places where Python is installed.
[ "$mac" ] && PATH=$PATH:/usr/local/bin:/opt/homebrew/bin:/Library/Frameworks/Python.framework/Versions/Current/bin

status=1
found=
# The newest Python may have no ready-made libraries yet, so it comes last.
for name in python3.13 python3.12 python3.11 python3.10 python3 python; do
    python=$(command -v "$name") || continue
    # Apple's is too old, and trying it offers to install the developer tools.
    [ "$mac" ] && [ "$python" = /usr/bin/python3 ] && continue
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2> /dev/null; then
        found=yes
        trap : INT # Moutons handles Ctrl-C
        "$python" "$folder/run.py" "$@"
        status=$?
        break
    fi
done

if [ ! "$found" ]; then
    echo "Moutons needs Python 3.10 or newer. Get it from https://www.python.org/downloads/ and open this file again." >&2
    echo "Moutons a besoin de Python 3.10 ou plus. Installez-le depuis https://www.python.org/downloads/ puis rouvrez ce fichier." >&2
    [ "$mac" ] || echo "Debian, Ubuntu: sudo apt install python3 python3-venv" >&2
fi
if [ "$status" != 0 ] && [ -t 0 ]; then
    printf '\nPress Enter to close. / Appuyez sur Entrée pour fermer. ' >&2
    read -r _
fi
exit "$status"
