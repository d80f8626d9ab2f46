"""Exceptions and stopped workers, in a learner's terms. No text here comes from the worker."""

import builtins
import re
import signal
from collections.abc import Sequence

from grader.judge import causes
from grader.report.model import Cause
from grader.run import limits
from grader.run.protocol import Fault
from grader.run.session import Stopped

MEMORY_LIMIT = f"{limits.MEMORY_BYTES >> 30} GiB"
SCALAR_ONLY = re.compile(
    r"arrays? can be converted to Python scalars|truth value of an array with more than one"
)
# The first pattern found in "Type: text" gives the explanation.
EXPLANATIONS = {
    "^Refused: wait": "It calls input(), but nobody types while it is graded. Use its arguments.",
    "^Refused: start": "It tries to start a child process, which graded code may not do.",
    "^Refused: use": "It tries to use the network, which graded code may not do.",
    "^SystemExit": "It calls sys.exit() or exit(), which ends the program instead of returning.",
    "^RecursionError": "Its recursion never ends: a function keeps calling itself.",
    "^MemoryError": f"It asks for more memory than the limit of {MEMORY_LIMIT}.",
    "^(PermissionError|FileNotFoundError)": "Graded code cannot open your files or reach outside "
    "its scratch folder. Everything it needs is in its arguments.",
    "^ModuleNotFoundError": "It imports a module that is neither installed nor beside this file.",
    "could not be broadcast|non-broadcastable|could not broadcast": "Two arrays were combined "
    "entry by entry, but their shapes do not align. `*`, `+` and `-` match the last axes; `@` is "
    "the matrix product.",
    "not aligned|mismatch in its core dimension": "The shapes in a matrix product do not align: "
    "(a, b) @ (b, c) needs the same b on both sides. Check the order, and whether one needs `.T`.",
    "must have same number of dimensions|dimensions except for the concat": "The arrays being "
    "joined have shapes that do not align. A column to append has shape (m, 1), not (m,).",
    "^IndexError: list assignment": "It assigns to a place that the list does not have. A list "
    "that starts empty grows by `append`.",
    "no attribute 'ln'|name 'ln' is not": "The natural logarithm is `np.log`.",
    "'NoneType' object has no attribute 'append'": "`append` changes its list and returns None, "
    "so do not assign its result.",
    "^IndexError.*(out of bounds|out of range)": "An index is past the end. Indices run from 0 to "
    "the size minus 1; check that each loop runs over the right size, rows or columns.",
    "^IndexError.*(too many indices|invalid index to scalar)|not subscriptable": "It indexes "
    "something with more axes than that has. Check each argument's shape in the task.",
    "setting an array element with a sequence": "A whole array is stored where one number belongs.",
    SCALAR_ONLY.pattern: "A whole array was given where one number is needed, as in `math.exp` "
    "or an `if`. NumPy's functions work entry by entry.",
    "Cannot cast ufunc": "An update in place tries to store fractions in an integer array.",
    "bitwise_xor|for \\^": "In Python `^` is not a power; `**` is.",
    "^TypeError.*positional argument": "A function is called with more or fewer arguments than "
    "its `def` line takes. Keep the parameters that the stub lists.",
    "NoneType": "A value is None, as from `append` or from a function that has no `return`.",
    "values to unpack|cannot unpack": "The number of names left of `=` differs from the number "
    "of values on its right.",
    "^UnboundLocalError": "A variable is read before this function has given it a value.",
    "^NameError": "That name is not defined. Check its spelling, and that it is imported.",
    "^ZeroDivisionError": "It divides by zero.",
    "math domain error|expected a positive input": "A log or a root got a number out of range.",
    "Singular matrix": "It inverts a matrix that has no inverse.",
}
TOP_LEVEL_NAME = (
    "It uses a name that exists only at top level, where the line that sets it failed or does "
    "not run while grading."
)
OTHER_KNOWN_TYPES = ("LinAlgError", "AxisError", "UFuncTypeError")


def explain(fault: Fault, code: str = "") -> str:
    """`code` is the line at fault."""
    if fault.is_syntax and re.search(r"\blambda\b[^:]*$", code):
        return "`lambda` is one of Python's own words, which is why the parameter is `lambda_`."
    if fault.is_syntax:
        return "Python cannot read this line, so the function does not exist yet."
    if fault.top_level_name:
        return TOP_LEVEL_NAME
    said = f"{fault.type}: {fault.text}"
    return next((text for pattern, text in EXPLANATIONS.items() if re.search(pattern, said)), "")


def known_type(fault: Fault) -> str:
    """The exception's name if it is a standard one: a made-up name could carry anything."""
    kind = getattr(builtins, fault.type, None)
    is_standard = isinstance(kind, type) and issubclass(kind, BaseException)
    return fault.type if is_standard or fault.type in OTHER_KNOWN_TYPES else "an exception"


def causes_of(faults: Sequence[Fault], every_case: bool, code: str) -> list[Cause]:
    """The cause that all of these exceptions share, if they show one."""
    if all(fault.top_level_name for fault in faults):
        return [causes.USES_GLOBAL]
    # float(array) raises the same error, but there the array is the mistake.
    if all(SCALAR_ONLY.search(fault.text) for fault in faults) and not re.search(
        r"\b(float|int)\(", code
    ):
        return [causes.SCALAR_ONLY]
    # Mixing up rows and columns also runs past the end, but not on every shape.
    if every_case and all(
        re.match(r"index (\d+) is out of bounds for axis \d with size \1$", fault.text)
        for fault in faults
    ):
        return [causes.INDEX_PAST_END]
    return []


def explain_stop(stopped: Stopped) -> str:
    if stopped.reason == "died" and stopped.status >= 0:
        return "It ended the Python process instead of returning, as os._exit() does."
    if stopped.reason == "died" and stopped.status == -9:  # SIGKILL, which Windows lacks
        return "It ended with no result: it closed files not its own, or memory ran out."
    if stopped.reason == "died":
        name = {-int(number): number.name for number in signal.Signals}.get(stopped.status)
        kind = "a segmentation fault (SIGSEGV)" if name == "SIGSEGV" else f"signal {name}"
        return f"It crashed Python with {kind}."
    return {
        "cpu": "It ran out of time, which usually means an endless loop. Check that each "
        "`while` condition can become false.",
        "sleep": "It ran out of time while sleeping or waiting for something.",
        "memory": f"It used more memory than the limit of {MEMORY_LIMIT}.",
        "threads": f"It started more than {limits.THREADS} threads.",
        "disk": f"It wrote more than {limits.SCRATCH_BYTES >> 20} MB or "
        f"{limits.SCRATCH_ENTRIES} files to disk.",
        "garbled": "It disturbed the grader's connection to it, so no result came back.",
    }[stopped.reason]
