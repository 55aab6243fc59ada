"""Raises each `<=` in pyproject.toml to the library's newest release. Run it with the newest Python, then .ci/run."""

import json
import re
import subprocess
import sys
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
CEILING = re.compile(r'"(?P<name>[a-z][\w-]*)(?P<floor>>=[\w.]+,)?<=[\w.]+')


def newest_versions(names: list[str]) -> dict[str, str]:
    """The version of each library that pip would install for this Python."""
    options = ["--dry-run", "--ignore-installed", "--no-deps", "--only-binary", ":all:", "--quiet", "--report", "-"]
    report = json.loads(subprocess.check_output([sys.executable, "-m", "pip", "install", *options, *names]))
    libraries = (each["metadata"] for each in report["install"])
    return {library["name"].lower().replace("_", "-"): library["version"] for library in libraries}


if __name__ == "__main__":
    text = PYPROJECT.read_text(encoding="utf-8")
    newest = newest_versions([found["name"] for found in CEILING.finditer(text)])
    text = CEILING.sub(lambda found: found.expand(r'"\g<name>\g<floor><=') + newest[found["name"]], text)
    PYPROJECT.write_text(text, encoding="utf-8", newline="\n")
