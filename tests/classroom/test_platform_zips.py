"""The zips that Canvas and Moodle give."""

import zipfile

import pytest

from grader.classroom import sources
from grader.errors import InputError
from tests.classroom.classes import FULL, NO_HALF, PARTIAL, RIGHT, mark, write_files, zipped
from tests.support import notebook

CANVAS_EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,linear (77)
    Points Possible,,,,,16.00
"Ames, Ann",11,,ann,A,
"Bell, Bo",12,,bo,A,EX
"Cole, Cy",13,,cy,A,3.00
"""


def marked_zip(clone, tmp_path, files, *options):
    write_files(tmp_path, {"class.zip": zipped(files)})
    return mark(tmp_path / "class.zip", tmp_path / "out", "--course", clone, *options)


def test_canvas(clone, tmp_path):
    write_files(tmp_path, {"export.csv": CANVAS_EXPORT})
    results = marked_zip(
        clone,
        tmp_path,
        {
            zipfile.ZipInfo("amesann_11_1000_linear-1.py", (2020, 1, 1, 0, 0, 0)): NO_HALF,
            zipfile.ZipInfo("amesann_11_999_linear.py", (2030, 1, 1, 0, 0, 0)): RIGHT,
            "bellbo_LATE_12_5_Copy of linear (1).ipynb": notebook(RIGHT),
            "colecy_13_6_linear.py": RIGHT,
            "colecy_13_7_linear.ipynb": "{",
            "müllerdörte_14_8_hw_1_2.zip": zipped({"hw/linear.py": RIGHT}),
            "../eve_15_9_linear.py": RIGHT,
        },
        *("--fill", tmp_path / "export.csv"),
    )
    assert results.marks == {
        "amesann_11": (PARTIAL, "graded"),
        "bellbo_12": (FULL, "graded"),
        "colecy_13": ("", "unreadable"),
        "müllerdörte_14": (FULL, "graded"),
    }
    assert results.report("bellbo_12")["late"] and "points outside the zip" in results.screen
    filled = (results.out / "canvas-upload.csv").read_text().splitlines()[2:]
    assert [line.rpartition(",")[2] for line in filled] == ["10.00", "EX", "3.00"]
    assert "Not matched with a row, so not filled in: müllerdörte" in results.screen


def test_on_canvas_only_the_same_name_is_a_later_attempt(clone, tmp_path):
    borrows = f"{RIGHT}\nimport mine\ndef predict(X, w, b):\n    return mine.line(X, w, b)\n"
    files = {
        "both_1_10_linear.ipynb": notebook(RIGHT),
        "both_1_11_linear.py": NO_HALF,
        "renamed_2_12_linear.py": NO_HALF,
        "renamed_2_90_final.py": RIGHT,
        "zips_3_13_hw.zip": zipped({"old/linear.py": NO_HALF}),
        "zips_3_91_hw-1.zip": zipped({"new/linear.py": RIGHT}),
        "damaged_4_14_linear.ipynb": notebook(RIGHT),
        "damaged_4_92_linear-1.ipynb": "{",
        "helped_5_93_linear-1.py": borrows,
        "helped_5_94_mine-1.py": "def line(X, w, b):\n    return X @ w + b\n",
        "amesann_11_15_linear.py": borrows,
    }
    write_files(tmp_path, {"export.csv": CANVAS_EXPORT})
    results = marked_zip(clone, tmp_path, files, "--fill", tmp_path / "export.csv")
    assert results.marks["both_1"] == results.marks["renamed_2"] == ("", "ambiguous")
    assert results.marks["zips_3"] == results.marks["helped_5"] == (FULL, "graded")
    assert "linear.ipynb (score 8) and linear.py (score 5)" in results.screen
    assert "linear-1.ipynb is not a readable" in results.screen
    assert "Ames, Ann (11), missing_module" in results.screen
    assert (results.out / "canvas-upload.csv").read_text() == CANVAS_EXPORT


@pytest.mark.parametrize("joint", ["_/", "/", "_"])
@pytest.mark.parametrize("wrapper", ["", "ML-Homework 1/"])
def test_moodle(clone, tmp_path, joint, wrapper):
    files = {
        f"{wrapper}Ann O'Neil_7_assignsubmission_file{joint}linear.py": RIGHT,
        f"{wrapper}Ann O'Neil_8_assignsubmission_file{joint}linear.ipynb": notebook(NO_HALF),
        f"{wrapper}Ann O'Neil_8_assignsubmission_onlinetext{joint}onlinetext.html": "<p>Sorry",
    }
    marks = marked_zip(clone, tmp_path, files).marks
    assert marks == {"Ann O'Neil_7": (FULL, "graded"), "Ann O'Neil_8": (PARTIAL, "graded")}


@pytest.mark.parametrize("name", ["ann_7_99_linear.py", "ann_7_assignsubmission_file/linear.py"])
def test_a_platforms_zip_may_be_unpacked(clone, tmp_path, name):
    folder = write_files(tmp_path / "in", {name: RIGHT})
    assert mark(folder, tmp_path / "out", "--course", clone).marks == {"ann_7": (FULL, "graded")}


def test_a_zipped_folder_of_students(clone, tmp_path):
    files = {"all/ann/linear.py": RIGHT, "all/bo/linear.py": NO_HALF, "__MACOSX/all/._ann": ""}
    marks = marked_zip(clone, tmp_path, files).marks
    assert marks == {"ann": (FULL, "graded"), "bo": (PARTIAL, "graded")}


@pytest.mark.parametrize("limit", ["MAX_CLASS_FILES", "MAX_CLASS_BYTES"])
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    files = {f"s_{number}_1_linear.py": "pass" for number in range(501)}
    write_files(tmp_path, {"class.zip": zipped(files)})
    assert len(sources.find_handins(tmp_path / "class.zip", tmp_path / "out").handins) == 501
    monkeypatch.setattr(sources, limit, 500)
    with pytest.raises(InputError, match="more than the limit"):
        sources.find_handins(tmp_path / "class.zip", tmp_path / "out")
