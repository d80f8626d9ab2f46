import pytest

from grader.starter import make_workspace
from tests.support import pack


@pytest.fixture
def workspace(tmp_path):
    folder = tmp_path / "mon cours d'été"
    make_workspace(folder, pack(), notebooks=False)
    return folder
