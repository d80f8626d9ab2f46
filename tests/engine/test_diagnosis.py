"""The causes that the engine finds by itself, and who is blamed."""

import json

import pytest

from tests.support import (
    COST,
    GRADIENT,
    NUMPY,
    PREDICT,
    cause_ids,
    grade_file,
    pack,
    reference,
    results,
    text_of,
)

ERROR = "e = X @ w + b - y"
BUGS = [
    ("predict", "print(X @ w + b)", {"no_return"}),
    ("predict", "return (X @ w + b).reshape(-1, 1)", {"wrong_shape"}),
    ("predict", "return (X @ w).reshape(-1, 1)", {"wrong_shape", "ignores_bias"}),
    ("predict", "return (X @ w)[:, None] + np.full(len(X), b)", {"broadcast"}),
    ("predict", "f = X @ w + b; X *= 0; return f", {"mutates_input"}),
    ("predict", "f = X[:, 0].copy(); f[:] = X @ w + b; return f", {"integer_truncation"}),
    ("predict", "return [X[i] @ w + b for i in range(len(X) + 1)]", {"off_by_one"}),
    ("predict", "return math.fabs(X @ w) + b", {"scalar_only"}),
    ("predict", "return np.array([1.0, 4.0, 4.0])", {"hard_coded"}),
    ("predict", "return (X @ w + b).astype(int)", {"integer_truncation"}),
    ("predict", "return np.round(X @ w + b + 0.1)", set()),
    ("predict", "return X[:, 0] * w[0] + X[:, 1] * w[1] + b", {"hard_coded"}),
    ("compute_gradient", f"{ERROR}; return 0 * w, e.mean()", set()),
    ("compute_cost", f"{ERROR}; return e @ e / 6", {"hard_coded"}),
    ("predict", "return DATA @ w + b", {"uses_global"}),
    ("predict", "return loaded @ w + b", {"uses_global"}),
    ("compute_cost", f"{ERROR}; return e @ e / 2 / ROWS", {"uses_global"}),
    ("compute_cost", f"{ERROR}; return HALF * e @ e", {"missing_mean"}),
    ("compute_cost", f"{ERROR}; return e @ e", {"missing_mean", "missing_half"}),
    ("compute_cost", f"{ERROR}; return e @ e / 7.3 / len(y)", {"wrong_factor"}),
    ("compute_cost", f"{ERROR}; return HALF * np.mean(e**4)", set()),
    ("compute_gradient", f"{ERROR}; return e.mean(), X.T @ e / len(y)", {"swapped_return"}),
    ("compute_gradient", f"{ERROR}; return e.sum(), X.T @ e", {"swapped_return", "missing_mean"}),
    ("compute_gradient", f"{ERROR}; return X.T @ e / len(y)", {"wrong_shape"}),
]


@pytest.mark.parametrize(("name", "body", "expected"), BUGS)
def test_cause(tmp_path, name, body, expected):
    parameters = "X, w, b" if name == "predict" else "X, y, w, b"
    top = "import math\nHALF = 0.5\nROWS = 3\nDATA = np.ones((3, 2))\nloaded = np.load('no.npy')\n"
    result = results(tmp_path, f"{NUMPY}{top}def {name}({parameters}): {body}", only=name)[name]
    assert not result.passed
    assert cause_ids(result) == expected, text_of(result)


def test_message_says_which_part_is_off_and_by_how_much(tmp_path):
    result = results(tmp_path, GRADIENT.replace(" / len(y)", ""))["compute_gradient"]
    assert "dj_db is right; dj_dw is 3 times too large" in result.message
    assert [detail.label for detail in result.details] == ["call", "expected", "got"]


def test_an_exception_is_shown_at_the_learners_line(tmp_path):
    result = results(tmp_path, f"{NUMPY}def predict(X, w, b):\n    return np.dot(w, X) + b")
    assert "linear.py, line 3\nreturn np.dot(w, X) + b" in text_of(result["predict"])
    assert "do not align" in result["predict"].message


def test_root_is_blamed_and_the_callers_own_bug_waits(tmp_path):
    buggy_cost = COST.replace("2 * len(y)", "len(y)")
    graded = results(tmp_path, NUMPY + PREDICT.replace(" + b", "") + buggy_cost)
    assert (graded["compute_cost"].status, graded["compute_cost"].causes) == ("blocked", ())
    alone = grade_file(tmp_path / "linear.py", only="compute_cost")
    assert alone.first_to_fix.id == "linear.predict"
    assert alone.max_score == graded["compute_cost"].max_score
    graded = results(tmp_path, NUMPY + PREDICT + buggy_cost)
    assert cause_ids(graded["compute_cost"]) == {"missing_half"}


def test_root_in_another_unit_is_blamed(tmp_path):
    (tmp_path / "logistic.py").write_text("def sigmoid(z): return z")
    source = "from logistic import sigmoid\ndef compute_cost_logistic_reg(*a): return sigmoid(0)"
    graded = results(tmp_path, source, "regularization.py")
    assert graded["compute_cost_logistic_reg"].blocked_by == ("logistic.sigmoid",)


@pytest.mark.parametrize("body", ["pass", "'''Doc.'''", "...", "raise NotImplementedError()"])
def test_a_blank_function_is_todo_and_blocks_its_caller(tmp_path, body):
    graded = results(tmp_path, f"{NUMPY}def predict(X, w, b): {body}\n{COST}")
    assert [graded[name].status for name in ("predict", "compute_cost", "normal_equation")] == [
        "todo",
        "blocked",
        "todo",
    ]


def test_advice_costs_points_only_when_strict(tmp_path):
    source = "def predict(X, w, b): return [row @ w + b for row in X]"
    lenient, strict = (results(tmp_path, source, strict=s)["predict"] for s in (False, True))
    assert (lenient.passed, [advice.id for advice in lenient.advice]) == (True, ["not_vectorized"])
    assert (strict.passed, strict.score) == (False, 0)


def test_a_loop_over_iterations_earns_no_advice(tmp_path):
    assert results(tmp_path, reference("linear"), strict=True)["gradient_descent"].passed


@pytest.mark.parametrize(
    "body",
    [
        "print('LEAK', X); return 0 * b",
        "raise ValueError(f'LEAK {X}')",
        "raise type('LEAK', (Exception,), {})()",
        "return type('LEAK', (), {})()",
        "return 'LEAK'",
        "__import__('LEAK')",
        "raise SyntaxError('LEAK', ('linear.py', 1, 1, 'LEAK'))",
    ],
)
def test_secret_results_hold_nothing_that_the_code_produced(tmp_path, body):
    path = tmp_path / "linear.py"
    path.write_text("def predict(X, w, b):\n    " + body.replace("LEAK", "LE\\x41K"))
    assert "LEAK" in json.dumps(grade_file(path).to_json())
    secret = json.dumps(grade_file(path, secret=True).to_json())
    assert "LEAK" not in secret
    assert "X = " not in secret


def test_the_place_of_a_fault_cannot_spell_out_a_secret_input(tmp_path):
    example, *secret = pack().trials(pack().exercises["linear.predict"]).cases
    told = next(case.arguments[2] for case in secret if case.arguments[2] != example.arguments[2])
    source = f"def predict(X, w, b):\n    if b == {told}: import b_is_known\n    return X @ w + b"
    (path := tmp_path / "linear.py").write_text(source)
    assert "b_is_known" in json.dumps(grade_file(path).to_json())
    report = grade_file(path, secret=True)
    assert report.exercises[0].status == "error"
    assert "b_is_known" not in json.dumps(report.to_json())


@pytest.mark.parametrize(
    ("body", "missing"), [("return X[9]", ()), ("return (", ()), ("import mine", ("mine",))]
)
def test_a_fault_on_the_worked_example_keeps_its_line_in_secret(tmp_path, body, missing):
    (path := tmp_path / "linear.py").write_text(f"def predict(X, w, b):\n    {body}\n")
    report = grade_file(path, secret=True)
    assert f"line 2\n{body}" in text_of(report.exercises[0])
    assert report.missing == missing


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise NotImplementedError\n    return X @ w + b", "Delete that line"),
        ("f = X @ w + b\n    # to do\n    raise NotImplementedError", "Delete that line"),
        ('"""Doc."""\n    # to do\n    raise NotImplementedError\n\nx = 1', "Not written yet"),
        ("f = []\n    f[0] = 1", "grows by `append`"),
        ("return np.ln(X)", "`np.log`"),
        ("return X @ w * lambda / 2", "`lambda_`"),
    ],
)
def test_a_beginners_slip_is_explained(tmp_path, body, words):
    source = f"{NUMPY}def predict(X, w, b):\n    {body}\n"
    assert words in results(tmp_path, source)["predict"].message
