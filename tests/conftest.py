import os
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# As in an activated environment, so that `grade`, `nbgrader` and kernels are this one's.
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])


@pytest.fixture(autouse=True)
def slopewise_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the real progress and review history."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SLOPEWISE_HOME", str(home))
    return home
