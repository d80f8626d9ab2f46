"""Finding the secret cases that a class is marked with."""

from pathlib import Path

from grader.errors import InputError
from grader.release.record import read_baselines
from grader.secret import SecretCases, has_secret_cases, stored_title
from grader.workspace import COURSE_SETTINGS, find_course


def cases_for_handins(source: Path, course_path: Path | None) -> SecretCases:
    """Those of the nearest course, be it a release or the source, which makes them on first use."""
    for start in [course_path] if course_path else [Path(), source]:
        for folder in (start.resolve(), *start.resolve().parents):
            if has_secret_cases(folder) or (folder / COURSE_SETTINGS).is_file():
                return SecretCases(folder, None)
    raise InputError(
        f"There is no course source ({COURSE_SETTINGS.as_posix()}) in or above "
        f"{course_path or Path.cwd()}. Run this in a clone, or name one with --course PATH."
    )


def units_given_out(cases: SecretCases) -> list[str]:
    """A release's own units, or all of a course that has no release here."""
    released = read_baselines(cases.folder)
    return [unit for unit in cases.units if unit in released] or list(cases.units)


def cases_for_release(folder: Path, course_path: Path | None) -> SecretCases:
    """The release's own, kept up to date where the source of the same course is at hand."""
    if not course_path and not find_course(folder) and (here := find_course(Path())):
        cases = SecretCases(folder, here)
        if not has_secret_cases(folder) or stored_title(folder) == cases.title:
            return cases
    return SecretCases(folder, course_path)
