"""The text of a generated test cell."""

import re

TEST_SOURCE = """\
from grader.release.graded import GradedTest

graded_test = GradedTest("{exercise_id}", globals())
### BEGIN HIDDEN TESTS
graded_test.use_hidden_cases()
### END HIDDEN TESTS
graded_test.run()"""


def tested_exercise(source: str) -> str:
    """The id of the exercise that a test cell grades, or "" for a test of the instructor's own."""
    named = re.search(r'GradedTest\("(.*?)"', source)
    return named[1] if named else ""


def is_generated_test(source: str) -> bool:
    """Whether this is one of our test cells, with nothing added by the instructor."""
    return source == TEST_SOURCE.format(exercise_id=tested_exercise(source))
