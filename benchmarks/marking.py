"""Marking a class from each kind of source, beside `nbgrader autograde` on the same notebooks."""

import csv
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.cohort import Pupil, cohort, submit, write_folders, write_zip
from benchmarks.measure import ROOT, Command, Cost, Row, run, side_by_side
from benchmarks.workspaces import UNIT, solved, write_peer_tests

SIZE, LARGE_SIZE = 200, 2000
REPEATS = 3
LONG_SAMPLE_SECONDS = 0.5
CANVAS = f"{{name}}_{{number}}_9{{number}}_{UNIT}.ipynb"
MOODLE = f"{{name}}_{{number}}_assignsubmission_file_/{UNIT}.ipynb"


def rows(scratch: Path) -> Iterator[Row]:
    blank = scratch / "blank"
    run(Command(["grade", "release", blank, "--unit", UNIT], ROOT))
    ours = side_by_side(commands(scratch, blank), REPEATS)
    large = _grade_class(_collected(blank, scratch / "large", LARGE_SIZE), blank)
    at_scale = side_by_side({"large": large}, 1)["large"]
    theirs = _collected(blank, scratch / "theirs", SIZE)
    # Once only, as it takes minutes.
    stock = run(Command(["nbgrader", "autograde", UNIT], theirs), LONG_SAMPLE_SECONDS)
    _require_agreement(scratch / "course", theirs)
    for source, cost in ours.items():
        yield Row(f"marking {SIZE} notebooks: {source}", cost, "`nbgrader autograde`", stock)
    plain = run(Command(["nbgrader", "autograde", UNIT], _plain_course(scratch / "plain")))
    peer = "the same on plain `assert` tests"
    yield Row(f"marking {SIZE} notebooks: nbgrader course", ours["nbgrader course"], peer, plain)
    small, times = ours["nbgrader course"], LARGE_SIZE // SIZE
    floor = f"{times} times the time for {SIZE}"
    yield Row(f"marking {LARGE_SIZE:,} notebooks", at_scale, floor, Cost(small.seconds * times))


def commands(scratch: Path, blank: Path) -> dict[str, Command]:
    pupils = list(cohort(_released(blank), SIZE))
    course = _collected(blank, scratch / "course", SIZE)
    return {
        "nbgrader course": _grade_class(course, blank),
        "nbgrader course, one worker": _grade_class(course, blank, "--workers", "1"),
        "folder": _grade_class(write_folders(scratch / "folder", UNIT, pupils), blank),
        "Canvas zip": _grade_class(write_zip(scratch / "canvas.zip", CANVAS, pupils), blank),
        "Moodle zip": _grade_class(write_zip(scratch / "moodle.zip", MOODLE, pupils), blank),
    }


def _released(course: Path) -> Path:
    return course / "release" / UNIT / f"{UNIT}.ipynb"


def _collected(blank: Path, course: Path, size: int) -> Path:
    shutil.copytree(blank, course)
    for pupil in cohort(_released(blank), size):
        submit(course, UNIT, pupil)
    return course


def _plain_course(course: Path) -> Path:
    """nbgrader at its fastest: its own defaults, right answers, and no Slopewise in the kernel."""
    write_peer_tests(course / "draft", solved())
    (course / "source" / UNIT).mkdir(parents=True)
    shutil.copy(course / "draft" / f"{UNIT}.ipynb", course / "source" / UNIT)
    run(Command(["nbgrader", "generate_assignment", UNIT], course))
    for number in range(SIZE):
        submit(course, UNIT, Pupil(f"student{number:04}", _released(course).read_bytes(), True))
    return course


def _grade_class(source: Path, blank: Path, *options: str) -> Command:
    out = source.with_name(f"{source.name}-marks")

    def forget_the_last_run() -> None:
        shutil.rmtree(out, ignore_errors=True)
        if (source / "autograded").exists():
            shutil.rmtree(source / "autograded")
            shutil.copy(blank / "gradebook.db", source)

    # Inside the release, every kind of source is marked with the same secret cases.
    return Command(["grade", "class", source, "--out", out, *options], blank, forget_the_last_run)


def _require_agreement(*courses: Path) -> None:
    """A time counts only for the same marks."""
    scores = []
    for course in courses:
        run(Command(["nbgrader", "export"], course))
        with (course / "grades.csv").open(newline="") as file:
            scores.append({(row["student_id"], row["score"]) for row in csv.DictReader(file)})
    if differing := scores[0] ^ scores[1]:
        raise RuntimeError(f"The marks differ from nbgrader's: {sorted(differing)}")
