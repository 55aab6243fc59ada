"""A library's next release must not reach a family before it has been tried."""

from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

try:
    import tomllib
except ImportError:
    import tomli as tomllib  # pytest brings it to Python 3.10

PYPROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
DEPENDENCIES = [Requirement(each) for each in PYPROJECT["project"]["dependencies"]]
COMPUTERS = [
    {"sys_platform": platform, "platform_system": system, "os_name": name, "python_version": f"3.{minor}", "extra": ""}
    for platform, system, name in [
        ("win32", "Windows", "nt"),
        ("darwin", "Darwin", "posix"),
        ("linux", "Linux", "posix"),
    ]
    for minor in range(10, 20)
]


def without_a_ceiling(requirements):
    return [each.name for each in requirements if "<=" not in {clause.operator for clause in each.specifier}]


def unlisted(libraries):
    """What our dependencies, at the installed versions, need on some computer and pyproject.toml does not list."""
    listed = {canonicalize_name(each.name) for each in DEPENDENCIES}
    ours = [library for library in libraries if canonicalize_name(library.name) in listed]
    assert len(ours) > 15
    needs = [Requirement(each) for library in ours for each in library.requires or ()]
    needed = [each for each in needs if not each.marker or any(map(each.marker.evaluate, COMPUTERS))]
    return {canonicalize_name(each.name) for each in needed} - listed


def test_every_dependency_has_a_ceiling():
    assert without_a_ceiling([*DEPENDENCIES, *map(Requirement, PYPROJECT["build-system"]["requires"])]) == []


def test_what_the_dependencies_need_is_listed_too():
    assert unlisted(distributions()) == set()
