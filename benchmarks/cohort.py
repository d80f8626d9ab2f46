"""A made-up class of distinct notebooks, right and wrong as first-year students' are."""

import base64
import copy
import json
import random
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.measure import ROOT
from tests.course import bugs

TIMESTAMP = "2027-03-01 12:00:00.000000 UTC"
# The share of functions that are each of these. The rest are right.
BUGGY, UNWRITTEN, MISSPELT, UNPARSABLE = 0.2, 0.04, 0.02, 0.01
ENDLESS_LOOP_EVERY = 200
PLOT_BYTES = 20_000


class Pupil(NamedTuple):
    id: str
    notebook: bytes
    is_flawless: bool


def functions_in(path: Path) -> dict[str, str]:
    """Each function's text, without its docstring."""
    text = re.sub(r'(?s)    """.*?"""\n', "", path.read_text())
    return {m[1]: m[0].strip() for m in re.finditer(r"(?ms)^def (\w+).*?(?=^[^\s)]|\Z)", text)}


def cohort(released: Path, size: int, seed: int = 0) -> Iterator[Pupil]:
    """Filled-in copies of a released notebook, each with a saved figure."""
    unit, blank = released.stem, json.loads(released.read_bytes())
    styles = [
        (functions_in(ROOT / "tests" / "course" / "loop_style" / f"{unit}.py"), bugs.IN_LOOPS),
        (functions_in(ROOT / "solutions" / f"{unit}.py"), bugs.IN_ARRAYS),
    ]
    for number in range(size):
        chance, notebook = random.Random(f"{seed}:{number}"), copy.deepcopy(blank)
        (functions, known), is_flawless = chance.choice(styles), True
        for cell in notebook["cells"]:
            name = cell["metadata"].get("nbgrader", {}).get("grade_id")
            if name not in functions:
                continue
            edits = [bug[2:] for bug in known if bug[0] == f"{unit}.{name}"]
            stub, right = "".join(cell["source"]), functions[name]
            answer = _attempt(right, edits, chance)
            if name == "gradient_descent" and number % ENDLESS_LOOP_EVERY == 100:
                answer = re.sub(r"for \w+ in range\(num_iters\)", "while num_iters > 0", right)
            is_flawless &= answer == right
            if answer:
                head = stub.partition("    # YOUR CODE HERE")[0]
                body = answer[answer.index(":\n") + 2 :]
                cell["source"] = f"{head}    attempt = {number}\n{body}"
        notebook["cells"].append(_saved_figure(chance))
        yield Pupil(f"student{number:04}", json.dumps(notebook, indent=1).encode(), is_flawless)


def _attempt(right: str, edits: list[Any], chance: random.Random) -> str:
    """Empty where the stub is left as it is."""
    roll = chance.random()
    if roll < UNWRITTEN:
        return ""
    if roll < UNWRITTEN + MISSPELT:
        return right.replace("return ", "return reslt + ")
    if roll < UNWRITTEN + MISSPELT + UNPARSABLE:
        return right.replace("return ", "return (")
    if roll < UNWRITTEN + MISSPELT + UNPARSABLE + BUGGY and edits:
        edit = chance.choice(edits)
        for old, new in zip(edit[::2], edit[1::2], strict=True):
            right = right.replace(old, new)
    return right


def _saved_figure(chance: random.Random) -> dict[str, Any]:
    image = base64.b64encode(chance.randbytes(PLOT_BYTES)).decode()
    output = {"output_type": "display_data", "metadata": {}, "data": {"image/png": image}}
    cell = {"cell_type": "code", "id": "scratch", "metadata": {}, "execution_count": 1}
    return {**cell, "source": "np.arange(3)", "outputs": [output]}


def submit(course: Path, unit: str, pupil: Pupil) -> Path:
    """As `nbgrader collect` leaves it."""
    folder = course / "submitted" / pupil.id / unit
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{unit}.ipynb").write_bytes(pupil.notebook)
    (folder / "timestamp.txt").write_text(TIMESTAMP)
    (folder / "submission_secret.txt").write_text(f"secret-of-{pupil.id}")
    return folder


def write_folders(folder: Path, unit: str, pupils: list[Pupil]) -> Path:
    for pupil in pupils:
        (folder / pupil.id).mkdir(parents=True)
        (folder / pupil.id / f"{unit}.ipynb").write_bytes(pupil.notebook)
    return folder


def write_zip(path: Path, pattern: str, pupils: list[Pupil]) -> Path:
    """`pattern` names a member, given a student's `name` and `number`."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, pupil in enumerate(pupils, 1000):
            archive.writestr(pattern.format(name=pupil.id, number=number), pupil.notebook)
    return path
