"""Q1 to Q8, solved from their prompts."""

import math
import re

import numpy as np

from tests.quiz.plot_reading import curves, marks
from tests.quiz.solving import (
    HUGE,
    cross_entropy,
    features,
    fit,
    hessian,
    null_direction,
    ridge,
    slope,
    solves,
    with_ones,
)


@solves("Q1.diagnose_curves", "Q1.two_curves")
def _(p):
    def diagnosis(costs):
        if np.diff(costs).max() > 0.05:
            return "too large"
        return "suitable" if costs[-1] < p.find("possible J is #") + 0.1 else "far too small"

    return [p.letter(diagnosis(costs)) for costs in curves(p.text).values()]


@solves("Q1.alpha_from_iterates")
def _(p):
    return (p.w[1] - p.w[2]) / slope(lambda w: p.cost(w=w), p.w[1])


@solves("Q1.match_curves")
def _(p):
    ends = {title[-1]: costs[-1] / costs[0] for title, costs in curves(p.text).items()}
    return [min(ends, key=lambda k: abs(ends[k] - (1 - alpha * p.c) ** 12)) for alpha in p.alphas]


@solves("Q2.build_data")
def _(p):
    x1, x2, y = p.find("    #, #, #")
    rows = np.array([[x1 + 1, x2 + 1, 0], [x1, x2, y], [x1 - 4, x2 - 4, 9], [x1 + 9, x2 + 9, 2]])
    assert np.linalg.matrix_rank(with_ones(*rows.T[:2])) == 2
    return rows


@solves("Q2.gram_matrix")
def _(p):
    gram = np.array([p.x1, p.x2]) @ np.array([p.x1, p.x2]).T
    return [np.linalg.matrix_rank(gram), round(np.linalg.det(gram)), np.trace(gram)]


@solves("Q2.null_vector")
def _(p):
    return null_direction(np.column_stack([p.x1, p.x2, p.x3]))


@solves("Q3.hessian_formula", "Q3.usual_hessian")
def _(p):
    rows = np.random.default_rng(0).normal(size=(6, 3))
    formula = re.search("J = (.*)", p.text)[1].replace("X w", "X @ w").replace("2m", "2*m")
    formula = re.sub(r"\|\|(.*?)\|\|\^2", r"sum((\1)**2)", formula)
    found = hessian(lambda w: eval(formula, {"X": rows, "y": 1, "m": 6, "w": w}), 3)
    data, penalty = fit(np.column_stack([(rows.T @ rows).flat, np.eye(3).flat]), found.flat)
    return f"{round(6 * data)} * np.dot(X.T, X) / m + {round(penalty)} I"


@solves("Q3.usual_gradient")
def _(p):
    return "(X'Xw - X'y)/m"


@solves("Q3.as_squared_norm")
def _(p):
    return "-X @ v"


@solves("Q3.hessian_of_data")
def _(p):
    return hessian(lambda v: np.mean((v[0] * p.x + v[1] - 3) ** 2) / 2, 2)


@solves("Q3.semidefinite_argument")
def _(p):
    endings = (r"\|\|X v.*", "it is a sum.*", "X v = 0", "the columns.*")
    return [p.letter(ending) for ending in endings]


@solves("Q3.singular_entry")
def _(p):
    known = p.find(r"x2 = \[#, #, t")
    grams = ((rows := np.array([p.x1, [*known, t]])) @ rows.T for t in (-1, 0, 1))
    a, b, _ = np.polyfit((-1, 0, 1), [np.linalg.det(gram) for gram in grams], 2)
    return -b / (2 * a)


@solves("Q4.new_weight", "Q4.weight_in_centimetres")
def _(p):
    rows, units = with_ones([1, 2, 4, 7], [3, 1, 5, 2]), np.array([p.find("by #"), 1, 1])
    new = fit(rows * units, rows @ [p.w1, p.w2, p.b])
    return [*new[:2], new @ (units * [p.x1, p.x2, 1])]


@solves("Q4.new_contour", "Q4.contour_in_centimetres")
def _(p):
    def extents(rows):
        return np.sqrt(np.diag(np.linalg.inv(rows.T @ rows)))

    rows = features(1, 2, rho=0.3)
    return extents(rows * [p.find("by #"), 1]) / extents(rows) * [p.along_w1, p.along_w2]


@solves("Q4.new_conditioning", "Q4.descent_in_centimetres")
def _(p):
    rows = features(p.sigma1 * p.find("by #"), p.sigma2)
    return [np.linalg.cond(rows.T @ rows), 2 / np.linalg.norm(rows.T @ rows / 4, 2)]


@solves("Q5.flip_the_class")
def _(p):
    wanted = p.find("becomes class #")
    for end in p.find("from # to #"):
        batch = np.array([p.x, end, end])
        if ((p.x - batch.mean()) / batch.std() >= 0) == wanted:
            return [end, end]
    raise AssertionError("no batch flips it")


@solves("Q5.leaking_lines")
def _(p):
    return [number for number, line in enumerate(p.lines, 1) if re.match("(mu|sd) =.*test", line)]


@solves("Q5.value_as_seen")
def _(p):
    return (p.find("test value #") - p.mu_test) / p.sigma_test * p.sigma_train + p.mu_train


@solves("Q5.two_errors")
def _(p):
    return [p.letter("A test row's prediction.*"), p.letter("A raw value.*")]


@solves("Q6.limit_of_fit")
def _(p):
    line = ridge(p.x, p.y, HUGE)
    return np.round([line[0], np.polyval(line, p.find("at x = #"))], 4)


@solves("Q6.variance_ratio")
def _(p):
    # w is linear in y, so its variance is the noise's times the sum of its squared coefficients.
    x = np.array([-1, 1]) * math.sqrt(p.S / 2)
    after, before = (sum(ridge(x, y, at)[0] ** 2 for y in np.eye(2)) for at in (p.lambda_, 0))
    return after / before


@solves("Q6.bias_and_variance")
def _(p):
    x = np.array([-1, 1])
    w = np.array([ridge(x, p.w_true * x + noise, HUGE)[0] for noise in (x, -x)])
    return np.round([(w.mean() - p.w_true) ** 2, w.var()], 4)


@solves("Q7.two_losses", "Q7.losses_at_nine_tenths")
def _(p):
    return cross_entropy(p.p, np.array([0, 1]))


@solves("Q7.one_rule")
def _(p):
    return "log(1/r)"


def p_with_loss(loss, y):
    grid = np.linspace(1e-9, 1 - 1e-9, 20001)[:: -1 if y else 1]
    return np.interp(loss, cross_entropy(grid, y), grid)


@solves("Q7.p_from_loss")
def _(p):
    return p_with_loss(p.find("about #"), p.y)


@solves("Q7.multiple_of_loss")
def _(p):
    return p_with_loss(p.find("and # times") * cross_entropy(p.p, p.y), 1)


@solves("Q8.axis_ratio")
def _(p):
    angles = np.linspace(0, np.pi, 181)
    radii = (p.eigenvalues @ np.array([np.cos(angles), np.sin(angles)]) ** 2) ** -0.5
    return radii.max() / radii.min()


@solves("Q8.condition_from_plot")
def _(p):
    found = marks(p.text, with_dots=True)
    radii = np.abs(found["dots"] - found["+"]).max(axis=0).round()
    return np.linalg.cond(np.diag(1 / radii**2))


@solves("Q8.scale_to_circles")
def _(p):
    first, second = features(*np.sqrt(np.diag(p.hessian))).std(axis=0)
    return first / second


@solves("Q8.after_zscoring")
def _(p):
    rows = features(p.sigma1, p.sigma2, p.rho)
    rows /= rows.std(axis=0)
    return np.linalg.cond(rows.T @ rows)
