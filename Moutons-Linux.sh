#!/bin/sh
# Double-click this on Linux, or choose "Run as a Program".
start=$(cd "$(dirname "$0")" && pwd)/launcher/start.sh

# A file manager gives it no window, so it asks for one.
if [ $# = 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in xdg-terminal-exec "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" \
        "xfce4-terminal -x" "xterm -e"; do
        # shellcheck disable=SC2086
        command -v "${terminal% *}" > /dev/null && exec $terminal /bin/sh "$start"
    done
fi
exec /bin/sh "$start" "$@"
