#!/usr/bin/env bash
# Installs, scans, serves and starts at log-in under Wine, from a folder with spaces and accents. It is not part of CI.
#
#     tests/wine.sh [FOLDER]     FOLDER keeps Windows' Python and wheels between runs
#
# It needs Debian's wine, wine64 and locales, micromamba, curl, git, and a Python 3.11 or newer with pip.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(realpath "${1:-$(mktemp -d)}")
home="$work/Jeux d'été (à Zoé)"
mkdir -p "$work"
step() { printf '\n== %s\n' "$*"; }
has() { grep -qF -- "$1" "$work/out" || { cat "$work/out"; echo "FAILED: expected $1"; exit 1; }; echo "ok: $1"; }

step "Windows' Python and wheels"
# 3.12 crashes in Debian 12's Wine.
[ -e "$work/python/python.exe" ] || micromamba create -qy -p "$work/python" --platform win-64 -c conda-forge python=3.11 pip
# Markers are dropped, since pip would judge them for Linux.
mapfile -t needed < <(python3 -c 'import sys, tomllib
table = tomllib.load(open(sys.argv[1], "rb"))
for each in table["project"]["dependencies"] + table["build-system"]["requires"]: print(each.split(";")[0])' "$project/pyproject.toml")
python3 -m pip download -q -d "$work/wheels" --only-binary=:all: --platform win_amd64 --python-version 3.11 \
    "${needed[@]}"

export LC_ALL=C.UTF-8 WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=;ucrtbase=n,b"
export PIP_NO_INDEX=1 PIP_CONFIG_FILE=nul PYTHONIOENCODING=utf-8
unset PIP_CERT SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE CURL_CA_BUNDLE MOUTONS_DATA_DIR
trap 'wineserver -k || true' EXIT # this prefix's alone
[ -d "$WINEPREFIX" ] || { wineboot -i && winecfg -v win10; } > /dev/null 2>&1
wine reg delete 'HKCU\Software\Microsoft\Windows\CurrentVersion\Run' /va /f < /dev/null 2>&1 | cat > /dev/null || true
rm -rf "$home" "$home 2" "$WINEPREFIX"/drive_c/users/*/AppData/Local/moutons
mkdir "$home"
(cd "$project" && git ls-files -co --exclude-standard -z | tar -c --null -T -) | tar -xC "$home"
cd "$home"

# Wine needs its input from /dev/null, and its output through a pipe.
moutons() { { wine cmd /c Moutons-Windows.bat "$@" < /dev/null 2>&1 && echo "status 0" || echo "status $?"; } | cat > "$work/out"; }

step "Without Python"
moutons
has "python.org"
has "status 1"
export WINEPATH="Z:$work/python;Z:$work/python/Library/bin"

step "Without a wheel for OpenCV"
mkdir -p "$work/fewer" && cp "$work"/wheels/* "$work/fewer" && rm "$work"/fewer/opencv*
PIP_FIND_LINKS="Z:$work/fewer" moutons --version
has "no ready-made opencv-python-headless for Python 3.11"

step "Install, then scan"
export PIP_FIND_LINKS="Z:$work/wheels"
cp sample_images/first-game.jpg "partie de Noël.jpg"
moutons scan "partie de Noël.jpg" --lang fr --overlay "résultat.png"
has "Installation de Moutons"
has "Jaune gagne avec 10 points"
[ -s "résultat.png" ]

step "Moved, and with no wheels at hand"
cd "$work" && mv "$home" "$home 2" && cd "$home 2"
PIP_FIND_LINKS='' moutons scan "sample_images/first*.jpg" --json
has '"winners": ["yellow"]'

step "A video, and a HEIC in tiles"
wine .venv/Scripts/python.exe -c "import av, pillow_heif; from PIL import Image
table = Image.open('sample_images/first-game.jpg')
pillow_heif.from_pillow(table).save('table.heic', tile_size=512, enc_params={'preset': 'ultrafast'})
with av.open('table.mp4', 'w') as video:
    stream = video.add_stream('libx264', 10, {'crf': '16'}, width=table.width, height=table.height)
    for frame in [av.VideoFrame.from_image(table) for _ in range(3)] + [None]: video.mux(stream.encode(frame))
" < /dev/null 2>&1 | cat > "$work/out"
for file in table.mp4 table.heic; do
    moutons scan "$file" --json
    has '"winners": ["yellow"]'
done

step "Windows in French"
mkdir -p "$work/locales" && localedef -i fr_FR -f UTF-8 "$work/locales/fr_FR.UTF-8"
LOCPATH="$work/locales" LC_ALL=fr_FR.UTF-8 wine .venv/Scripts/python.exe -c "import os; os.environ.clear()
from moutons.translations.system import system_language; print('language', system_language())" < /dev/null 2>&1 | cat > "$work/out"
has "language fr"

step "The adapters, and no webcam"
wine .venv/Scripts/python.exe -c "from moutons.web.net.adapters import *
print('listed', '127.0.0.1' in own_addresses(), isinstance(live_addresses(), list))" < /dev/null 2>&1 | cat > "$work/out"
has "listed True True"
moutons scan --camera 0
has "Camera 0 cannot be opened"

step "Serve, and take an upload"
wine cmd /c Moutons-Windows.bat --host 127.0.0.1 --port 0 --no-browser < /dev/null 2>&1 | cat > "$work/served" &
for _ in $(seq 120); do grep -q Ctrl-C "$work/served" && break || sleep 1; done
cp "$work/served" "$work/out"
has 'AppData\Local\moutons'
url=$(grep -om1 'http://127.0.0.1:[0-9]*/' "$work/served")
for path in "" static/js/main.js; do curl -sS --noproxy '*' -o /dev/null -w '%{http_code} %{content_type}\n' "$url$path"; done > "$work/out"
has "200 text/html"
has "200 text/javascript"
curl -sS --noproxy '*' -w 'status %{http_code}' -F "photo=@partie de Noël.jpg" "${url}api/games" > "$work/out"
has "status 201"
has '"winners":["yellow"]'

step "A second start"
moutons --host 127.0.0.1 --no-browser
has "already running at $url"
has "status 0"

step "Start with the computer, in a folder that is then moved"
ask() { curl -sS --noproxy '*' -X "$1" "${url}page/computer$2" > "$work/out"; }
entries() { wine reg query 'HKCU\Software\Microsoft\Windows\CurrentVersion\Run' < /dev/null 2>&1 | cat > "$work/out" || true; }
up() { for _ in $(seq 120); do ask GET "" 2> /dev/null && return || sleep 1; done; echo "FAILED: it did not start"; exit 1; }
stop() { ask POST /stop; timeout 60 wineserver -w; }
ask GET ""
has '"autostart":false'
ask PUT /autostart
has '"autostart":true'
stop
cp "$work/served" "$work/out"
has "Stopped"
cd "$work" && mv "$home 2" "$home" && cd "$home"
wine cmd /c Moutons-Windows.bat --host 127.0.0.1 --port "$(basename "${url##*:}")" --no-browser < /dev/null 2>&1 | cat > "$work/served" &
up
stop

step "Log in, take an upload with no window, and turn it off"
wineboot < /dev/null 2>&1 | cat > /dev/null &
up
pgrep -af 'Scripts.pythonw' > "$work/out"
has "Zoé)\\.venv"
curl -sS --noproxy '*' -F "photo=@partie de Noël.jpg" "${url}api/games" > "$work/out"
has '"winners":["yellow"]'
entries
has "pythonw.exe"
ask DELETE /autostart
stop
entries
if grep -q moutons "$work/out"; then echo "FAILED: the entry is still there"; exit 1; fi

step "All passed, on $(wine --version 2> /dev/null)"
