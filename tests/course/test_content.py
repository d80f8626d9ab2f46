"""What the tasks, hints and cases promise."""

import ast
import inspect

import numpy as np
import pytest

from tests.course.shared import CHECKS, COURSE, SEEDS, cases_of, distance

LOGISTIC_COSTS = ["logistic.compute_cost", "regularization.compute_cost_logistic_reg"]
LOGISTIC_DESCENTS = ["logistic.gradient_descent", "regularization.gradient_descent_reg"]


def drawn(exercise_id, seed):
    """Every case but the worked example."""
    return cases_of(exercise_id, seed).arguments[1:]


def test_the_units_hold_42_exercises():
    assert [len(unit.checks) for unit in COURSE.units.values()] == [4, 5, 8, 7, 8, 8, 2]


@pytest.mark.parametrize("exercise_id", CHECKS)
def test_an_exercise_teaches_without_giving_its_code_away(exercise_id):
    check = CHECKS[exercise_id]
    task = check.reference.__doc__
    assert len(check.hints) == 3
    assert check.formula
    assert 1 <= check.points <= 3
    assert max(map(len, task.splitlines())) <= 79
    assert "unchanged" in task
    texts = " ".join([task, *check.hints, *(mistake.message for mistake in check.mistakes)])
    body = ast.parse(inspect.getsource(check.reference)).body[0].body[1:]
    code = [line.strip() for node in body for line in ast.unparse(node).splitlines()]
    assert not [line for line in code if line in texts]


@pytest.mark.parametrize("exercise_id", CHECKS)
def test_the_example_is_true_and_mistakes_of_different_causes_stand_apart(exercise_id):
    for seed in SEEDS:
        cases = cases_of(exercise_id, seed)
        assert len(cases.example.calls) == 1
        assert not cases.example.untruths
        assert not cases.lookalikes


@pytest.mark.parametrize("exercise_id", [i for i, check in CHECKS.items() if check.model])
def test_a_model_that_makes_no_mistake_is_the_reference(exercise_id):
    cases = cases_of(exercise_id, 0)
    assert distance(cases, [cases.outputs([], a)[0] for a in cases.arguments]) < 1e-3


@pytest.mark.parametrize("seed", SEEDS)
def test_logistic_costs_are_only_scored_while_z_is_within_5(seed):
    points = [(X, w, b) for i in LOGISTIC_COSTS for X, _, w, b, *_ in drawn(i, seed)]
    for exercise_id in LOGISTIC_DESCENTS:
        descend = CHECKS[exercise_id].reference
        for X, y, w, b, alpha, count, *more in drawn(exercise_id, seed):
            points += [(X, *descend(X, y, w, b, alpha, k, *more)[:2]) for k in range(count + 1)]
    assert max(np.abs(X @ w + b).max() for X, w, b in points) <= 5


@pytest.mark.parametrize("seed", SEEDS)
def test_exact_ties_are_drawn_and_near_ties_are_not(seed):
    z = np.concatenate([X @ w + b for X, w, b in drawn("logistic.predict", seed)])
    assert np.sum(z == 0) >= 2
    assert np.abs(z[z != 0]).min() > 1e-3
    falls = np.concatenate([-np.diff(J) / e for J, e in drawn("convergence.first_converged", seed)])
    assert {0, 1} <= set(falls)
    assert np.all(falls * 4 == np.round(falls * 4))
    for _, runs in drawn("convergence.pick_learning_rate", seed):
        assert len(set(runs[:, -1])) == len(runs)


@pytest.mark.parametrize("exercise_id", [i for i in CHECKS if "gradient_descent" in i])
def test_descents_never_climb(exercise_id):
    for seed in SEEDS:
        for _, _, history in cases_of(exercise_id, seed).expected:
            assert np.all(np.diff(history) <= 0)


def test_cases_vary_what_bugs_hide_behind():
    calls = drawn("regularization.compute_gradient_linear_reg", 0)
    assert {np.sign(X.shape[0] - X.shape[1]) for X, *_ in calls} == {-1, 0, 1}
    assert {X.dtype.kind + w.dtype.kind for X, _, w, *_ in calls} == {"ff", "fi", "if", "ii"}
    assert {0, 1} < {lambda_ for *_, lambda_ in calls}
    assert all(np.all(w != 0) and b != 0 for _, _, w, b, _ in calls)
