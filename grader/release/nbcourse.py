"""An nbgrader course on disk, driven through nbgrader's own classes."""

import logging
import logging.handlers
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import utils
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import NullPool, create_engine, inspect
from sqlalchemy.exc import DatabaseError

from grader.errors import InputError
from grader.release.config import load_config
from grader.secret import SECRET_FOLDER


class NbCourse:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._config = load_config(folder)
        self._layout = CourseDirectory(config=self._config)
        self.ignored: list[str] = self._layout.ignore

    def source(self, unit: str) -> Path:
        return Path(self._layout.format_path(self._layout.source_directory, ".", unit))

    def release(self, unit: str) -> Path:
        return Path(self._layout.format_path(self._layout.release_directory, ".", unit))

    def files_in(self, folder: Path) -> list[Path]:
        """Those that nbgrader would hand out, relative to the folder."""
        found = utils.find_all_files(str(folder), self.ignored)
        return sorted(Path(file).relative_to(folder) for file in found)

    @contextmanager
    def gradebook(self) -> Iterator[Gradebook]:
        try:
            _stamp_if_new(self._layout.db_url)
            with Gradebook(self._layout.db_url, self._layout.course_id) as gradebook:
                yield gradebook
        except DatabaseError as error:
            raise InputError(f"The gradebook of {self.folder} failed: {error.orig}") from error

    def marked_cells(self, unit: str) -> set[str] | None:
        """The grade ids that marks hang on, or None while nothing has been marked."""
        with self.gradebook() as gradebook:
            try:
                notebook = gradebook.find_notebook(unit, unit)
            except MissingEntry:
                return None
            return {cell.name for cell in notebook.source_cells} if notebook.submissions else None

    def set_due_dates(self, dates: Mapping[str, datetime | None]) -> None:
        with self.gradebook() as gradebook:
            for unit, due in dates.items():
                gradebook.update_or_create_assignment(unit, duedate=due)

    def generate(self, unit: str) -> dict[Path, bytes]:
        """The student version. It is made aside, since a failure deletes what was there."""
        log = logging.Logger("generate_assignment", logging.ERROR)
        log.addHandler(errors := logging.handlers.BufferingHandler(capacity=1000))
        with tempfile.TemporaryDirectory(dir=self.folder / SECRET_FOLDER) as aside:
            layout = CourseDirectory(config=self._config)
            layout.assignment_id = unit
            layout.release_directory = os.path.relpath(aside, self.folder)
            try:
                GenerateAssignment(coursedir=layout, config=self._config, log=log).start()
            except NbGraderException as error:
                texts = [record.getMessage().strip() for record in errors.buffer]
                cause = next((t for t in texts if t.startswith("Traceback")), str(error))
                raise InputError(
                    f"nbgrader cannot generate {self.source(unit)}, so {self.release(unit)} is as "
                    f"it was. {cause.splitlines()[-1]}"
                ) from error
            made = Path(layout.format_path(layout.release_directory, ".", unit))
            return {name: (made / name).read_bytes() for name in self.files_in(made)}


def _stamp_if_new(db_url: str) -> None:
    """nbgrader would run `alembic` for this, which takes seconds and may not be on the PATH."""
    with create_engine(db_url, poolclass=NullPool).begin() as connection:
        if not inspect(connection).get_table_names():
            MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
