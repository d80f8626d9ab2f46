import shutil

import pytest

from tests.support import ROOT, run_grade


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """All of Slopewise's own course, by the real command. Tests that change it take a copy."""
    folder = tmp_path_factory.mktemp("released") / "ml101"
    done = run_grade("release", folder, "--due", "linear=2099-03-01 17:00 UTC", cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, "")
    return folder


@pytest.fixture(scope="session")
def _small_course(tmp_path_factory):
    home = tmp_path_factory.mktemp("small")
    for arguments in (["new", "./source"], ["release", "stats", "--course", "source"]):
        done = run_grade(*arguments, cwd=home)
        assert done.returncode == 0, done.stderr
    return home


@pytest.fixture
def course(_small_course, tmp_path, monkeypatch):
    """A release of what `grade new` makes. The current folder is that course's source."""
    shutil.copytree(_small_course, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path / "source")
    return tmp_path / "stats"
