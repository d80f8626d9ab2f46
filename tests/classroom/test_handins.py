"""What students really hand in, in a folder with a subfolder each."""

import json
import os
import subprocess
import zipfile

import pytest

from tests.classroom.classes import (
    FULL,
    NO_HALF,
    PARTIAL,
    RIGHT,
    mark,
    refusal,
    write_files,
    zipped,
)
from tests.support import GRADE, notebook, pack, reference

STUB = pack().units["linear"].stub
HEAD, *FUNCTIONS = RIGHT.replace("\ndef ", "\0def ").split("\0")
BORROWS = RIGHT + "\nfrom mine import line\ndef predict(X, w, b):\n    return line(X, w, b)\n"
HELPER = "def line(X, w, b):\n    return X @ w + b\n"
LINK = zipfile.ZipInfo("linear.py")
LINK.external_attr = 0o120777 << 16


def with_output(megabytes):
    content = json.loads(notebook(RIGHT))
    output = {"output_type": "stream", "name": "stdout", "text": "x" * (megabytes << 20)}
    content["cells"][0]["outputs"] = [output]
    return json.dumps(content)


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth > 1 else {"linear.py": RIGHT})


HANDINS = {
    "module": ({"linear.py": RIGHT}, FULL, "graded"),
    "wrong": ({"linear.py": NO_HALF}, PARTIAL, "graded"),
    "untouched": ({"linear.py": STUB}, "0", "graded"),
    "copy": ({"Copy of linear (1).ipynb": notebook(RIGHT)}, FULL, "graded"),
    "any name": ({"Untitled3.ipynb": notebook(RIGHT)}, FULL, "graded"),
    "upper case": ({"LINEAR.PY": RIGHT}, FULL, "graded"),
    "txt added": ({"linear.ipynb.txt": notebook(RIGHT)}, FULL, "graded"),
    "bom": ({"linear.ipynb": "\ufeff" + notebook(RIGHT)}, FULL, "graded"),
    "reordered": ({"linear.ipynb": notebook(*FUNCTIONS[::-1], HEAD)}, FULL, "graded"),
    "duplicated": ({"linear.ipynb": notebook(HEAD, *FUNCTIONS, *FUNCTIONS)}, FULL, "graded"),
    "stubs below": ({"linear.py": f"{RIGHT}\n{STUB}"}, FULL, "graded"),
    "worse below": ({"linear.py": f"{RIGHT}\n{STUB}\n{NO_HALF}\n{STUB}"}, PARTIAL, "graded"),
    "long output": ({"linear.ipynb": with_output(50)}, FULL, "graded"),
    "clutter": (
        {
            "linear.ipynb": notebook(RIGHT),
            ".ipynb_checkpoints/linear-checkpoint.ipynb": notebook(NO_HALF),
            "__MACOSX/._linear.ipynb": b"\0\5\26\7",
        },
        FULL,
        "graded",
    ),
    "deep": ({"hw/final/linear.py": RIGHT}, FULL, "graded"),
    "zip in zip": ({"hw.zip": nested(2)}, FULL, "graded"),
    "helper": ({"hw.zip": zipped({"a/linear.py": BORROWS, "a/mine.py": HELPER})}, FULL, "graded"),
    "helper above": (
        {"nb/linear.py": f"import sys\nsys.path.append('..')\n{BORROWS}", "mine.py": HELPER},
        FULL,
        "graded",
    ),
    "stubs below an import": (
        {"linear.py": f"from mine import *\n{STUB}", "mine.py": RIGHT},
        FULL,
        "graded",
    ),
    "stub beside": ({"linear.py": STUB, "linear.ipynb": notebook(RIGHT)}, FULL, "graded"),
    "same twice": ({"linear.py": RIGHT, "linear (1).ipynb": notebook(RIGHT)}, FULL, "graded"),
    "two versions": ({"linear (1).py": RIGHT, "linear (2).py": NO_HALF}, "", "ambiguous"),
    "copy beside": ({"linear.py": NO_HALF, "Copy of linear.py": RIGHT}, "", "ambiguous"),
    "named": ({"linear.py": NO_HALF, "draft.py": RIGHT}, PARTIAL, "graded"),
    "reset": ({"ml/linear.py": RIGHT, "ml/backups/linear-1.py": NO_HALF}, FULL, "graded"),
    "only a backup": ({"backups/linear-1.py": RIGHT}, FULL, "graded"),
    "misnamed": ({"scaling.ipynb": notebook(RIGHT)}, FULL, "graded"),
    "other stub": ({"scaling.py": pack().units["scaling"].stub}, "", "unrecognized"),
    "truncated": ({"linear.ipynb": notebook(RIGHT)[:-40]}, "", "unreadable"),
    "empty file": ({"linear.ipynb": ""}, "", "unreadable"),
    "bad zip": ({"hw.zip": nested(1)[:-30]}, "", "unreadable"),
    "too deep": ({"hw.zip": nested(4)}, "", "unreadable"),
    "too large": ({"hw.zip": zipped({"linear.ipynb": b" " * (129 << 20)})}, "", "unreadable"),
    "too many": ({"hw.zip": zipped(dict.fromkeys(map(str, range(20_001)), ""))}, "", "unreadable"),
    "many modules": ({f"m{n}.py": "" for n in range(501)}, "", "unreadable"),
    "many versions": ({f"linear{n}.py": RIGHT for n in range(21)}, "", "ambiguous"),
    "deep folders": ({"a/" * 31 + "linear.py": RIGHT}, "", "unreadable"),
    "escaping": ({"hw.zip": zipped({"../../escaped/linear.py": RIGHT})}, "", "unreadable"),
    "link in zip": ({"hw.zip": zipped({LINK: "../module/linear.py"})}, "", "unreadable"),
    "pdf": ({"linear.pdf": "%PDF"}, "", "unrecognized"),
    "empty": ({".DS_Store": ""}, "", "missing"),
}


@pytest.fixture(scope="module")
def results(clone, tmp_path_factory):
    folder = tmp_path_factory.mktemp("messy") / "handins"
    for student, (files, _, _) in HANDINS.items():
        write_files(folder / student, files)
    write_files(folder, {"no helper/linear.py": BORROWS, "linear.py": RIGHT, "link/.keep": ""})
    write_files(folder, {"pipe/.keep": ""})
    (folder / "link" / "linear.py").symlink_to(clone / "solutions" / "linear.py")
    (folder / "linked folder").symlink_to(folder / "module")
    os.mkfifo(folder / "pipe" / "linear.py")
    return mark(folder, folder.parent / "out", "--course", clone)


@pytest.mark.parametrize("student", HANDINS)
def test_is_marked_on_its_merits(results, student):
    assert results.marks[student] == HANDINS[student][1:]


@pytest.mark.parametrize("student", ["link", "linked folder", "pipe"])
def test_only_plain_files_are_read(results, student):
    assert results.marks[student] == ("", "unreadable")


def test_a_helper_that_was_left_out_is_named(results):
    assert results.marks["no helper"][1] == "missing_module"
    assert "mine" in results.report("no helper")["units"][0]["problem"]


def test_all_that_is_doubtful_is_on_the_attention_list(results):
    listing = (results.out / "class.html").read_text().partition('"attention">')[2]
    listing = listing.partition("</table>")[0]
    listed = {student for student in results.marks if f"<bdi>{student}</bdi>" in listing}
    doubtful = {student for student, (_, status) in results.marks.items() if status != "graded"}
    assert listed == doubtful | {"untouched", "named", "misnamed"}
    assert "linear.py belongs to no student" in listing


def test_a_choice_is_explained(results):
    (named,), (misnamed,) = (results.report(s)["units"][0]["notes"] for s in ("named", "misnamed"))
    assert named == "linear.py (score 5) was marked, and not draft.py (score 8)."
    assert "named after scaling, but holds the functions of linear" in misnamed


def test_nothing_is_unpacked(results):
    assert sorted(path.name for path in results.out.parent.iterdir()) == ["handins", "out"]
    assert not list(results.out.parent.rglob("escaped"))


def test_a_report_is_a_learners_report(results):
    report = results.report("wrong")
    assert (report["format"], report["score"], report["max_score"]) == (1, 5, 8)
    cost = next(e for e in report["exercises"] if e["id"] == "linear.compute_cost")
    assert [cause["id"] for cause in cost["causes"]] == ["missing_half"]
    assert results.report("truncated")["score"] is None


def test_there_is_a_row_a_student_and_unit(clone, tmp_path):
    files = {"a/linear.py": RIGHT, "a/scaling.py": reference("scaling"), "b/linear.py": RIGHT}
    folder = write_files(tmp_path / "in", files)
    rows = mark(folder, tmp_path / "out", cwd=clone).rows
    assert list(rows[0]) == ["student", "unit", "score", "max_score", "status"]
    assert [(row["student"], row["unit"], row["status"]) for row in rows] == [
        ("a", "linear", "graded"),
        ("a", "scaling", "graded"),
        ("b", "linear", "graded"),
        ("b", "scaling", "missing"),
    ]
    only = mark(folder, tmp_path / "out", "--unit", "Scaling", cwd=clone).rows
    assert [row["unit"] for row in only] == ["scaling"] * 2
    assert (clone / ".slopewise" / ".gitignore").read_text() == "*\n"


def test_unusable_calls_name_their_cause(clone, tmp_path):
    folder = write_files(tmp_path / "in", {"a/linear.py": RIGHT, "b/linear.py": RIGHT})
    out, course = tmp_path / "out", ("--course", clone)
    assert "--course" in refusal(folder, out)
    assert "no unit lineal" in refusal(folder, out, "--unit", "lineal", *course)
    assert "no submissions" in refusal(folder / "a", out, *course)
    assert "not a readable zip" in refusal(folder / "a" / "linear.py", out, *course)
    assert "Change --out" in refusal(folder, folder, *course)
    assert "Change --out" in refusal(folder, folder / "b", *course)
    assert not out.exists()


def test_a_terminal_shows_progress(clone, tmp_path):
    folder = write_files(tmp_path / "in", {"a/linear.py": RIGHT, "b/linear.py": RIGHT})
    screen, terminal = os.openpty()
    command = [*GRADE, "class", folder, "--out", tmp_path / "out"]
    subprocess.run(command, cwd=clone, stderr=terminal, check=True)
    assert b"2/2" in os.read(screen, 2**16)
    os.close(screen)
    os.close(terminal)
