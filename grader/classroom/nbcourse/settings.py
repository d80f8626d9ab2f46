"""What marking needs from nbgrader_config.py. The defaults are nbgrader's own."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from traitlets.config import Config

from grader.errors import InputError

DIRECTORY_DEFAULTS: dict[str, Any] = {
    "directory_structure": "{nbgrader_step}/{student_id}/{assignment_id}",
    "source_directory": "source",
    "release_directory": "release",
    "submitted_directory": "submitted",
    "autograded_directory": "autograded",
    "student_id_exclude": "",
    "ignore": [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback"],
    "groupshared": False,
}
CELL_SECONDS = 30
HIDDEN_TESTS = "BEGIN HIDDEN TESTS", "END HIDDEN TESTS"
SQLITE = "sqlite:///"


class Settings(NamedTuple):
    root: Path
    gradebook: Path
    directories: dict[str, Any]
    may_create_students: bool
    editable_files: dict[str, list[str]]  # by assignment: source files where a student's counts
    cell_seconds: float
    harmless_stderr: str | None  # a pattern
    hidden_tests: tuple[str, str]

    def folder(self, step: str, student: str, assignment: str) -> Path:
        return self.root / self.directories["directory_structure"].format(
            nbgrader_step=self.directories[f"{step}_directory"],
            student_id=student,
            assignment_id=assignment,
        )

    def without_hidden_tests(self, source: str) -> str:
        begin, end = map(re.escape, self.hidden_tests)
        return re.sub(rf"(?m)^.*{begin}(?s:.*?){end}.*\n?", "", source)


def read_settings(root: Path, config: Config) -> Settings:
    def setting(section: str, name: str, default: Any) -> Any:
        value = config[section].get(name, default)
        # `c.CourseDirectory.ignore.append(...)` is applied to the default only now.
        return value.get_value(default) if hasattr(value, "get_value") else value

    url = setting("CourseDirectory", "db_url", "") or f"{SQLITE}gradebook.db"
    if not url.startswith(SQLITE):
        raise InputError("Only an SQLite gradebook can be filled in. Use `nbgrader autograde`.")
    seconds = setting("Execute", "timeout", setting("ExecutePreprocessor", "timeout", CELL_SECONDS))
    seconds = seconds if seconds and seconds > 0 else CELL_SECONDS
    harmless = None
    if setting("IgnorePattern", "enabled", False):
        harmless = setting("IgnorePattern", "pattern", "") or None
    # A released course's own stage is kinder than nbgrader's, and both must give the same marks.
    if "ExecuteTestsFirst" in str(setting("Autograde", "autograde_preprocessors", [])):
        harmless = ""
    return Settings(
        root,
        root / url.removeprefix(SQLITE),
        {name: setting("CourseDirectory", name, v) for name, v in DIRECTORY_DEFAULTS.items()},
        setting("Autograde", "create_student", True),
        setting("Autograde", "exclude_overwriting", {}),
        seconds,
        harmless,
        (
            setting("ClearHiddenTests", "begin_test_delimeter", HIDDEN_TESTS[0]),
            setting("ClearHiddenTests", "end_test_delimeter", HIDDEN_TESTS[1]),
        ),
    )
