"""What the four descent functions share: their model and mistakes."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from grader.authoring import Mistake, Sum

from . import _averages as averages
from . import _costs as costs
from . import _penalties as penalties
from . import _predictions as predicting
from . import _steps as steps
from ._gradients import MISSING_FEATURE_FACTOR, missed_slopes
from ._loops import EXAMPLES_VISITED, LAST_FEATURE_ONLY
from ._modelling import NONE, Forms, Function, Kind, Made, alone, form, inside, ranked, twin

COST_BEFORE_STEP = Mistake(
    "history_timing",
    "recorded the cost before the update",
    "Each cost in J_history is taken before its step, so the list runs one step behind. It "
    "should describe w and b after the update.",
)
RECORDS_START = Mistake(
    "history_timing",
    "recorded the starting cost too",
    "J_history begins with the cost before any step, so it is one too long. It holds one cost "
    "after each update.",
)
COST_MID_STEP = Mistake(
    "history_timing",
    "recorded the cost halfway through the update",
    "The cost is taken when only one of w and b has its new value. Record it once both have moved.",
)
COST_AT_START = Mistake(
    "history_timing",
    "recorded the starting cost every time",
    "Every entry of J_history is the cost at the starting values. Check which w and b go into it.",
)
LAST_COST_ONLY = Mistake(
    "overwrites_accumulator",
    "kept only the last cost",
    "J_history holds only the final cost. The list is started afresh in the loop, or is added to "
    "only after it.",
)
SKIPS_A_COST = Mistake(
    "off_by_one",
    "left one cost out of the history",
    "J_history is one entry short. Every step records a cost, the first and the last included.",
)
SPARSE_HISTORY = Mistake(
    "incomplete_history",
    "did not record every cost",
    "J_history misses some or all of the steps. Printing now and then is fine, but every "
    "iteration records its cost.",
)
STOPS_EARLY = Mistake(
    "stops_early",
    "stopped once the cost settled",
    "The loop ends when the cost stops changing. This exercise asks for exactly num_iters steps.",
)
STARTS_FROM_ZERO = Mistake(
    "ignores_start",
    "started from zero",
    "Descent starts from 0 in place of a starting value that it was given. Use both w_in and b_in.",
)
RETURNS_START = Mistake(
    "returns_start",
    "returned the starting values",
    "The costs fall as they should, but the w and b returned are the ones passed in.",
)


def _until_settled(extra: int, path: list[steps.Point]) -> list[steps.Point]:
    settled = np.array_equal(path[0][0], path[-1][0]) and path[0][1] == path[-1][1]
    return path[1 : 2 + extra] if settled else path[1:]


# The points whose costs are recorded, from the whole path.
RECORDS: Forms = {
    COST_BEFORE_STEP: lambda path: path[:-1],
    RECORDS_START: lambda path: path,
    COST_MID_STEP: lambda path: [(new[0], old[1]) for old, new in pairwise(path)],
    twin(COST_MID_STEP): lambda path: [(old[0], new[1]) for old, new in pairwise(path)],
    COST_AT_START: lambda path: path[:1] * (len(path) - 1),
    LAST_COST_ONLY: lambda path: path[-1:],
    SKIPS_A_COST: lambda path: path[2:],
    twin(SKIPS_A_COST): lambda path: path[1:-1],
    SPARSE_HISTORY: lambda path: [],
    twin(SPARSE_HISTORY): lambda path: path[1 :: -(-(len(path) - 1) // 10)],
    twin(SPARSE_HISTORY): lambda path: path[1::10],
    twin(SPARSE_HISTORY): lambda path: path[1::100],
    STOPS_EARLY: partial(_until_settled, 0),
    twin(STOPS_EARLY): partial(_until_settled, 1),
}
STARTS: Forms = {
    STARTS_FROM_ZERO: lambda w, b: (0 * w, 0.0),
    twin(STARTS_FROM_ZERO): lambda w, b: (0 * w, b),
    twin(STARTS_FROM_ZERO): lambda w, b: (w, 0.0),
}


def descent(
    kind: Kind,
    made: Made,
    X: np.ndarray,
    y: np.ndarray,
    w_in: np.ndarray,
    b_in: float,
    alpha: float,
    num_iters: int,
    lambda_: float = 0,
    *,
    w_step: Made = NONE,
    b_step: Made = NONE,
    cost: Made = NONE,
    shared_helper: Made = NONE,
    first_slot: int | None = None,
) -> tuple[Any, float, np.ndarray] | Sum:
    """`made` reaches the steps and the bookkeeping, and `shared_helper` the steps and the cost.

    With a `first_slot`, the history starts as num_iters zeros and is filled in from there.
    """

    def history(cost_at: Function) -> np.ndarray:
        values = [cost_at(w, b) for w, b in recorded]
        if first_slot is None:
            return np.array(values)
        return np.r_[np.zeros(first_slot), values, np.zeros(num_iters)][:num_iters]

    X, made, cost = X.reshape(len(X), -1), made | shared_helper, cost | shared_helper
    start = form(made, STARTS, lambda w, b: (w, b))(np.atleast_1d(w_in), b_in)
    problem = steps.Descent(kind, X, y, alpha, lambda_, made | w_step, made | b_step)
    path = problem.path(start[0], start[1], num_iters)
    recorded = form(made, RECORDS, lambda path: path[1:])(path)
    fits = history(partial(costs.data_cost, kind, cost, X, y))
    w, b = path[0 if RETURNS_START in made else -1]
    if not kind.regularized:
        return w[0] if kind.univariate else w, b, fits
    charges = history(partial(penalties.penalty, cost, lambda_=lambda_, m=len(y)))
    return Sum((w, b, fits), (np.zeros(len(w)), 0.0, charges))


def _step_slips(kind: Kind, model: Function, common: list[Mistake]) -> list[Mistake]:
    ordering = [steps.WEIGHT_BY_WEIGHT, steps.WEIGHT_BY_WEIGHT_OLD_B]
    rare = [
        steps.B_BEFORE_W,
        steps.SWAPPED_SLOPES,
        *([] if kind.univariate else ordering),
        *steps.STEP_COUNTS,
        *steps.RATES,
        *steps.GRADIENT_POINTS,
        steps.RESTARTS,
        steps.GRADIENT_NOT_RESET,
        steps.BIAS_NEVER_MOVES,
        *RECORDS,
        *STARTS,
        RETURNS_START,
        steps.WEIGHTS_NEVER_MOVE,
    ]
    return [
        *ranked(model, common, rare),
        *alone(partial(model, first_slot=0), steps.ONE_STEP_TOO_FEW, steps.ONE_STEP_ONLY),
        *alone(partial(model, first_slot=1), steps.ONE_STEP_TOO_FEW),
        *inside("w_step", model, *steps.ONE_SIDED),
        *inside("b_step", model, *steps.ONE_SIDED),
    ]


def _inline_slips(kind: Kind, model: Function) -> list[Mistake]:
    """Bugs of a gradient or cost written out inside the descent, or in a private helper."""
    in_gradient = [MISSING_FEATURE_FACTOR, averages.DOUBLED, averages.HALVED, *EXAMPLES_VISITED]
    in_cost = [predicting.IGNORES_BIAS, *EXAMPLES_VISITED]
    in_both = [predicting.IGNORES_BIAS]
    if not kind.univariate:
        in_gradient += [averages.N_FOR_M]
        in_both += [predicting.BIAS_PER_FEATURE, LAST_FEATURE_ONLY]
    if kind.logistic:
        in_cost += [costs.SWAPPED_LABELS, costs.LOG_BASE, costs.ONE_LOSS_SIGN]
        in_cost += [costs.SQUARED_ERROR_LOSS, costs.UNHALVED_SQUARED_ERROR_LOSS]
        in_gradient += [predicting.FLIPPED_SIGMOID, predicting.LABELS_FOR_PROBABILITIES]
        in_both += [predicting.MISSING_SIGMOID, predicting.FLIPPED_SIGMOID]
    else:
        in_cost += [costs.MISSING_SQUARE, costs.ABSOLUTE_ERROR]
    if kind.regularized:
        scales = [penalties.PENALTY_WITHOUT_M, penalties.PENALTY_DOUBLED, penalties.PENALTY_HALVED]
        forms = [penalties.SPARES_FIRST_WEIGHT, penalties.L1_PENALTY, penalties.IGNORES_LAMBDA]
        in_gradient += [*scales, *forms, penalties.PENALTY_DIVIDED_TWICE, averages.DIVIDED_TWICE]
        in_gradient += [averages.FLIPPED_ERROR, penalties.PENALTY_SUBTRACTED]
        in_gradient += [steps.DECAY_WITHOUT_ALPHA]
        in_cost += [*forms, penalties.REGULARIZED_BIAS, penalties.UNSQUARED_PENALTY]
        in_both += [*forms, penalties.REGULARIZED_BIAS, penalties.MISSING_PENALTY]
    slips = [
        *alone(model, *in_gradient),
        *inside("cost", model, *in_cost),
        *inside("shared_helper", model, *in_both),
    ]
    if not kind.univariate:
        slips += missed_slopes(model)
    if kind.logistic:
        # Linear regression's cost, called or copied in place of the logistic one.
        linear_cost = NONE | {costs.SQUARED_ERROR_LOSS, predicting.MISSING_SIGMOID}
        slips += alone(partial(model, cost=linear_cost), twin(costs.SQUARED_ERROR_LOSS))
        slips += alone(partial(model, cost=linear_cost), predicting.MISSING_SIGMOID)
    return slips


def descent_check(kind: Kind) -> dict[str, Any]:
    """The arguments of `exercise` that follow from being this kind of descent."""
    model = partial(descent, kind)
    common = [
        steps.UPHILL,
        steps.W_BEFORE_B,
        steps.STALE_GRADIENT,
        COST_BEFORE_STEP,
        steps.ONE_STEP_TOO_FEW,
        steps.ONE_STEP_TOO_MANY,
        averages.MISSING_MEAN,
        predicting.IGNORES_BIAS,
        *([predicting.MISSING_SIGMOID] if kind.logistic else []),
        *([penalties.MISSING_PENALTY, penalties.REGULARIZED_BIAS] if kind.regularized else []),
    ]
    return {
        "returns": ("w", "b", "J_history"),
        "model": model,
        "mistakes": [*_step_slips(kind, model, common), *_inline_slips(kind, model)],
        "terms": costs.cost_terms(kind, parts=("J_history",)),
        "tolerance": {"J_history": costs.CROSS_ENTROPY_TOLERANCE} if kind.logistic else None,
    }
