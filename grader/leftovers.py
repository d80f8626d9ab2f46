"""Setting aside a blank stub that a student left below their own attempt, or its import."""

import re
from collections.abc import Iterable

from grader.pack import Exercise
from grader.submission import Submission, with_runs_as_imports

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
        for at, start in reversed(
            places if _is_imported(exercise, definition, work) else places[1:]
        ):
            if not (stub := re.match(head + BLANK_BODY, cells[at][start:])):
                break
            gap = "\n" * stub[0].count("\n")
            cells[at] = cells[at][:start] + gap + cells[at][start + stub.end() :]
    return work._replace(source=work.source._replace(cells=tuple(cells)))


def _is_imported(exercise: Exercise, definition: re.Pattern, work: Submission) -> bool:
    """Whether the function comes in by name or by `*` from another of the student's files."""
    homes = [
        module
        for module, source in work.siblings.items()
        if source != work.source and any(map(definition.search, source.cells))
    ]
    text = with_runs_as_imports("\n".join(work.source.cells)) if homes else ""
    return any(
        re.search(rf"(?m)^from +{re.escape(home)} +import (\*|.*\b{exercise.name}\b(?! as))", text)
        for home in homes
    )
