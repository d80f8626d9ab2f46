import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def slopewise_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the real progress and review history."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SLOPEWISE_HOME", str(home))
    return home
