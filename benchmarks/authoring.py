"""`grade build` and `grade selfcheck`, on Slopewise's course and on new ones of two sizes."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import FLOOR, IMPORT_NUMPY, ROOT, Command, Row, side_by_side
from grader.build.scaffold import new_course, new_unit

REPEATS = 3


def rows(scratch: Path) -> Iterator[Row]:
    courses = {"all 42": ROOT}
    for size in (42, 420):
        root = courses[f"{size} simple exercises"] = scratch / str(size)
        new_course(root)
        for number in range(1, size):
            new_unit(root, f"unit_{number}")
    commands = {}
    for label, root in courses.items():
        # --check does all the work of a build, and leaves the checkout alone.
        build = ["grade", "build", "--check"] if root == ROOT else ["grade", "build"]
        commands[f"`grade build`, {label}"] = Command(build, root)
        commands[f"`grade selfcheck`, {label}"] = Command(["grade", "selfcheck"], root)
    costs = side_by_side({**commands, FLOOR: IMPORT_NUMPY}, REPEATS)
    yield from (Row(label, costs[label], FLOOR, costs[FLOOR]) for label in commands)
