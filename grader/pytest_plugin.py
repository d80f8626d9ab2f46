"""`pytest` in a workspace: one test an exercise.

Every pytest run on the machine loads this module, so it imports nothing of ours, and does
nothing, until it meets a file beside a pack.
"""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix not in (".py", ".ipynb") or not _is_in_workspace(file_path):
        return None
    from grader.pytest_items import collect

    return collect(file_path, parent)


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makemodule(
    module_path: Path, parent: pytest.Collector
) -> pytest.Collector | None:
    """Keep pytest from importing a unit file named on its command line, top level and all."""
    if not _is_in_workspace(module_path):
        return None
    from grader.pytest_items import stand_in

    return stand_in(module_path, parent)


def _is_in_workspace(path: Path) -> bool:
    return (path.parent / "practice.pack").is_file()
