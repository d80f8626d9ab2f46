"""Shared ways to drive the product: the real command, and the engine on a piece of source."""

import functools
import json
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

from grader.engine import Attempt, grade
from grader.live import shared_runner
from grader.pack import bundled_pack
from grader.submission import read_submission

ROOT = Path(__file__).parent.parent
GRADE = [sys.executable, "-P", "-m", "grader"]
pack = functools.cache(bundled_pack)

PREDICT = "def predict(X, w, b):\n    return X @ w + b\n"
COST = (
    "def compute_cost(X, y, w, b):\n    return np.sum((predict(X, w, b) - y) ** 2) / (2 * len(y))\n"
)
GRADIENT = (
    "def compute_gradient(X, y, w, b):\n"
    "    error = X @ w + b - y\n"
    "    return X.T @ error / len(y), error.mean()\n"
)
NUMPY = "import numpy as np\n"


def run_grade(*arguments, cwd=None, **environment):
    return subprocess.run(
        [*GRADE, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        timeout=300,
    )


def reference(unit):
    return (ROOT / "solutions" / f"{unit}.py").read_text()


def notebook(*cells):
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    listed = [{**code, "source": cell} for cell in cells]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": listed})


def grade_file(path, runner=None, only=None, **options):
    exercises = [e for e in pack().units[path.stem].exercises if only in (None, e.name)]
    attempt = Attempt(read_submission(path), exercises)
    return grade(runner or shared_runner(), pack(), [attempt], **options)


def results(folder, source, filename="linear.py", **options):
    """Each function's result, by name."""
    path = folder / filename
    path.write_bytes(source if isinstance(source, bytes) else textwrap.dedent(source).encode())
    return {result.name: result for result in grade_file(path, **options).exercises}


def text_of(result):
    return result.to_json()["message"]


def cause_ids(result):
    return {cause.id for cause in result.causes}


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "the awaited state never came"
        time.sleep(0.02)
    return found
