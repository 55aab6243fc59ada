import errno
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from launcher import failures, messages
from moutons.translations import catalogue

RETRY = "WARNING: Retrying (Retry(total=4)) after connection broken by '{}': /simple/numpy/\n"
OFFLINE = RETRY.format("NewConnectionError('Failed to establish a new connection: [Errno 111] Connection refused')")
NO_VERSION = (
    "ERROR: Could not find a version that satisfies the requirement {0} (from versions: {1})\n"
    "ERROR: No matching distribution found for {0}\n"
)
NO_NUMPY = NO_VERSION.format("numpy>=1.26", "none")


@pytest.mark.parametrize(
    ("log", "advice"),
    [
        (NO_VERSION.format("pillow-heif>=1.0", "none"), "no ready-made pillow-heif for Python 3."),
        (OFFLINE + NO_VERSION.format("opencv-python-headless>=4.10", "4.7.0.68"), "no ready-made opencv-python-h"),
        ("ERROR: Failed building wheel for psutil", "no ready-made psutil"),
        ("Collecting markupsafe>=2\nerror: metadata-generation-failed", "no ready-made markupsafe"),
        (OFFLINE + NO_NUMPY, "internet connection"),
        (NO_VERSION.format("setuptools>=69", "none"), "internet connection"),
        ("ReadTimeoutError: HTTPSConnectionPool: Read timed out.", "internet connection"),
        (RETRY.format("SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED]'))") + NO_NUMPY, "date"),
        (OFFLINE + "ERROR: Could not install packages due to an OSError: [Errno 28] No space left", "disk is full"),
        ("ERROR: Could not install packages due to an OSError: [WinError 5] Accès refusé", "could not be written"),
        ("HINT: this system does not have Windows Long Path support enabled.", "path is too long"),
        ("ERROR: Failed to build 'file:///C:/Moutons' when getting requirements", "for the reason above"),
    ],
)
def test_the_true_cause_is_named(log, advice):
    assert advice in failures.diagnose(log)


@pytest.mark.parametrize(("platform", "told_of_apt"), [("linux", True), ("win32", False), ("darwin", False)])
def test_only_linux_is_told_of_apt(monkeypatch, platform, told_of_apt):
    monkeypatch.setattr(failures.sys, "platform", platform)
    advice = failures.without_pip()
    assert ("apt" in advice, "python.org" in advice) == (told_of_apt, not told_of_apt)


def test_a_full_disk_is_told_from_a_read_only_folder():
    assert "disk is full" in failures.cannot_write(Path(), OSError(errno.ENOSPC, "No space left"))
    assert "copy this folder" in failures.cannot_write(Path(), OSError(errno.EROFS, "Read-only"))


def test_the_installer_finds_all_its_french_without_babel():
    try:
        messages.choose_language(["scan", "--lang=fr"])
        files = Path(failures.__file__).parent.glob("*.py")
        texts = [text for file in files for _, text, *_ in extract_from_file("python", file, {"gettext": None})]
        assert len(texts) > 15
        assert [messages._catalogue[text] for text in texts] == [catalogue("fr")[text][0] for text in texts]
    finally:
        messages.choose_language(["--lang", "en"])
