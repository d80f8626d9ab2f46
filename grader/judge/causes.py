"""The causes that any exercise can have. A course adds its own as known mistakes."""

from grader.report.model import Cause

NO_RETURN = Cause(
    "no_return",
    "returned nothing",
    "Its caller gets None. Check that every path reaches a `return`, and that what it returns has "
    "been given a value. Printing a result does not return it.",
)
SWAPPED_RETURN = Cause(
    "swapped_return",
    "returned the parts in another order",
    "The parts of the result come back in another order than the task states.",
)
WRONG_SHAPE = Cause(
    "wrong_shape",
    "returned another shape",
    "The result does not have the shape that the task states. Print `np.shape` of each step to "
    "see where an axis is added, lost or never summed over.",
)
WRONG_PART_COUNT = WRONG_SHAPE._replace(
    message="The task names several values to return. List them all after `return`, in its order."
)
BROADCAST = Cause(
    "broadcast",
    "broadcast a column against a row",
    "A column of shape (m, 1) met a vector of shape (m,), and NumPy paired every entry with "
    "every other, giving (m, m). Keep both one-dimensional.",
)
SCALAR_ONLY = Cause(
    "scalar_only",
    "treated an array as one number",
    "This step works on one number but was given a whole array. The `math` functions, `max` and "
    "`if` take one number; their NumPy counterparts work entry by entry.",
)
MUTATES_INPUT = Cause(
    "mutates_input",
    "changed an argument",
    "The function alters an array that belongs to its caller. `a = b` makes no copy, and `-=` or "
    "`a[i] = ...` writes into the original. Build a new array instead.",
)
INTEGER_TRUNCATION = Cause(
    "integer_truncation",
    "lost fractions in an integer array",
    "The same call behaves differently when its numbers are integers instead of floats. A copy "
    "of an integer array, or `zeros_like` of one, is an integer array too and cannot hold "
    "fractions.",
)
ALWAYS_TRUNCATED = INTEGER_TRUNCATION._replace(
    message="The values are right but for their fractions, which are cut off. An array made from "
    "whole numbers, as in `np.array([0, 0])`, cannot hold any, and `int` drops them."
)
USES_GLOBAL = Cause(
    "uses_global",
    "read a top-level variable",
    "The function reads a variable from the top level of the file or notebook, so it only suits "
    "that one data set. Take everything it needs from its arguments.",
)
HARD_CODED = Cause(
    "hard_coded",
    "returned a fixed answer",
    "The result does not follow the arguments. The function is tried on many inputs, so it has "
    "to compute its answer.",
)
FIXED_SIZE = HARD_CODED._replace(
    summary="assumed one size of data",
    message="It is right on data of one size and on no other. Look for a number or an index that "
    "only suits that size, and take sizes from the arguments.",
)
INDEX_PAST_END = Cause(
    "off_by_one",
    "indexed one past the end",
    "An index goes one past the last entry. With k entries the indices are 0 to k - 1, which is "
    "what `range(k)` gives.",
)
