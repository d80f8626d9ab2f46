"""What the course's figures show, for right work and for wrong."""

import ast
import functools
import warnings

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from grader.errors import InputError
from grader.live import shared_runner
from grader.pack import Pack
from grader.plotting.catalog import all_figures, figures_named
from grader.plotting.drawing import draw
from grader.plotting.learner import Learner
from grader.plotting.output import image
from grader.run import limits
from grader.submission import Source, Submission
from tests.support import ROOT, pack, reference

NAMES = [entry.name for entry in all_figures(pack())]


def drawn(name, change="", source=None, course=None, **settings):
    """The figure, from the reference with `change` appended to it."""
    course = course or pack()
    (entry,) = figures_named(name, course)
    text = f"{source or reference(entry.unit)}\n{change}"
    work = Submission(Source(f"{entry.unit}.py", (text,)), {})
    learner = Learner(shared_runner(), course, entry.unit, lambda _: work)
    return draw(course, entry, learner, Figure(), settings)


right = functools.cache(drawn)


def words(drawing):
    return " ".join(" ".join(text.get_text() for text in drawing.figure.findobj(Text)).split())


def said(drawing):
    return " ".join(drawing.remarks().split())


def lines(drawing):
    return [line.get_xydata() for axes in drawing.figure.axes for line in axes.lines]


def with_figure(code):
    members = {name: pack().read(name) for name in pack().names()}
    return Pack.from_members({**members, "figures/linear.py": code.encode()})


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("fit", "w = 2.11, b = 1.24, J = 0.118"),
        ("descent", "the cost falls"),
        ("learning_curves", "α = 1.6: diverges"),
        ("contours", "After: means 0 and 0, σ 1 and 1"),
        ("sigmoid", "y = 0: 2.3 at p = 0.9 y = 1: 0.105 at p = 0.9"),
        ("boundary", "55 of 60 right"),
        ("overfitting", "Too large a λ underfits"),
        ("penguins", "74 of 84 right"),
    ],
)
def test_right_work_gives_a_labelled_figure_and_no_remark(name, shown):
    drawing = right(name)
    assert shown in words(drawing)
    assert not drawing.remarks()
    panels = [axes for axes in drawing.figure.axes if axes.get_label() != "<colorbar>"]
    assert all(axes.get_xlabel() and axes.get_ylabel() and axes.get_title() for axes in panels)


@pytest.mark.parametrize("name", NAMES)
def test_loops_give_the_same_figure(name):
    (entry,) = figures_named(name, pack())
    loops = (ROOT / "tests" / "course" / "loop_style" / f"{entry.unit}.py").read_text()
    drawing = drawn(name, source=loops)
    assert not drawing.remarks()
    for ours, theirs in zip(lines(right(name)), lines(drawing), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-3, atol=1e-3)


def test_the_validation_cost_is_lowest_between_overfitting_and_underfitting():
    training, validation = right("overfitting").figure.axes[-1].lines[:2]
    assert np.all(np.diff(training.get_ydata()) > 0)
    assert min(validation.get_ydata()[[0, -1]]) > 3 * min(validation.get_ydata())


@pytest.mark.parametrize("name", NAMES)
def test_a_blank_unit_names_what_to_write(name):
    (entry,) = figures_named(name, pack())
    drawing = drawn(name, source=pack().units[entry.unit].stub)
    assert drawing.figure is None
    assert "is not written yet" in said(drawing)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("spoiled", ["v * np.nan", "v * 0", "-1e90 * v"])
def test_any_numbers_at_all_can_be_drawn(name, spoiled):
    (entry,) = figures_named(name, pack())
    spoil = f"""
def spoil(v):
    return tuple(map(spoil, v)) if isinstance(v, tuple) else (lambda v: {spoiled})(np.array(v))
"""
    source = reference(entry.unit)
    for exercise in pack().units[entry.unit].exercises:
        source = source.replace(f"{exercise.name}(", f"{exercise.name}_(")
        spoil += f"def {exercise.name}(*a):\n    return spoil({exercise.name}_(*a))\n"
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", DeprecationWarning)  # between libraries, at old versions
        drawing = drawn(name, spoil, source)
        assert image(drawing.figure).startswith(b"\x89PNG")
    assert "does not pass yet" in words(drawing)


@pytest.mark.parametrize("alpha", [0.55, 1e6])
def test_a_descent_that_diverges_keeps_its_contours_and_says_so(alpha):
    drawing = drawn("descent", alpha=alpha)
    assert drawing.figure.axes[0].get_xlim() == right("descent").figure.axes[0].get_xlim()
    assert "leaves the view" in words(drawing)
    assert ("the cost diverges" if alpha < 1 else "the cost overflows") in words(drawing)


def test_python_floats_that_overflow_are_a_divergence_too():
    cost = """
def compute_cost(x, y, w, b):
    return sum(float(w * u + b - v) ** 2 for u, v in zip(x, y)) / (2 * len(x))
"""
    drawing = drawn("descent", cost, alpha=1e6)
    assert not drawing.remarks()
    assert "the cost overflows" in words(drawing)


def test_wrong_work_is_drawn_with_its_cause():
    drawing = drawn("sigmoid", "def sigmoid(z):\n    return 1 / (1 + np.exp(z))")
    assert np.all(np.diff(lines(drawing)[0][:, 1]) < 0)
    assert "sigmoid does not pass yet: you " in words(drawing)
    assert "sigmoid does not pass yet: you " in said(drawing)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("raise NotImplementedError", "compute_cost is not written yet"),
        ("return 1 / 0", "It divides by zero"),
        ("return X", "should be one number, not an array of shape (1, 1)"),
        ("print(1)", "should be one number, not None"),
        ("return 'low'", "should be one number, not 'low'"),
        ("while True: pass", "endless loop"),
        ("import os; os._exit(0)", "ended the Python process"),
        ("return (", "Python cannot read this line"),
    ],
)
def test_a_broken_function_costs_only_its_panel(body, expected, monkeypatch):
    monkeypatch.setattr(limits, "CPU_SECONDS", 0.3)
    drawing = drawn("sigmoid", f"def compute_cost(X, y, w, b):\n    {body}\n")
    assert expected in said(drawing)
    assert "your sigmoid" in words(drawing)
    assert "Not drawn: compute_cost" in words(drawing)


def test_too_few_returned_values_are_named():
    drawing = drawn("learning_curves", "def gradient_descent(X, y, w, b, a, n):\n    return w, b")
    assert "It should return 3 values, (w, b, J_history)" in said(drawing)


def test_a_loop_that_only_the_figure_meets_is_stopped(monkeypatch):
    monkeypatch.setattr("grader.plotting.learner.SECONDS_A_BATCH", 0.3)
    change = "def sigmoid(z):\n    while np.size(z) > 150: pass\n    return 1 / (1 + np.exp(-z))"
    assert "sigmoid runs out of time" in said(drawn("sigmoid", change))


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def mine(sketch):\n    1 / 0", r"ZeroDivisionError.*linear\.py, line 2"),
        ("def mine(sketch):\n    sketch.call('nope', shape=())", "nope, which is not an exercise"),
        ("def mine(:", "does not compile"),
    ],
)
def test_an_authors_slip_is_not_blamed_on_the_learner(code, expected):
    with pytest.raises(InputError, match=expected):
        drawn("mine", course=with_figure(code))


def test_the_packed_figure_code_holds_no_line_of_a_reference():
    def calculations(text):
        nodes = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.BinOp))
        return {source for source in map(ast.unparse, nodes) if len(source) > 8}

    solutions = set().union(*(calculations(reference(unit)) for unit in pack().units))
    figures = [pack().read(name) for name in pack().names() if name.startswith("figures/")]
    assert figures and "X @ w + b" in solutions
    assert not solutions & set().union(*map(calculations, figures))
