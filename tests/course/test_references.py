"""The references against known values, scikit-learn and finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, metrics, preprocessing

from solutions import capstone, convergence, linear, logistic, regularization, scaling, univariate
from tests.course.shared import ROOT

RNG = np.random.RandomState(7)
X = RNG.normal([1, -2, 0.5], [1, 2, 0.5], (40, 3))
OTHER = RNG.normal(0, 3, (6, 3))
W, B = np.array([0.7, -0.3, 1.1]), -0.4
Y = X @ W + B + RNG.normal(size=40)
LABELS = (np.median(Y) < Y).astype(float)


@pytest.fixture(scope="module")
def penguins():
    path = ROOT / "solutions" / "data" / "penguins.csv"
    birds = np.genfromtxt(path, delimiter=",", names=True, dtype=None, encoding="utf-8")
    table = np.column_stack([birds[name] for name in birds.dtype.names[2:6]])
    return table, (birds["sex"] == "male").astype(float)


def slopes(function, point, step=1e-6):
    nudges = step * np.eye(len(point))
    return np.array([(function(point + d) - function(point - d)) / (2 * step) for d in nudges])


@pytest.mark.parametrize(("w", "cost"), [(1, 0), (0.5, 7 / 12), (0, 7 / 3), (-0.5, 21 / 4)])
def test_cost_of_three_points_on_a_line(w, cost):
    x = np.array([1, 2, 3])
    assert univariate.compute_cost(x, x, w, 0) == pytest.approx(cost)
    assert linear.compute_cost(x[:, None], x, np.array([w]), 0) == pytest.approx(cost)


def test_three_scalings_of_a_feature_from_300_to_2000():
    sizes = np.array([300, 2000, 300, 300, 300, 400])[:, None]  # their mean is 600
    ends = sizes[:2]
    assert_allclose(scaling.max_scale(sizes, ends).ravel(), [0.15, 1])
    assert_allclose(scaling.mean_normalize(sizes, ends).ravel(), [-0.18, 0.82], atol=0.005)
    zscores = scaling.zscore_transform(ends, np.array([600]), np.array([450]))
    assert_allclose(zscores.ravel(), [-0.67, 3.11], atol=0.005)


@pytest.mark.parametrize(("label", "loss"), [(0, 2.302585), (1, 0.105361)])
def test_loss_at_a_probability_of_nine_tenths(label, loss):
    cost = logistic.compute_cost(np.zeros((1, 1)), np.array([label]), np.ones(1), np.log(9))
    given = logistic.true_class_probability(np.array([0.9]), np.array([label]))
    assert_allclose([cost, -np.log(given[0])], loss, atol=1e-6)


def test_ridge_spares_the_bias():
    x = np.array([1, 2, 3])
    w, b = regularization.ridge_closed_form(x[:, None], x + 10, 1)
    assert_allclose([*w, b], [2 / 3, 32 / 3])


@pytest.mark.parametrize(
    ("cost", "gradient", "y", "more"),
    [
        (linear.compute_cost, linear.compute_gradient, Y, ()),
        (logistic.compute_cost, logistic.compute_gradient, LABELS, ()),
        (
            regularization.compute_cost_linear_reg,
            regularization.compute_gradient_linear_reg,
            Y,
            [3],
        ),
        (
            regularization.compute_cost_logistic_reg,
            regularization.compute_gradient_logistic_reg,
            LABELS,
            [3],
        ),
    ],
)
def test_gradients_are_the_slopes_of_their_costs(cost, gradient, y, more):
    numeric = slopes(lambda theta: cost(X, y, theta[:-1], theta[-1], *more), np.r_[W, B])
    assert_allclose(np.hstack(gradient(X, y, W, B, *more)), numeric, atol=1e-7)


def test_univariate_and_minibatch_gradients_are_slopes_too():
    numeric = slopes(lambda theta: univariate.compute_cost(X[:, 0], Y, *theta), np.array([2, B]))
    assert_allclose(univariate.compute_gradient(X[:, 0], Y, 2, B), numeric, atol=1e-7)
    rows = np.array([5, 0, 17])
    numeric = slopes(lambda t: linear.compute_cost(X[rows], Y[rows], t[:-1], t[-1]), np.r_[W, B])
    assert_allclose(np.hstack(convergence.minibatch_gradient(X, Y, W, B, rows)), numeric, atol=1e-7)


def test_hessian_is_the_slope_of_the_gradient():
    numeric = slopes(lambda t: np.hstack(linear.compute_gradient(X, Y, t[:-1], t[-1])), np.r_[W, B])
    assert_allclose(convergence.hessian(X), numeric, atol=1e-7)
    assert convergence.condition_number(X) == pytest.approx(np.linalg.cond(numeric))


def test_descent_converges_just_below_the_largest_rate_and_diverges_just_above():
    limit = convergence.max_learning_rate(X)
    below, above = (linear.gradient_descent(X, Y, W, B, k * limit, 500)[2] for k in (0.99, 1.01))
    assert np.all(np.diff(below) < 1e-12)
    assert above[-1] > 100 * above[0]
    assert convergence.pick_learning_rate(np.array([1.01, 0.99]), np.array([above, below])) == 0.99
    assert convergence.first_converged(np.array(below), 1e-4) > 0
    assert convergence.first_converged(np.array(above[-50:]), 1e-4) == -1


def test_a_shifted_copy_breaks_uniqueness_and_correlation_does_not():
    shifted = np.c_[X, X[:, 0] + 5]
    assert not convergence.has_unique_minimum(shifted)
    assert convergence.condition_number(shifted) == np.inf
    assert convergence.has_unique_minimum(np.c_[X, X[:, 0] + 0.01 * Y])


def test_linear_fits_agree_with_scikit_learn():
    model = linear_model.LinearRegression().fit(X, Y)
    theta = np.r_[model.coef_, model.intercept_]
    assert_allclose(np.hstack(linear.normal_equation(X, Y)), theta)
    assert_allclose(np.hstack(linear.gradient_descent(X, Y, W, B, 0.1, 3000)[:2]), theta)
    assert_allclose(linear.predict(OTHER, theta[:-1], theta[-1]), model.predict(OTHER))
    w, b, _ = univariate.gradient_descent(X[:, 0], Y, 0, 0, 0.3, 500)
    assert_allclose([w, b], np.polyfit(X[:, 0], Y, 1))


def test_ridge_and_its_choice_of_lambda_agree_with_scikit_learn():
    lambdas = np.array([100, 0.01, 1, 10, 1000])
    models = [linear_model.Ridge(alpha=lambda_).fit(X[:6], Y[:6]) for lambda_ in lambdas]
    for lambda_, model in zip(lambdas, models, strict=True):
        fit = regularization.ridge_closed_form(X[:6], Y[:6], lambda_)
        assert_allclose(np.hstack(fit), np.r_[model.coef_, model.intercept_])
    best = lambdas[np.argmax([model.score(X[6:], Y[6:]) for model in models])]
    assert regularization.choose_lambda(X[:6], Y[:6], X[6:], Y[6:], lambdas) == best


@pytest.mark.parametrize("lambda_", [0, 2.5])
def test_logistic_fits_agree_with_scikit_learn(lambda_):
    model = linear_model.LogisticRegression(C=1 / (lambda_ or 1e-12), tol=1e-10).fit(X, LABELS)
    if lambda_:
        w, b, _ = regularization.gradient_descent_reg(X, LABELS, W, B, 0.8, 4000, lambda_)
    else:
        w, b, _ = logistic.gradient_descent(X, LABELS, W, B, 0.8, 4000)
    assert_allclose(np.r_[w, b], np.r_[model.coef_[0], model.intercept_], atol=1e-4)
    p = logistic.predict_proba(X, w, b)
    assert_allclose(p, model.predict_proba(X)[:, 1], atol=1e-4)
    assert_array_equal(logistic.predict(X, w, b), model.predict(X))
    assert logistic.compute_cost(X, LABELS, w, b) == pytest.approx(metrics.log_loss(LABELS, p))


def test_the_boundary_is_where_the_probability_is_a_half():
    points = np.c_[X[:, 0], logistic.decision_boundary(W[:2], B, X[:, 0])]
    assert_allclose(logistic.predict_proba(points, W[:2], B), 0.5)


def test_weight_decay_is_a_step_on_the_regularized_cost():
    plain = logistic.compute_gradient(X, LABELS, W, B)
    decayed = regularization.regularized_update(W, B, *plain, 0.3, 2, len(X))
    stepped = regularization.gradient_descent_reg(X, LABELS, W, B, 0.3, 1, 2)[:2]
    assert_allclose(np.hstack(decayed), np.hstack(stepped))


@pytest.mark.parametrize("constant", [None, 0.0, 0.1, 7.0])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lambda train, X: scaling.zscore_train_test(train, X)[1], preprocessing.StandardScaler),
        (scaling.max_scale, preprocessing.MaxAbsScaler),
        (scaling.min_max_scale, preprocessing.MinMaxScaler),
    ],
)
def test_scalers_agree_with_scikit_learn_even_on_a_constant_column(ours, theirs, constant):
    train = X if constant is None else np.c_[X[:, :2], np.full(len(X), constant)]
    assert_allclose(ours(train, OTHER), theirs().fit(train).transform(OTHER))


def test_mean_normalization_only_shifts_a_constant_column():
    assert_allclose(scaling.mean_normalize(np.full((3, 3), 2), OTHER), OTHER - 2)


def test_new_features_agree_with_scikit_learn():
    powers = preprocessing.PolynomialFeatures(4, include_bias=False).fit_transform(X[:, :1])
    assert_allclose(scaling.polynomial_features(X[:, 0], 4), powers)
    pairs = preprocessing.PolynomialFeatures(interaction_only=True, include_bias=False)
    assert_allclose(scaling.add_product_feature(X, 0, 1), pairs.fit_transform(X)[:, :4])


@pytest.mark.filterwarnings("error")
def test_logistic_references_are_exact_at_a_score_of_1000():
    far, wrong, w = np.array([[1000.0], [-1000.0]]), np.array([0, 1]), np.ones(1)
    assert_array_equal(logistic.predict_proba(far, w, 0), [1, 0])
    assert logistic.compute_cost(far, wrong, w, 0) == 1000
    assert logistic.compute_cost(far, 1 - wrong, w, 0) == 0
    assert regularization.compute_cost_logistic_reg(far, wrong, w, 0, 4) == 1001
    assert regularization.compute_gradient_logistic_reg(far, wrong, w, 0, 4)[0] == [1002]
    assert_array_equal(capstone.predict_sex(far, wrong, far, 5000, 3, 0), wrong)


def test_body_mass_of_the_penguins(penguins):
    features, mass = penguins[0][:, :3], penguins[0][:, 3]
    assert len(mass) == 333
    predicted = capstone.predict_body_mass(features, mass, features, 0.5, 300, 0)
    assert metrics.r2_score(mass, predicted) == pytest.approx(0.764, abs=5e-4)
    scaled = scaling.zscore_train_test(features, features)[0]
    assert convergence.condition_number(features) == pytest.approx(3e7, rel=0.15)
    assert convergence.condition_number(scaled) == pytest.approx(8.5, abs=0.05)


def test_the_capstone_agrees_with_scikit_learn_on_unseen_penguins(penguins):
    table, male = penguins
    train, test = table[::2], table[1::2]
    Z_train, Z_test = map(preprocessing.StandardScaler().fit(train).transform, (train, test))
    ridge = linear_model.Ridge(alpha=5).fit(Z_train[:, :3], train[:, 3])
    mass = capstone.predict_body_mass(train[:, :3], train[:, 3], test[:, :3], 0.5, 500, 5)
    assert_allclose(mass, ridge.predict(Z_test[:, :3]))
    sex = capstone.predict_sex(table[::3], male[::3], table, 1, 2000, 2)
    scaler = preprocessing.StandardScaler().fit(table[::3])
    model = linear_model.LogisticRegression(C=1 / 2, tol=1e-10)
    model.fit(scaler.transform(table[::3]), male[::3])
    assert_array_equal(sex, model.predict(scaler.transform(table)))
    assert 0.87 < np.mean(sex == male) < 0.93
