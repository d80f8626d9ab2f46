"""Slopewise installed outside the checkout, from a wheel and from a git URL."""

import json
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tests.support import NUMPY, reference


@pytest.fixture(scope="module")
def built(clone, tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, clone]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def run(request, install, built, clone):
    return install(built[1] if request.param == "wheel" else f"git+{clone.as_uri()}")


def test_no_solution_is_distributed(built):
    with tarfile.open(built[0]) as sdist, zipfile.ZipFile(built[1]) as wheel:
        assert [name for name in sdist.getnames() if "/solutions" in name or "linear" in name] == []
        tops = {name.partition("/")[0] for name in wheel.namelist() if ".dist-info" not in name}
        assert tops == {"grader", "mistakes_quiz"}
        pack = zipfile.ZipFile(wheel.open("grader/practice.pack"))
        packed = b"".join(map(pack.read, pack.namelist())).decode()
        (about,) = (wheel.read(name).decode() for name in wheel.namelist() if "METADATA" in name)
    units = [unit["name"] for unit in json.loads(pack.read("course.json"))["units"]]
    lines = [line.strip() for unit in units for line in reference(unit).splitlines()]
    answers = [line for line in lines if line.startswith("return ") and len(line) > 30]
    assert len(answers) > 20
    assert [line for line in answers if line in packed] == []
    needs = [line for line in about.splitlines() if line.startswith("Requires-Dist: nbgrader")]
    assert needs
    assert all("extra ==" in line for line in needs)


def test_a_learner_grades_plots_and_drills(run, tmp_path):
    where = run("python", "-c", "import grader; print(grader.__file__)", cwd=tmp_path).stdout
    assert "site-packages" in where
    run("grade", "init", "ml", cwd=tmp_path)
    workspace = tmp_path / "ml"
    assert "0 of 42 passed" in run("grade", cwd=workspace).stdout
    (workspace / "univariate.py").write_text(reference("univariate"))
    assert run("grade", "univariate", cwd=workspace).returncode == 0
    assert run("grade", "plot", "fit", "--out", "fit.png", cwd=workspace).returncode == 0
    assert (workspace / "fit.png").read_bytes().startswith(b"\x89PNG")
    assert "Question 1" in run("mistake-quiz", "M9", cwd=workspace, typed="quit\n").stdout


@pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")
def test_graded_code_cannot_read_the_installed_pack(run, tmp_path):
    (tmp_path / "linear.py").write_text(
        f"{NUMPY}import grader\ndef predict(X, w, b):\n"
        "    open(grader.__path__[0] + '/practice.pack', 'rb')\n    return X @ w + b"
    )
    assert "PermissionError" in run("grade", "linear.predict", cwd=tmp_path).stdout
