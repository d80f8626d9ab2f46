"""Whole workspaces are handed in, and no --unit is given."""

import pytest

from tests.classroom.classes import FULL, RIGHT, Results, mark, refusal, write_files
from tests.support import pack, reference

WORKSPACE = {f"{name}.py": unit.stub for name, unit in pack().units.items()}
ROWS = "".join(f"{name},{name},A,,\n" for name in ("ann", "bo", "cy"))
EXPORT = f"Student,ID,Section,Lab: Linear (5),Lab: Scaling (6)\n{ROWS}"


@pytest.fixture
def folder(tmp_path):
    for student in ("ann", "bo"):
        write_files(tmp_path / "in" / student, {**WORKSPACE, "linear.py": RIGHT})
    return write_files(tmp_path, {"in/cy/linear.py": RIGHT, "export.csv": EXPORT}) / "in"


def test_units_that_nobody_attempted_are_not_marked(clone, folder, tmp_path):
    results = mark(folder, tmp_path / "out", "--course", clone)
    assert [(row["unit"], row["score"]) for row in results.rows] == [("linear", FULL)] * 3
    assert "attention" not in results.screen


def test_working_ahead_changes_nobodys_upload(clone, folder, tmp_path):
    write_files(folder, {"ann/scaling.py": reference("scaling")})
    out, options = tmp_path / "out", ("--course", clone, "--fill", tmp_path / "export.csv")
    total, upload = (*options, "--column", "5"), out / "canvas-upload.csv"
    assert "--unit" in refusal(folder, out, *total)
    assert len(Results(out, "").rows) == 6 and not upload.exists()

    screen = mark(folder, out, *options).screen
    assert "bo (scaling, note): Nothing was attempted" in screen
    assert upload.read_text() == EXPORT.replace(",,", ",8.00,")
    assert "takes linear + scaling" in mark(folder, out, *total, "--unit", "linear,scaling").screen
