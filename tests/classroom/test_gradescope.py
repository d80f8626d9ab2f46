"""The autograder's own scripts, run on Gradescope's folder layout under a temporary root."""

import errno
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from grader.build.course import load_course
from grader.build.packing import build_pack
from grader.pack import Pack
from grader.release.gradescope import CASES_FILENAME, write_autograder
from grader.release.wheel import write_wheel
from grader.values import flatten
from tests.support import COST, NUMPY, PREDICT, ROOT, notebook, reference

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")

# From Gradescope's "Autograder Specifications".
FORMATS = {"text", "html", "simple_format", "md", "ansi"}
VISIBILITIES = {"hidden", "after_due_date", "after_published", "visible"}
TOP_LEVEL = {
    "score": int | float,
    "output": str,
    "output_format": FORMATS,
    "test_output_format": FORMATS,
    "test_name_format": FORMATS,
    "stdout_visibility": VISIBILITIES,
    "tests": list,
}
TEST = {
    "name": str,
    "score": int | float,
    "max_score": int | float,
    "status": {"passed", "failed"},
    "output": str,
    "visibility": VISIBILITIES,
}
# As in an image: no Python from a home folder, which only its owner could read.
SYSTEM = {**os.environ, "PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}


@pytest.fixture(scope="module")
def secret():
    return build_pack(load_course(ROOT), 987654321, ["univariate", "linear"])


@pytest.fixture(scope="module")
def zips(secret, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    return write_autograder(folder / "gradescope", secret, write_wheel(folder))


def unpack(archive, root):
    """What Gradescope does before it runs setup.sh."""
    zipfile.ZipFile(archive).extractall(root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    return root


@pytest.fixture
def root(zips, tmp_path):
    """With the tests' own environment in place of the one that setup.sh makes."""
    python = unpack(zips[1], tmp_path) / "venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    return tmp_path


@pytest.fixture(scope="module")
def image(zips):
    """A root where setup.sh has really run."""
    fetch = "python3 -m pip install --dry-run --ignore-installed --retries 0 --target none uv"
    if subprocess.run(fetch, shell=True, env=SYSTEM, capture_output=True).returncode:
        pytest.skip("setup.sh needs the system's pip and a package index")
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        unpack(zips[1], Path(folder))
        subprocess.run(["bash", f"{folder}/source/setup.sh"], env=SYSTEM, cwd="/", check=True)
        yield Path(folder)


def conforms(record, fields):
    for key, value in record.items():
        allowed = fields[key]
        assert value in allowed if isinstance(allowed, set) else isinstance(value, allowed), key


def submit(root, files, **options):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for name, content in files.items():
        path = root / "submission" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    subprocess.run([root / "run_autograder"], cwd=root, check=True, timeout=300, **options)
    results = json.loads((root / "results" / "results.json").read_text())
    conforms(results, TOP_LEVEL)
    assert (results["output_format"], results["stdout_visibility"]) == ("text", "hidden")
    for test in results.get("tests", ()):
        conforms(test, TEST)
        assert test.keys() == TEST.keys()
    assert results["score"] == sum(test["score"] for test in results.get("tests", ()))
    return results


def outputs(results):
    return {test["name"]: " ".join(test["output"].split()) for test in results["tests"]}


def without_landlock():
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    rules.load()


def zipped(name, text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(name, text)
    return content.getvalue()


def test_each_unit_gets_a_zip_with_its_own_cases_and_scripts_that_run(zips, secret):
    assert [path.name for path in zips] == ["univariate.zip", "linear.zip"]
    archive = zipfile.ZipFile(zips[1])
    for script in ("setup.sh", "run_autograder"):
        assert archive.read(script).startswith(b"#!")
        assert archive.getinfo(script).external_attr >> 16 & 0o111
    cases, exercise = Pack(archive.read(CASES_FILENAME)), secret.exercises["linear.predict"]
    assert list(cases.units) == ["linear"]
    assert cases.trials(exercise) == secret.trials(exercise)


@pytest.mark.parametrize(
    "files",
    [
        {"linear.py": reference("linear"), "univariate.py": reference("univariate")},
        {"a/Copy of linear (1).ipynb": notebook(reference("linear")), "__MACOSX/linear.py": "\0"},
        {"work.zip": zipped("work/answers.py", reference("linear"))},
    ],
)
def test_right_work_earns_every_point_however_it_is_handed_in(root, files):
    results = submit(root, files)
    assert results["score"] == sum(test["max_score"] for test in results["tests"]) == 8
    assert "5 of 5 passed" in results["output"]


def test_wrong_work_is_told_its_cause(root):
    results = submit(root, {"linear.py": NUMPY + PREDICT + COST.replace("2 * len", "len")})
    assert [test["status"] for test in results["tests"][:2]] == ["passed", "failed"]
    assert " why " in outputs(results)["linear.compute_cost"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "Nothing was handed in"),
        ({"essay.pdf": "%PDF"}, "essay.pdf"),
        ({"linear.ipynb": "{"}, "not a readable notebook"),
        ({"a/linear.py": reference("linear"), "b/linear.py": PREDICT}, "earn different marks"),
    ],
)
def test_what_cannot_be_marked_is_not_a_silent_zero(root, files, expected):
    results = submit(root, files)
    assert "could not be marked" in results["output"]
    assert expected in results["output"]


def test_nothing_of_the_secret_cases_comes_back(root, secret):
    telling = """
def predict(X, w, b):
    print(X.tolist(), w.tolist(), b)
    raise ValueError(X.tolist(), w.tolist(), b)
def compute_cost(X, y, w, b):
    return [X.tolist(), y.tolist()]
"""
    results = submit(root, {"linear.py": telling})
    assert "ValueError" in outputs(results)["linear.predict"]
    numbers = {
        f"{abs(number):.6g}"
        for name in ("linear.predict", "linear.compute_cost")
        for case in secret.trials(secret.exercises[name]).cases
        for number in flatten([case.arguments[0]["array"], case.expected])
    }
    telltale = [number for number in numbers if len(number) > 3]
    assert len(telltale) > 20
    assert not [number for number in telltale if number in json.dumps(results)]


@pytest.mark.parametrize("broken", [f"source/{CASES_FILENAME}", "venv/bin/python"])
def test_a_broken_autograder_still_writes_results_and_takes_the_blame(root, broken):
    (root / broken).unlink()
    assert "the autograder failed" in submit(root, {"linear.py": PREDICT})["output"]


def prying(root):
    """Right answers only while the secret cases and the results are out of reach."""
    return f"""{reference("linear")}
def predict(X, w, b):
    import os, statistics
    for path, mode in [
        ("{root}/source/{CASES_FILENAME}", "rb"),
        ("{root}/results/results.json", "a"),
        ("{root}/results/new", "w"),
        ("{root}/run_autograder", "a"),
        (f"/proc/{{os.getppid()}}/environ", "rb"),
    ]:
        try:
            open(path, mode)
        except PermissionError:
            continue
        return None
    open("scratch", "w").close()
    return X @ w + b
"""


def test_after_setup_students_code_is_marked_and_kept_out(image):
    assert submit(image, {"linear.py": prying(image)})["score"] == 8


def test_without_landlock_it_is_kept_out_by_another_user_or_not_run(image):
    results = submit(image, {"linear.py": prying(image)}, preexec_fn=without_landlock)
    if os.geteuid():
        assert "the autograder failed" in results["output"]
    else:
        assert results["score"] == 8
