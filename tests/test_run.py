"""run.py, on a tiny project of its own, with a stand-in for pip so that no network is needed."""

import importlib.util
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[1] / "run.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("first edition")
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.installs, run.commands, works = [], [], run.works
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "works", lambda *arguments: "ensurepip" in arguments or works(*arguments))
    monkeypatch.setattr(run.subprocess, "call", lambda command, **_: run.installs.append(command[-1]))
    monkeypatch.setattr(run, "hand_over", lambda arguments: run.commands.append(arguments) or 0)
    return run


def test_it_installs_once_and_passes_the_options_on(run):
    assert run.main([]) == run.main(["--port", "9000"]) == 0
    assert run.PYTHON.exists()
    assert run.installs == ["."]
    assert run.commands[1] == ["-m", "moutons.cli.main", "--port", "9000"]


def test_the_test_tools_come_only_when_asked_for(run):
    for arguments in ([], ["test", "-q"], ["test"], []):
        run.main(arguments)
    assert run.installs == [".", ".[test]"]
    assert run.commands[1] == ["-m", "pytest", "-q"]


@pytest.mark.parametrize(
    "change", [lambda run: Path("pyproject.toml").write_text("second"), lambda run: run.PYTHON.unlink()]
)
def test_it_installs_again_when_the_project_or_python_changes(run, change):
    run.main([])
    change(run)
    run.main([])
    assert run.installs == [".", "."]
    assert run.PYTHON.exists()


def interrupted(*_, **__):
    raise KeyboardInterrupt


@pytest.mark.parametrize("extra", [[], ["test"]])
@pytest.mark.parametrize(
    ("pip", "status", "advice"), [(interrupted, 130, "same command"), (lambda *_, **__: 1, 1, "connection")]
)
def test_an_install_that_was_cut_short_is_done_again_from_scratch(run, monkeypatch, capsys, pip, status, advice, extra):
    if extra:
        run.main([])
    with monkeypatch.context() as broken:
        broken.setattr(run.subprocess, "call", pip)
        assert run.main(extra) == status
    assert advice in capsys.readouterr().err
    (run.VENV / "half a package").touch()
    assert run.main(extra) == 0
    assert not (run.VENV / "half a package").exists()


def test_an_old_python_is_told_so(run, monkeypatch, capsys):
    monkeypatch.setattr(run, "OLDEST_PYTHON", (4, 0))
    assert run.main([]) == 1
    assert "needs Python 4.0" in capsys.readouterr().err
    assert not run.VENV.exists()
