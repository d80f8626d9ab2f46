"""Learners' files to time, and the same cases written for other graders."""

import json
import random
import re
from pathlib import Path

from benchmarks.measure import ROOT
from grader.build.notebook import code_cell, notebook_of
from grader.pack import Exercise, Pack, bundled_pack
from grader.run.encoding import decode_argument
from grader.starter import make_workspace

LOOP_STYLE = ROOT / "tests" / "course" / "loop_style"
UNIT = "linear"
CLUTTER = '''def explore_{n}(data, scale={scale}):
    """Look at the data once more."""
    total = 0.0
    for value in data:
        total += scale * value ** 2
    return total / len(data)

print(explore_{n}(np.arange({n} + 1)))
'''


def solved(unit: str = UNIT) -> str:
    return (LOOP_STYLE / f"{unit}.py").read_text(encoding="utf-8")


def failing() -> str:
    """Two functions are wrong, and one is blocked."""
    return solved().replace("cost / (2 * m)", "cost").replace("error * X[i, j]", "error")


def tenfold(code: str) -> str:
    """Padded with a learner's experiments to ten times the length of a filled-in stub file."""
    rng, size = random.Random(0), 10 * (len(code) + len(bundled_pack().units[UNIT].stub))
    count = size // len(CLUTTER)
    return "\n\n".join([code, *(CLUTTER.format(n=n, scale=rng.random()) for n in range(count))])


def workspace(folder: Path, sources: dict[str, str], notebooks: bool = False) -> Path:
    make_workspace(folder, bundled_pack(), notebooks)
    for unit, code in sources.items():
        if not notebooks:
            (folder / f"{unit}.py").write_text(code, encoding="utf-8")
            continue
        cells = [code_cell(f"c{i}", text) for i, text in enumerate(code.split("\n\n\n"))]
        for cell in cells:  # 20 kB a cell, as plots leave behind
            cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "0" * 20_000}]
        (folder / f"{unit}.ipynb").write_text(json.dumps(notebook_of(cells)), encoding="utf-8")
    return folder


def edit(path: Path) -> None:
    """A change that no cache could have seen, and that alters no verdict."""
    mark, text = f"  # {random.random()}", path.read_text(encoding="utf-8")
    path.write_text(re.sub(r"(import numpy as np)(  # [\d.e-]+)?", rf"\1{mark}", text, count=1))


def _assertions(pack: Pack, exercise: Exercise) -> list[str]:
    lines = []
    for case in pack.trials(exercise).cases:
        arguments = [
            f"np.array({a.tolist()})" if hasattr(a, "tolist") else repr(a)
            for a in decode_argument(case.arguments)
        ]
        call = f"{exercise.name}({', '.join(arguments)})"
        got, wanted = (
            (call, case.expected) if exercise.parts[1:] else (f"[{call}]", [case.expected])
        )
        lines.append(f"assert all(map(np.allclose, {got}, {wanted}))")
    return lines


def write_peer_tests(folder: Path, code: str) -> None:
    """The unit's practice cases as plain assertions for pytest, otter and nbgrader."""
    pack = bundled_pack()
    (folder / "tests").mkdir(parents=True)
    (folder / f"{UNIT}.py").write_text(code, encoding="utf-8")
    module = f"import numpy as np\nfrom {UNIT} import *\n"
    cells = [code_cell("answers", code)]
    for exercise in pack.units[UNIT].exercises:
        name, lines = exercise.name, _assertions(pack, exercise)
        body = "".join(f"    {line}\n" for line in lines)
        module += f"def test_{name}():\n{body}"
        (folder / "tests" / f"{name}.py").write_text(
            f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {name!r}\n"
            f"@test_case(points=1)\ndef test_all(np, {name}):\n{body}"
        )
        marks = {"grade": True, "locked": True, "solution": False, "points": 1, "grade_id": name}
        cells.append(code_cell(name, "\n".join(lines)))
        cells[-1]["metadata"] = {"nbgrader": {**marks, "schema_version": 3}}
    (folder / f"test_{UNIT}.py").write_text(module)
    (folder / f"{UNIT}.ipynb").write_text(json.dumps(notebook_of(cells)))
