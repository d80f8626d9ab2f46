"""M1 to M14, solved from their prompts."""

import itertools
import math

import numpy as np

from tests.quiz.plot_reading import marks
from tests.quiz.solving import (
    SOLVERS,
    cross_entropy,
    fit,
    hessian,
    largest_alpha,
    null_direction,
    ridge,
    slope,
    solves,
    with_ones,
)


@solves("M1.three_levels")
def _(p):
    by_goal = {
        "a quantity": ("supervised", "regression", "linear regression"),
        "yes or no": ("supervised", "classification", "logistic regression"),
        "kinds": ("unsupervised", "clustering", "k-means"),
        "unlike": ("unsupervised", "anomaly detection", "Gaussian density estimation"),
        "new numbers": ("unsupervised", "dimensionality reduction", "PCA"),
    }
    return next(levels for goal, levels in by_goal.items() if goal in p.text)


@solves("M1.renamed_clusters")
def _(p):
    renamings = map(np.array, itertools.permutations(range(3)))
    best, second, *_ = sorted(
        (p.point[r[p.run_1.astype(int)] != p.run_2] for r in renamings), key=len
    )
    assert len(best) < len(second)
    return best.astype(int)


@solves("M1.centres_without_labels")
def _(p):
    first = abs(p.x - p.c1) < abs(p.x - p.c2)
    return [p.x[first].mean(), p.x[~first].mean()]


@solves("M2.after_refit")
def _(p):
    return [p.w * p.x + p.b, p.w_new * p.x + p.b_new]


@solves("M2.corrected_label")
def _(p):
    return p.w * p.x + p.b - p.y_new


@solves("M2.hit_and_miss")
def _(p):
    return np.polyfit(p.x, p.y + np.array([0, 0.1]), 1)


@solves("M3.better_fit_worse_outcome")
def _(p):
    return p.demand - (p.forecast - p.demand) * 0.99


@solves("M3.choose_model")
def _(p):
    return p.highest_first(lambda train, validation: -validation)[:3]


@solves("M3.perfect_fit_on_new_data")
def _(p):
    return np.mean((np.polyval(np.polyfit(p.x, p.y, 1), p.x_new) - p.y_new) ** 2) / 2


@solves("M4.cost_at_point")
def _(p):
    found = marks(p.text)
    across, up = found.pop("P") - (centre := found.pop("+"))
    # The rings are twice as wide as they are high, and are labelled level with their centre.
    reach = math.hypot(across, 2 * up)
    return int(min(found, key=lambda label: abs(math.dist(found[label], centre) - reach)))


@solves("M4.predict_from_map")
def _(p):
    return np.polyval(marks(p.text)["+"], p.find("at x = #"))


@solves("M4.equal_cost")
def _(p):
    best_w = -slope(lambda w: p.cost(w=w, b=0), 0) / hessian(lambda v: p.cost(w=v[0], b=0), 1)[0, 0]
    return [2 * best_w - p.P[0], p.P[1]]


@solves("M4.rank_points")
def _(p):
    return p.highest_first(lambda w, b: p.cost(w=w, b=b))


@solves("M5.one_step")
def _(p):
    return p.w - p.alpha * p.gradient


@solves("M5.downhill_direction")
def _(p):
    keeps = null_direction([[p.find("at x = #"), 1]])
    return -keeps * (keeps @ [p.dj_dw, p.dj_db])


@solves("M5.cost_after_move")
def _(p):
    return p.gradient @ p.move


@solves("M6.alpha_bound")
def _(p):
    return largest_alpha(lambda at: slope(lambda w: p.cost(w=w), at))


@solves("M6.overshoot_and_converge")
def _(p):
    return 0.99 * SOLVERS["M6.alpha_bound"](p)


@solves("M6.where_swings_end")
def _(p):
    step, w = np.polyfit(p.w[:2], p.w[1:], 1), p.w[0]
    for _ in range(120):
        w = step[0] * w + step[1]
    return w


@solves("M7.second_minimizer")
def _(p):
    rows = with_ones(p.x1, p.x2)
    return fit(rows, p.y) + 77.7 * null_direction(rows)


@solves("M7.dimension_of_minimizers")
def _(p):
    n, m, rank = int(p.find("with # features")), int(p.find("to # ex")), int(p.find(r"1\], # are"))
    rows = with_ones(*np.random.default_rng(0).normal(size=(n, rank)))[np.arange(m) % rank]
    return n + 1 - np.linalg.matrix_rank(rows)


@solves("M7.entry_that_breaks_it")
def _(p):
    known = p.find(r"x2 = \[#, #, t")
    at_0, at_1 = (np.linalg.det(with_ones(p.x1, [*known, t])) for t in (0, 1))
    return at_0 / (at_0 - at_1)


@solves("M8.bound_after_rescaling")
def _(p):
    return largest_alpha(lambda w: np.mean((w * p.k * p.x - 1) * p.k * p.x))


@solves("M8.steps_before_and_after")
def _(p):
    def steps(curvature):
        w, count, goal = 1.0, 0, 1 / p.find("to 1/#")
        while abs(w) > goal:
            w, count = w - p.alpha * curvature * w, count + 1
        return count

    return [steps(p.c), steps(p.c * p.k**2)]


@solves("M8.same_model_unscaled")
def _(p):
    x = np.arange(3)
    return np.polyfit(x, p.w_z * (x - p.mu) / p.sigma + p.b_z, 1)


@solves("M9.zscore_test_value")
def _(p):
    return (p.find("test value #") - p.x_train.mean()) / p.x_train.std()


@solves("M9.shifted_test_set")
def _(p):
    x = p.mu_test + np.array([0, p.find("is # degrees")])
    return np.diff(p.w * (x - p.mu_train) / p.sigma_train + p.b)[0]


@solves("M9.min_max_outside_range")
def _(p):
    return (p.x_test - p.x_train.min()) / np.ptp(p.x_train)


@solves("M10.observed_zero", "M10.likelihood")
def _(p):
    return np.exp(-cross_entropy(p.p, p.y).sum())


@solves("M10.rank_examples")
def _(p):
    return p.highest_first(lambda chance, y: -cross_entropy(chance, y))


@solves("M11.variance_at_batch")
def _(p):
    return p.variance * p.B / p.B_new


@solves("M11.batch_for_deviation")
def _(p):
    return p.B * p.sd**2 / p.sd_wanted**2


@solves("M11.variance_from_examples")
def _(p):
    chances = one = np.bincount((p.gradients - p.gradients.min()).astype(int)) / len(p.gradients)
    for _ in range(int(p.B) - 1):
        chances = np.convolve(chances, one)
    means = np.arange(len(chances)) / p.B
    return chances @ means**2 - (chances @ means) ** 2


@solves("M12.step_on_data")
def _(p):
    def cost(w, b):
        return np.mean((w * p.x + b - p.y) ** 2) / 2

    return [
        p.w - p.alpha * slope(lambda w: cost(w, p.b), p.w),
        p.b - p.alpha * slope(lambda b: cost(p.w, b), p.b),
    ]


@solves("M12.faulty_lines")
def _(p):
    start, calls, faulty = {"w1": 1, "w2": 2, "w3": 3, "b": 4}, [], []
    scope = start | {f"dj_d{name}": lambda *at: calls.append(at) or 1 for name in start}
    for number, line in enumerate(p.lines[1:], 2):
        exec(line.strip(), {"alpha": 0.1}, scope)
        if calls and calls.pop() != (1, 2, 3, 4):
            faulty.append(number)
    return faulty


@solves("M12.size_of_the_slip")
def _(p):
    def b_after(w):
        return p.b - p.alpha * slope(lambda b: p.cost(w=w, b=b), p.b)

    return b_after(p.w - p.alpha * slope(lambda w: p.cost(w=w, b=p.b), p.w)) - b_after(p.w)


@solves("M13.among_equal_fits")
def _(p):
    x = np.array([[1, p.find(r"x2 = #\*x1")]])
    return np.linalg.solve(x.T @ x + 1e-7 * np.eye(2), x.T @ [p.find("w2 = #")])


@solves("M13.rank_by_penalty")
def _(p):
    return p.highest_first(math.hypot)


@solves("M13.penalty_value")
def _(p):
    return p.lambda_ * p.w @ p.w / (2 * p.m)


@solves("M14.match_errors")
def _(p):
    lambdas = p.find(r"lambda = \[#, #, #, #\]")
    assert lambdas == sorted(lambdas)
    return p.highest_first(lambda train, validation: -train)


@solves("M14.lambda_for_shrinkage")
def _(p):
    # 1/w is linear in lambda.
    at_0, at_1 = (1 / ridge(p.x, p.x + 7, lambda_)[0] for lambda_ in (0, 1))
    return (p.find("to 1/#") - 1) * at_0 / (at_1 - at_0)


@solves("M14.weights_at_two_lambdas")
def _(p):
    return [ridge(p.x, p.y, lambda_)[0] for lambda_ in p.lambdas]
