import os
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# As in an activated environment, so that `grade`, `nbgrader` and kernels are this one's.
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])


def pytest_configure(config):
    """With `-n`, a file's tests stay together, so that its slow fixtures are made once.

    In addopts this would break pytest for a learner, who has no xdist.
    """
    if config.getoption("dist", None) == "load":
        config.option.dist = "loadfile"


@pytest.fixture(autouse=True)
def slopewise_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the real progress and review history."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SLOPEWISE_HOME", str(home))
    return home
