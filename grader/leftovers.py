"""Setting aside a blank stub that a student left below their own attempt at the same function."""

import re
from collections.abc import Iterable

from grader.pack import Exercise
from grader.submission import Submission

# As `grade init` and nbgrader write it, with nothing indented after it.
BLANK_BODY = r"    # YOUR CODE HERE.*\n    raise NotImplementedError(\(\))?(?=\s*\Z|\s*\n[^\s#])"


def without_leftover_stubs(work: Submission, exercises: Iterable[Exercise]) -> Submission:
    """Every line keeps its number."""
    cells = list(work.source.cells)
    for exercise in exercises:
        definition = re.compile(rf"(?m)^def +{exercise.name}\b")
        places = [
            (at, m.start()) for at, cell in enumerate(cells) for m in definition.finditer(cell)
        ]
        head = re.escape(exercise.stub.partition("    # YOUR CODE HERE")[0])
        for at, start in reversed(places[1:]):
            if not (stub := re.match(head + BLANK_BODY, cells[at][start:])):
                break
            gap = "\n" * stub[0].count("\n")
            cells[at] = cells[at][:start] + gap + cells[at][start + stub.end() :]
    return work._replace(source=work.source._replace(cells=tuple(cells)))
