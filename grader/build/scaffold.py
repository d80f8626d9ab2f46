"""The first files of a new unit or course: one small exercise that already passes selfcheck."""

from pathlib import Path

import tomlkit

from grader.build.course import COURSE_FORMAT, is_unit_name, read_settings
from grader.errors import InputError
from grader.files import write_atomically
from grader.workspace import COURSE_SETTINGS

FIRST_UNIT = "basics"
RESERVED_NAMES = ("checks", "figures", "data")
REFERENCE = '''"""{title}

Say here what the unit is about, and the rules that all of its exercises share.
No function changes its arguments.
"""

import numpy as np


def mean_absolute_error(predictions: np.ndarray, y: np.ndarray) -> float:
    """Measure how far predictions are from their targets, on average.

        error = (1/m) * sum over i of |predictions[i] - y[i]|

    Both arguments have shape (m,) and may hold integers. Return one float.

    Example: the distances are 1 and 2, so their mean is 1.5.

    >>> mean_absolute_error(np.array([1.0, 5.0]), np.array([2.0, 3.0]))
    1.5
    """
    return float(np.mean(np.abs(predictions - y)))
'''
CHECK = '''"""Cases, hints and known mistakes for {name}.py."""

import numpy as np

from grader.authoring import Draw, Mistake, exercise

from .. import {name} as reference

SUMMED = Mistake(
    "missing_mean",
    "left out the 1/m",
    "The distances are added up, but not divided by how many there are.",
    like=lambda predictions, y: np.sum(np.abs(predictions - y)),
)


@exercise(
    reference.mean_absolute_error,
    formula=r"\\frac{{1}}{{m}} \\sum_i |\\hat y_i - y_i|",
    hints=["A distance is never negative.", "There are m of them.", "Subtract, abs, mean."],
    mistakes=[SUMMED],
)
def mean_absolute_error(draw: Draw) -> tuple[np.ndarray, np.ndarray]:
    return draw.weights(draw.m), draw.data(draw.m)
'''


def new_course(root: Path, unit: str = FIRST_UNIT) -> list[Path]:
    if root.exists() and any(path.name != ".git" for path in root.iterdir()):
        raise InputError(f"{root} is not empty and holds no course. Choose a new folder.")
    _require_unit_name(unit)
    settings = root / COURSE_SETTINGS
    (settings.parent / "checks").mkdir(parents=True)
    for package in (settings.parent, settings.parent / "checks"):
        (package / "__init__.py").touch()
    written = _write_unit(settings.parent, unit)
    title = _title(root.resolve().name)
    write_atomically(
        settings, tomlkit.dumps({"format": COURSE_FORMAT, "title": title, "units": [unit]})
    )
    return [settings, *written]


def new_unit(root: Path, name: str) -> list[Path]:
    _require_unit_name(name)
    settings = root / COURSE_SETTINGS
    _, units = read_settings(settings)
    written = _write_unit(settings.parent, name)
    if name not in units:
        document = tomlkit.parse(settings.read_text(encoding="utf-8-sig"))
        document["units"].append(name)
        write_atomically(settings, tomlkit.dumps(document))
    return written


def _require_unit_name(name: str) -> None:
    if not is_unit_name(name) or name in RESERVED_NAMES or name.startswith("_"):
        raise InputError(
            f"{name} cannot name a unit: use a Python module name, such as decision_trees, other "
            f"than {', '.join(RESERVED_NAMES)}. For a new course, give a path, such as ../{name}."
        )


def _write_unit(solutions: Path, name: str) -> list[Path]:
    files = {
        solutions / f"{name}.py": REFERENCE.format(title=_title(name)),
        solutions / "checks" / f"{name}.py": CHECK.format(name=name),
    }
    for path in files:
        if path.exists():
            raise InputError(f"{path} exists already.")
    for path, text in files.items():
        write_atomically(path, text)
    return list(files)


def _title(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()
