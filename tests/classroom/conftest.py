import shutil

import pytest

from grader.live import shared_runner
from tests.support import ROOT


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A copy of the course's source, so that no secret cases are made in the project."""
    if reasons := shared_runner().why_unconfined():
        pytest.skip("; ".join(reasons))
    folder = tmp_path_factory.mktemp("clone")
    shutil.copytree(ROOT / "solutions", folder / "solutions")
    return folder
