"""Starts Moutons when its user logs in, with no window, in each system's usual way."""

import json
import os
import plistlib
import re
import subprocess
import sys
import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from moutons.web.errors import ApiError

_RUN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
_MAX_RUN_LENGTH = 260  # characters; Windows ignores a longer command


class Autostart:
    """The entry that serves one data folder. A copy of its command is kept there, to tell when Moutons has moved."""

    def __init__(self, data_dir: Path, options: Sequence[str] = ()) -> None:
        self._folder, self._options = data_dir.resolve(), options
        self._record = self._folder / "autostart.json"
        self._entry = _Entry(f"moutons-{zlib.crc32(bytes(self._folder)):08x}")

    def is_on(self) -> bool:
        return self._entry.exists()

    def switch(self, on: bool) -> None:
        """Adds or removes the entry. Raises `ApiError`."""
        try:
            if on:
                serve = ["-m", "moutons.cli.main", "--no-browser", "--data-dir", str(self._folder), *self._options]
                self._write([_python(), *serve])
            else:
                self._entry.remove()
                self._record.unlink(missing_ok=True)
        except OSError as error:
            raise ApiError("autostart", str(error)) from None

    def follow_a_move(self) -> None:
        """Points an entry that is on at this Python. It keeps the options with which it was turned on."""
        with suppress(OSError, ValueError, LookupError, TypeError, ApiError):
            python, *arguments = json.loads(self._record.read_bytes())["command"]
            if self.is_on() and python != _python():
                self._write([_python(), *arguments])

    def _write(self, command: list[str]) -> None:
        self._entry.write(command)
        with suppress(OSError):  # without it, only a move is missed
            self._record.write_text(json.dumps({"format": 1, "command": command}), encoding="ascii")


def _python() -> str:
    """This Python, in its form that opens no window."""
    return str(Path(sys.executable).with_name("pythonw.exe")) if sys.platform == "win32" else sys.executable


class _FileEntry(ABC):
    """A file in a folder that the system reads at each log-in."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def exists(self) -> bool:
        return self.file.exists()

    def write(self, command: list[str]) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        try:
            self.file.write_bytes(self.content(command))
            self.file.chmod(0o644)  # launchd ignores a file that others may write to
        except OSError:
            self.remove()  # or an empty file would pass for an entry
            raise

    def remove(self) -> None:
        self.file.unlink(missing_ok=True)

    @abstractmethod
    def content(self, command: list[str]) -> bytes: ...


class _LaunchAgent(_FileEntry):
    """macOS's entry."""

    def __init__(self, name: str) -> None:
        super().__init__(Path.home() / "Library" / "LaunchAgents" / f"{name}.plist")

    def content(self, command: list[str]) -> bytes:
        # Without a ProcessType, launchd throttles the processor and the disk.
        agent = {"Label": self.file.stem, "ProgramArguments": command, "RunAtLoad": True, "ProcessType": "Interactive"}
        return plistlib.dumps(agent)


class _DesktopEntry(_FileEntry):
    """The entry of Linux's desktops."""

    def __init__(self, name: str) -> None:
        super().__init__(platformdirs.user_config_path() / "autostart" / f"{name}.desktop")

    def exists(self) -> bool:
        """The desktop's own settings turn an entry off by a line in it."""
        turned_off = rb"(?m)^(Hidden=true|X-GNOME-Autostart-enabled=false)"
        return super().exists() and not re.search(turned_off, self.file.read_bytes())

    def content(self, command: list[str]) -> bytes:
        # Arguments are quoted for Exec, and that is escaped again as a value. GLib looks for the program before it
        # turns %% back into %, so env stands in its place.
        quoted = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", each).replace("%", "%%") + '"' for each in command)
        keys = {"Type": "Application", "Name": "Moutons", "TryExec": command[0], "Exec": " ".join(["env", *quoted])}
        lines = (f"{key}={value}".replace("\\", "\\\\").replace("\n", "\\n") for key, value in keys.items())
        # From the home folder, Python would import any folder there that is called moutons.
        return os.fsencode("\n".join(["[Desktop Entry]", *lines, "Path=/", "Terminal=false", ""]))


if sys.platform == "win32":
    import winreg

    class _Entry:
        """Windows' entry, a value of the user's Run key."""

        def __init__(self, name: str) -> None:
            self._name = name

        def exists(self) -> bool:
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                return bool(winreg.QueryValueEx(key, self._name)[0])
            return False

        def write(self, command: list[str]) -> None:
            if "WindowsApps" in Path(sys.base_prefix).parts:  # what it writes to the registry, only it can see
                raise ApiError("autostart-store")
            if len(line := subprocess.list2cmdline(command)) > _MAX_RUN_LENGTH:
                raise ApiError("autostart-long")
            with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                winreg.SetValueEx(key, self._name, 0, winreg.REG_SZ, line)

        def remove(self) -> None:
            with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN_KEY) as key:
                winreg.DeleteValue(key, self._name)

elif sys.platform == "darwin":
    _Entry = _LaunchAgent
else:
    _Entry = _DesktopEntry
