"""The worked example in a reference's docstring: it becomes the first case, and must be true."""

import copy
import doctest
import inspect
import math
from typing import Any, NamedTuple

import numpy as np

from grader.authoring.check import Arguments, Function
from grader.run.encoding import to_plain
from grader.values import Plain, Tolerance, close, flatten

FOUR_DECIMALS = Tolerance(relative=0, absolute=5.1e-5)


class WorkedExample(NamedTuple):
    calls: list[Arguments]
    untruths: list[str]


def run_worked_example(reference: Function) -> WorkedExample:
    """Run the `>>>` lines. Results compare as numbers, since NumPy's printing varies."""
    calls, untruths = [], []

    def spy(*arguments: Any, **named: Any) -> Any:
        bound = inspect.signature(reference).bind(*arguments, **named)
        if bound.kwargs:  # a case's arguments go by position
            bound.apply_defaults()
        calls.append(copy.deepcopy(bound.args))
        return reference(*arguments, **named)

    namespace = {**inspect.unwrap(reference).__globals__, reference.__name__: spy}
    for line in doctest.DocTestParser().get_examples(inspect.getdoc(reference) or ""):
        if not line.want:
            exec(line.source, namespace)
            continue
        actual = to_plain(eval(line.source, namespace))
        stated = to_plain(eval(line.want, {"np": np, "array": np.array, "inf": np.inf}))
        if not _is_rounding(stated, actual):
            untruths.append(f"{line.source.strip()} gives {actual}, not {line.want.strip()}")
    return WorkedExample(calls, untruths)


def _is_rounding(stated: Plain, actual: Plain) -> bool:
    """To four decimals. A smaller number may be written as 0, or else with its own digits."""
    return close(actual, stated, FOUR_DECIMALS) and all(
        math.isclose(written, true, rel_tol=0.5)
        for written, true in zip(flatten(stated), flatten(actual), strict=True)
        if written and isinstance(written, float)
    )
