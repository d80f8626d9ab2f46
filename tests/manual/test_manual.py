"""Each page's `console` and `python` blocks run in order, in a copy of the project."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.release.courses import RIGHT, answered, environment, hand_in, nbgrader, read
from tests.support import ROOT, reference, run_grade

PAGES = {path.stem: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
# A block after a line such as "`solutions/spread.py`:" is that file's content.
BLOCK = re.compile(r"(?:^`(\S+)`:\n\n)?^```(console|python)\n(.*?)^```", re.DOTALL | re.MULTILINE)
EXPORT = "Student,ID,SIS User ID,SIS Login ID,Section,linear (7)\nPoints Possible,,,,,8\nA,11,,,,\n"


def solve_a_unit(clone):
    (clone / "exercises" / "univariate.py").write_text(reference("univariate"))


def collect_a_notebook(clone):
    run_grade("release", "ml101", "--unit", "linear", cwd=clone)
    course = clone / "ml101"
    hand_in(course, "ann", "linear", answered(read(course, "release", "linear"), RIGHT))


def download_from_canvas(clone):
    with zipfile.ZipFile(clone / "submissions.zip", "w") as archive:
        archive.writestr("a_11_5_linear.py", reference("linear"))
    (clone / "export.csv").write_text(EXPORT)


def open_an_exchange(course):
    (exchange := course.parent / "exchange").mkdir()
    with (course / "nbgrader_config.py").open("a") as config:
        config.write(f"\nc.Exchange.root = {str(exchange)!r}\n")
        config.write(f"c.Exchange.cache = {str(course.parent / 'cache')!r}\n")


def submit_as_a_student(course):
    nbgrader("fetch_assignment", "linear", cwd=course)
    nbgrader("submit", "linear", cwd=course)


# What a page has its reader do by hand, by the command that follows it.
BY_HAND = {
    "grade plot --list": solve_a_unit,
    "grade class ml101": collect_a_notebook,
    "grade class submissions.zip": download_from_canvas,
    "nbgrader release_assignment": open_an_exchange,
    "nbgrader collect": submit_as_a_student,
}


@pytest.mark.parametrize("page", [name for name in PAGES if BLOCK.search(PAGES[name].read_text())])
def test_what_the_page_shows_works(page, tmp_path):
    folder = tmp_path / "clone"
    for name in ("solutions", "examples"):
        shutil.copytree(ROOT / name, folder / name)
    run_grade("init", "exercises", cwd=folder)

    def run(words):
        settings = {**environment(tmp_path), "MPLBACKEND": "agg"}
        return subprocess.run(
            words, cwd=folder, env=settings, input="", capture_output=True, text=True
        )

    for filename, kind, text in BLOCK.findall(PAGES[page].read_text()):
        if filename:
            (folder / filename).write_text(text)
        elif kind == "python":
            done = run([sys.executable, "-c", text])
            assert done.returncode == 0, done.stderr
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            if command.startswith("cd "):
                folder /= command[3:]
            elif not command.startswith("pip install"):  # tests/installed covers that
                for start, step in BY_HAND.items():
                    if command.startswith(start):
                        step(folder)
                done = run(["bash", "-c", command])
                grades_unsolved_work = page in ("README", "learners")
                assert done.returncode <= grades_unsolved_work, (command, done.stdout, done.stderr)
                assert "Traceback" not in done.stderr
                assert set(shown.splitlines()) - {"..."} <= set(done.stdout.splitlines())


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page].read_text()):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
