"""A released course's nbgrader_config.py: its first text, and reading it as nbgrader does."""

import re
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets.config.loader import Config, PyFileConfigLoader

from grader.errors import InputError

CONFIG_FILENAME = "nbgrader_config.py"
TEMPLATE = """\
# Written once by `grade release`. Edit it freely: a later release leaves it as it is.
import os

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "{course_id}"
c.CourseDirectory.root = os.path.dirname(os.path.abspath(__file__))
# The folder that students fetch from and submit to, unless your hub sets it:
# c.Exchange.root = "/usr/local/share/nbgrader/exchange"

# The rest closes nbgrader's traps. Without it, marks can be wrong and feedback shows hidden tests.
c.GenerateAssignment.preprocessors.append("grader.release.stages.SealRelease")
c.Autograde.pre_convert_hook = "grader.release.stages.adopt_renamed_notebook"
c.Autograde.sanitize_preprocessors = [
    "nbgrader.preprocessors.ClearOutput",
    "grader.release.stages.RestoreCells",
    "nbgrader.preprocessors.OverwriteKernelspec",
    "nbgrader.preprocessors.OverwriteCells",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.Autograde.autograde_preprocessors = [
    "grader.release.stages.ExecuteTestsFirst",
    "nbconvert.preprocessors.ClearMetadataPreprocessor",
    "nbgrader.preprocessors.LimitOutput",
    "nbgrader.preprocessors.SaveAutoGrades",
    "nbgrader.preprocessors.AssignLatePenalties",
    "nbgrader.preprocessors.CheckCellMetadata",
]
c.GenerateFeedback.preprocessors = [
    "grader.release.stages.HideTests",
    "nbgrader.preprocessors.GetGrades",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
"""


def config_text(folder: Path) -> str:
    return TEMPLATE.format(course_id=re.sub(r"[^\w.-]+", "-", folder.name).strip("-.") or "course")


def load_config(folder: Path) -> Config:
    """The machine's and the user's settings, then the course's own."""
    config = Config()
    for place in (*map(Path, reversed(jupyter_config_path())), folder):
        if (path := place / CONFIG_FILENAME).is_file():
            try:
                config.merge(PyFileConfigLoader(str(path)).load_config())
            except Exception as error:
                raise InputError(f"{path} fails with {type(error).__name__}: {error}") from error
    config.CourseDirectory.root = str(folder)
    return config
