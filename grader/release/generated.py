"""The text of a generated test cell."""

import re

TEST_SOURCE = """\
from grader.release.graded import GradedTest

graded_test = GradedTest("{exercise_id}", globals())
### BEGIN HIDDEN TESTS
graded_test.use_hidden_cases()
### END HIDDEN TESTS
graded_test.run()"""


def is_generated_test(source: str) -> bool:
    """Whether this is one of our test cells, with nothing added by the instructor."""
    named = re.search(r'GradedTest\("(.*?)"', source)
    return named is not None and source == TEST_SOURCE.format(exercise_id=named[1])
