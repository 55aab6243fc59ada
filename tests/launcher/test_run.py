"""run.py and the files to double-click, on a tiny project, with a stand-in for pip so that no network is needed."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs links and a shell; tests/wine.sh tries Windows")

REAL = Path(__file__).parents[2]
# As an editable install does, it leads to the project by a .pth file.
PIP = """
import os, pathlib, sys, sysconfig, time
if "install" in sys.argv:
    with open(os.environ["INSTALLS"], "a") as installs:
        print(sys.argv[-1], file=installs)
    print("Collecting numpy>=1.26", *["chatter"] * 50, sep="\\n")
    while os.path.exists(os.environ["INSTALLS"] + ".slow"):
        time.sleep(0.05)
    if failure := os.environ.get("FAILURE"):
        failure == "Ctrl-C" and os.kill(os.getppid(), 2)
        sys.exit(failure)
    if os.environ.get("NO_VIDEO") and "--no-deps" not in sys.argv and any(a[:3] in (".", "av>") for a in sys.argv):
        sys.exit("ERROR: No matching distribution found for av<=19.1.0,>=14.2")
    packages = pathlib.Path(sysconfig.get_path("purelib"))
    (packages / "links").mkdir(exist_ok=True)
    (packages / "links/moutons").is_symlink() or (packages / "links/moutons").symlink_to(os.getcwd())
    (packages / "moutons.pth").write_text("links")
    (packages / "cv2.py").write_text(os.environ.get("CV2", ""))
    (packages / "pytest.py").write_text("import sys; print('pytest', *sys.argv[1:])")
"""
CODE = {
    "scorer/__init__.py": "",
    "web/app.py": "import cv2",
    "cli/main.py": "import os, sys\nif __name__ == '__main__': print(os.path.realpath(__file__), *sys.argv[1:])",
    "pyproject.toml": "first edition",
    "../tools/pip.py": PIP,
    "../tools/ensurepip.py": "",
}


class Project:
    def __init__(self, root):
        self.folder, self._installs = root / "Jeux d'été", root / "installs"
        for name in ("launcher", "translations"):
            shutil.copytree(REAL / name, self.folder / name)
        for file in ("run.py", "Moutons-Mac.command", "Moutons-Linux.sh"):
            shutil.copy(REAL / file, self.folder)
        for name, text in CODE.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        self.settings = {"PATH": os.defpath, "PYTHONPATH": str(root / "tools"), "INSTALLS": str(self._installs)}

    def start(self, *words, stderr=subprocess.PIPE, **settings):
        command = [sys.executable, self.folder / "run.py", *words]
        return subprocess.Popen(command, env=self.settings | settings, stdout=subprocess.PIPE, stderr=stderr, text=True)

    def run(self, *words, **settings):
        process = self.start(*words, **settings)
        self.out, self.err = process.communicate(timeout=60)
        return process.returncode

    def starts(self):
        return (self.run(), self.out) == (0, f"{self.folder.resolve() / 'cli/main.py'}\n")

    @property
    def installs(self):
        return self._installs.read_text().split() if self._installs.exists() else []

    def file(self, name):
        return next(self.folder.glob(f".venv/lib/*/site-packages/{name}"))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_it_installs_once_in_a_few_lines_and_passes_the_options_on(project):
    assert project.starts()
    assert (project.err.count("\n"), "chatter" in project.err) == (4, False)
    assert project.run("--port", "9000") == 0
    assert (project.out.endswith("main.py --port 9000\n"), project.err, project.installs) == (True, "", ["."])


def test_the_test_tools_come_only_when_asked_for(project):
    for words in ([], ["test"], [], ["test", "-q"]):
        assert project.run(*words) == 0
    assert (project.installs, project.out) == ([".", ".[test]"], "pytest -q\n")


@pytest.mark.parametrize(
    "harm",
    [
        lambda project: (project.folder / "pyproject.toml").write_text("second edition"),
        lambda project: (project.folder / ".venv/bin/python").unlink(),
        lambda project: (project.folder / ".venv/moutons-installed.json").write_text("{"),
        lambda project: project.file("cv2.py").unlink(),
        lambda project: project.file("cv2.py").write_text("half a li"),
        lambda project: project.file("cv2.py").write_text("import os; os._exit(9)"),
    ],
    ids=["an update", "no Python", "half a record", "no library", "half a library", "a library that crashes"],
)
def test_an_install_that_no_longer_works_is_done_again(project, harm):
    project.run()
    harm(project)
    assert project.starts()
    assert project.starts()
    assert project.installs == [".", "."]


@pytest.mark.parametrize("move", [shutil.move, lambda *folders: shutil.copytree(*folders, symlinks=True)])
def test_a_folder_that_was_moved_or_copied_runs_its_own_code_without_the_network(project, move):
    project.run()
    move(project.folder, elsewhere := project.folder.with_name("Bureau"))
    project.folder = elsewhere
    assert project.starts()
    assert project.installs == ["."]


def test_an_install_whose_pth_file_is_skipped_is_mended_without_the_network(project):
    """To Python, one that iCloud has hidden is one that is not there."""
    project.run()
    project.file("moutons.pth").unlink()
    assert project.starts()
    assert project.installs == ["."]


def test_what_no_install_can_mend_is_left_to_the_command_to_explain(project):
    for _ in range(2):
        assert project.run(CV2="raise ImportError('DLL load failed')") == 0
    (project.folder / "web/app.py").write_text("a mistake of our own")
    assert project.starts()
    assert project.installs == ["."]


@pytest.mark.parametrize("extra", [[], ["test"]])
@pytest.mark.parametrize(
    ("failure", "status", "advice"), [("Ctrl-C", 130, "Start Moutons again"), ("NewConnectionError", 1, "connection")]
)
def test_an_install_that_was_cut_short_is_done_again_from_scratch(project, request, failure, status, advice, extra):
    # A shell ignores Ctrl-C for what it runs in the background, and run.py would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    if extra:
        project.run()
    assert project.run(*extra, FAILURE=failure) == status
    assert advice in project.err.splitlines()[-1]
    (project.folder / ".venv/half a package").touch()
    assert project.run(*extra) == 0
    assert not (project.folder / ".venv/half a package").exists()


def test_a_system_with_no_pyav_is_installed_once_without_it(project):
    shutil.copy(REAL / "pyproject.toml", project.folder)
    assert project.run(NO_VIDEO="yes") == 0
    assert "Moutons will read photos alone" in project.err
    assert project.starts()
    assert [each.partition("<")[0] for each in project.installs] == [".", "markupsafe", "."]


def test_a_download_that_breaks_at_pyav_is_no_reason_to_go_without(project):
    assert project.run(FAILURE="NewConnectionError\nERROR: No matching distribution found for av>=14.2") == 1
    assert project.installs == ["."]


def test_a_failure_keeps_all_that_pip_printed(project):
    assert project.run("--lang", "fr", FAILURE="ERROR: No matching distribution found for numpy>=1.26") == 1
    log = project.folder.resolve() / ".venv/install.log"
    assert log.read_text().count("chatter") == 50 > project.err.count("chatter")
    assert str(log) in project.err
    assert "pas de numpy prêt" in project.err


def test_a_second_double_click_waits_for_the_first(project):
    (slow := Path(project.settings["INSTALLS"] + ".slow")).touch()
    first = project.start()
    while not project.installs and first.poll() is None:
        time.sleep(0.05)
    second = project.start()
    waiting = second.stderr.readline()
    slow.unlink()
    assert [bool(each.communicate(timeout=60)[0]) for each in (first, second)] == [True, True]
    assert ("Waiting" in waiting, project.installs) == (True, ["."])


def test_a_french_terminal_sees_the_progress_in_french(project):
    ours, theirs = os.openpty()
    project.start(stderr=theirs, LANG="fr_FR.UTF-8").communicate(timeout=60)
    assert "Installation des bibliothèques (numpy)" in os.read(ours, 9999).decode()
    os.close(ours)
    os.close(theirs)


def test_an_old_python_is_told_so(project):
    program = "import runpy, sys; sys.version_info = (3, 9); runpy.run_path(sys.argv[1], run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", program, project.folder / "run.py"], capture_output=True, text=True)
    assert (done.returncode, "python.org" in done.stderr) == (1, True)
    assert not (project.folder / ".venv").exists()


def path_with(folder, **programs):
    """A PATH that holds only these, and what the scripts need."""
    folder.mkdir()
    (folder / "dirname").symlink_to(shutil.which("dirname"))
    for name, script in {"uname": "echo Linux", **programs}.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    return str(folder)


@pytest.mark.parametrize("file", ["Moutons-Mac.command", "Moutons-Linux.sh"])
def test_a_double_click_passes_over_an_unfit_python(project, tmp_path, file):
    path = path_with(tmp_path / "bin", python3="exit 1", python=f'exec "{sys.executable}" "$@"')
    done = subprocess.run([project.folder / file], cwd="/", env=project.settings | {"PATH": path}, capture_output=True)
    assert (done.returncode, done.stdout.endswith(b"main.py\n")) == (0, True)


@pytest.mark.parametrize(("python", "advice"), [("exit 1", "python.org"), ('[ "$1" = -c ] || exit 3', "Press Enter")])
def test_the_window_stays_open_on_an_error(project, tmp_path, python, advice):
    (ours, theirs), printed = os.openpty(), ""
    settings = {"PATH": path_with(tmp_path / "bin", python3=python)}
    with subprocess.Popen([project.folder / "Moutons-Linux.sh"], env=settings, stdin=theirs, stderr=theirs) as window:
        os.close(theirs)
        while "fermer" not in printed:
            printed += os.read(ours, 999).decode(errors="replace")
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(0.1)
        os.write(ours, b"\n")
    os.close(ours)
    assert (advice in printed, window.returncode != 0) == (True, True)


def test_a_file_manager_is_given_a_terminal(project, tmp_path):
    settings = {"PATH": path_with(tmp_path / "bin", konsole='echo "$@"'), "DISPLAY": ":9"}
    printed = subprocess.check_output([project.folder / "Moutons-Linux.sh"], env=settings, stdin=subprocess.DEVNULL)
    assert printed.decode() == f"-e /bin/sh {project.folder}/launcher/start.sh\n"


def test_the_batch_file_suits_any_console():
    text = (REAL / "Moutons-Windows.bat").read_bytes().decode("ascii")
    assert text.count("\n") == text.count("\r\n")
