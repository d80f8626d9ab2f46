"""The course under the real grader: correct files pass, and bugs get their causes."""

import ast
from functools import cache

import pytest

from grader.build.packing import build_pack
from grader.engine import Attempt, grade
from grader.run.runner import Runner
from grader.submission import Submission, parse_source, read_submission
from tests.course.bugs import IN_ARRAYS, IN_LOOPS
from tests.course.shared import COURSE, LOOP_STYLE, ROOT

SEEDS = (0, 11)


@pytest.fixture(scope="module")
def runner():
    with Runner() as started:
        yield started


@cache
def pack_of(seed):
    return build_pack(COURSE, seed)


def grade_folder(runner, folder, seed, strict=False):
    units = pack_of(seed).units.values()
    files = [(folder / f"{unit.name}.py", unit.exercises) for unit in units]
    attempts = [Attempt(read_submission(path), wanted) for path, wanted in files if path.exists()]
    return grade(runner, pack_of(seed), attempts, strict=strict).exercises


def with_bug(folder, exercise_id, edits):
    """The unit's file, with the edits made in the body of that one function."""
    unit, name = exercise_id.split(".")
    text = (folder / f"{unit}.py").read_text(encoding="utf-8")
    function = next(node for node in ast.parse(text).body if getattr(node, "name", "") == name)
    start = function.body[1 if ast.get_docstring(function) else 0].lineno - 1
    lines = text.splitlines(keepends=True)
    body = "".join(lines[start : function.end_lineno])
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in body
        body = body.replace(old, new)
    edited = "".join([*lines[:start], body, *lines[function.end_lineno :]])
    return Submission(parse_source(f"{unit}.py", edited.encode()), {})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_references_pass_and_earn_no_advice(runner, seed):
    results = grade_folder(runner, COURSE.solutions, seed, strict=True)
    assert [result.status for result in results] == ["passed"] * 42


@pytest.mark.parametrize("seed", SEEDS)
def test_loops_pass_with_advice(runner, seed):
    results = grade_folder(runner, LOOP_STYLE, seed)
    assert [result.status for result in results] == ["passed"] * 42

    def advised(advice):
        return {result.id for result in results if advice in dict(result.advice)}

    assert {result.id for result in results} - advised("not_vectorized") == {
        "convergence.first_converged",
        "convergence.pick_learning_rate",
        "logistic.sigmoid",
    }
    assert advised("unstable") == {
        "logistic.sigmoid",
        "logistic.compute_cost",
        "regularization.compute_cost_logistic_reg",
    }
    assert advised("constant_column") == {
        f"scaling.{name}"
        for name in ("zscore_train_test", "max_scale", "mean_normalize", "min_max_scale")
    }


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("folder", "bug"),
    [
        pytest.param(folder, bug, id=f"{bug[0]}-{bug[1]}")
        for folder, bugs in ((LOOP_STYLE, IN_LOOPS), (COURSE.solutions, IN_ARRAYS))
        for bug in bugs
    ],
)
def test_a_bug_gets_exactly_its_causes(runner, folder, bug, seed):
    exercise_id, causes, *edits = bug
    attempt = Attempt(with_bug(folder, exercise_id, edits), [pack_of(seed).exercises[exercise_id]])
    (result,) = grade(runner, pack_of(seed), [attempt]).exercises
    assert not result.passed
    assert {cause.id for cause in result.causes} == set(causes.split())


def test_the_first_attempt_shows_every_ordinary_outcome(runner):
    results = grade_folder(runner, ROOT / "examples" / "first_attempt", seed=0)
    assert {result.status for result in results} == {"passed", "wrong", "blocked", "todo"}
    assert {result.id: result.causes[0].id for result in results if result.status == "wrong"} == {
        "univariate.gradient_descent": "sequential_update",
        "linear.compute_cost": "wrong_factor",
        "scaling.zscore_train_test": "refit_on_test",
        "logistic.predict": "strict_threshold",
    }
