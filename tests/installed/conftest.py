import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support import ROOT


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A git repository of the project, in which a learner has written."""
    folder = tmp_path_factory.mktemp("clone")
    for name in ("grader", "mistakes_quiz", "exercises", "solutions"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "CHANGELOG.md"):
        shutil.copy(ROOT / name, folder)
    shutil.copy(ROOT / "solutions" / "linear.py", folder / "exercises")
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "All"]):
        subprocess.run(["git", *words], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """Installs into a new environment, and gives a way to run that environment's programs.

    The dependencies are borrowed from this one, so that no network is needed.
    """

    def install(requirement):
        folder = tmp_path_factory.mktemp("environment")
        venv.create(folder, symlinks=True)
        paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
        programs = Path(paths["scripts"])
        options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
        pip = [programs / Path(sys.executable).name, "-m", "pip", "install", *options]
        subprocess.run([*pip, requirement], check=True, capture_output=True)

        def run(program, *arguments, cwd, typed=""):
            words = [programs / program, *map(str, arguments)]
            return subprocess.run(words, cwd=cwd, input=typed, capture_output=True, text=True)

        return run

    return install
