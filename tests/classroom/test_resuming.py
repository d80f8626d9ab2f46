"""The same marks on every run, whatever happened to the last one."""

import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import psutil
import pytest

from grader.classroom.pool import Done, run_tasks
from tests.classroom.classes import (
    FULL,
    NO_HALF,
    PARTIAL,
    RIGHT,
    Results,
    killed_run,
    mark,
    refusal,
    with_predict,
    write_files,
)
from tests.support import reference

SIZE = 40


@pytest.fixture
def folder(tmp_path):
    files = {f"s{n:02}/linear.py": f"{NO_HALF if n % 3 else RIGHT}# {n}" for n in range(SIZE)}
    return write_files(tmp_path / "in", files)


def test_a_killed_run_resumes_to_the_same_results(clone, folder, tmp_path):
    whole = mark(folder, tmp_path / "whole", "--course", clone, "--workers", 1)
    out = tmp_path / "killed"
    killed_run(folder, out, 5, "--course", clone, "--workers", "3")
    write_files(out, {"feedback/.s00.html.1.part": "<", ".slopewise/marked/s39.json": "{"})
    resumed = mark(folder, out, "--course", clone, "--workers", 3)
    assert resumed.files() == whole.files() and "unchanged" in resumed.screen


def test_only_what_changed_is_marked_again(clone, folder, tmp_path):
    out, own = tmp_path / "out", tmp_path / "clone"
    mark(folder, out, "--course", clone)
    write_files(folder, {"s01/linear.py": RIGHT})
    shutil.rmtree(folder / "s02")
    results = mark(folder, out, "--course", clone)
    assert f"{SIZE - 2} unchanged" in results.screen and results.marks["s01"] == (FULL, "graded")
    assert not list(out.glob("*/s02.*"))

    shutil.copytree(clone, own)
    with (own / "solutions" / "scaling.py").open("a") as other_unit:
        other_unit.write("# reworded\n")
    assert f"{SIZE - 1} unchanged" in mark(folder, out, "--course", own).screen
    write_files(own, {"solutions/linear.py": RIGHT.replace('    """', '    """Reworded. ', 1)})
    results = mark(folder, out, "--course", own)
    assert "unchanged" not in results.screen and results.marks["s04"] == (PARTIAL, "graded")

    write_files(out, {".slopewise/marked/s00.json": json.dumps({"format": 2})})
    assert "newer Slopewise" in refusal(folder, out, "--course", own)


def test_replaced_results_are_kept(clone, tmp_path):
    export = "Student,ID,Section,linear (5),scaling (6)\nAnn,ann,A,,\n"
    files = {f"in/ann/{unit}.py": reference(unit) for unit in ("linear", "scaling")}
    write_files(tmp_path, {**files, "export.csv": export})
    out = tmp_path / "out"
    run, upload = partial(mark, tmp_path / "in", out, "--course", clone), out / "canvas-upload.csv"
    first = run("--unit", "linear", "--fill", tmp_path / "export.csv").files()
    assert first.pop(".gitignore") == b"*\n"
    assert "earlier" not in run("--unit", "linear").screen and upload.exists()

    screen = run("--unit", "scaling", "--fill", upload).screen
    (kept,) = (out / "earlier").iterdir()
    assert str(kept) in screen and Results(kept, "").files() == first
    assert all(upload.read_text().splitlines()[1].split(",")[3:])
    run()
    assert not upload.exists() and len([*out.glob("earlier/*/canvas-upload.csv")]) == 2


def test_a_folder_with_other_files_is_not_hidden_from_git(clone, tmp_path):
    write_files(tmp_path, {"in/ann/linear.py": RIGHT, "out/notes.md": ""})
    assert ".gitignore" not in mark(tmp_path / "in", tmp_path / "out", "--course", clone).files()


def test_a_wait_that_does_not_recur_costs_nothing(clone, tmp_path):
    """The code sleeps until a moment that passes during its first try."""
    mark(write_files(tmp_path / "warm", {"a/linear.py": RIGHT}), tmp_path / "o", "--course", clone)
    slow = with_predict(f"if time.time() < {time.time() + 3}: time.sleep(60)")
    folder = write_files(tmp_path / "in", {"slow/linear.py": slow})
    assert mark(folder, tmp_path / "out", "--course", clone).marks == {"slow": (FULL, "graded")}


class Probe(NamedTuple):
    behaviour: str

    def __call__(self, is_alone):
        if self.behaviour == "dies":
            psutil.Process().kill()
        if self.behaviour == "raises":
            raise RuntimeError
        stalls = self.behaviour == "stalls"
        return Done((self.behaviour, stalls and is_alone), wants_retry=stalls and not is_alone)

    def failed(self, problem):
        return self.behaviour, problem.status


def test_one_task_never_stops_the_others():
    tasks = map(Probe, ["dies", "raises", "stalls", *["works"] * 20])
    results = sorted(done.result for done in run_tasks(tasks, 2))
    failures = [("dies", "fault"), ("raises", "fault")]
    assert results == [*failures, ("stalls", True), *[("works", False)] * 20]


def test_any_executor_will_do():
    done = run_tasks([Probe("stalls"), Probe("works")], 2, ThreadPoolExecutor)
    assert [each.result for each in done] == [("works", False), ("stalls", True)]
