"""Proving a course sound, and telling its author in plain words what is weak."""

import inspect
import multiprocessing
import os
from collections.abc import Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from grader.authoring.check import Arguments, Function, Mistake
from grader.build.cases import CaseSet, call
from grader.build.course import Course, load_course
from grader.build.packing import case_sets, pack_of
from grader.engine import Attempt, grade
from grader.judge.mistakes import column
from grader.pack import Pack
from grader.run.encoding import encode_argument, to_plain
from grader.run.runner import Runner
from grader.submission import Source, Submission, read_submission
from grader.values import Tolerance, agrees, flatten

Finding = tuple[str, str]  # an exercise id, and what is wrong with it


def findings(course: Course, seeds: int, units: Collection[str]) -> dict[Finding, list[int]]:
    """Each finding, with the seeds on which it shows. The seeds are shared out among the cores."""
    cores = min(os.cpu_count() or 1, seeds)
    shares = [range(first, seeds, cores) for first in range(cores)]
    # A fork would share this process's fork server.
    with ProcessPoolExecutor(cores, multiprocessing.get_context("spawn")) as pool:
        found = [
            pair
            for part in pool.map(partial(_on_seeds, course.root, units), shares)
            for pair in part
        ]
    seen: dict[Finding, list[int]] = {}
    for seed, finding in sorted(found, key=lambda pair: pair[0]):
        seen.setdefault(finding, []).append(seed)
    return seen


def _on_seeds(root: Path, units: Collection[str], seeds: range) -> list[tuple[int, Finding]]:
    with Runner() as runner:
        course = load_course(root)
        course = course._replace(units={name: course.units[name] for name in units})
        return [(seed, finding) for seed in seeds for finding in _on_seed(course, seed, runner)]


def _on_seed(course: Course, seed: int, runner: Runner) -> Iterator[Finding]:
    sets = case_sets(course, seed)
    for cases in sets:
        yield from ((cases.id, weakness) for weakness in _weaknesses(cases))
    pack = pack_of(course, sets, diagnosis=False)
    yield from _reference_findings(course, pack, runner)
    if seed == 0:
        yield from _stub_findings(pack, runner)


def _weaknesses(cases: CaseSet) -> Iterator[str]:
    check = cases.check
    if not cases.example.calls:
        yield "Its docstring has no worked example. Add a `>>>` call with its result."
    for untruth in cases.example.untruths:
        yield f"Its worked example is not true to four decimals: {untruth}."
    again = [to_plain(call(check.reference, arguments)) for arguments in cases.arguments]
    if again != cases.expected:
        yield (
            "The reference is not deterministic: the same call gives different results. "
            "Pass anything random in as an argument."
        )
        return
    if not cases.draws_are_repeatable():
        yield "Its cases differ from build to build. Take all that is random from `draw`."
    yield from _swallowed_parts(cases)
    if all(agrees(other, again[0], cases.tolerances) for other in again):
        yield "A constant answer passes: every case has the same result. Vary the cases more."
    elif len({repr(encode_argument(arguments)) for arguments in cases.arguments}) <= 2:
        yield "A constant answer all but passes: the check draws the same arguments every time."
    if check.model and not cases.same([cases.outputs([], a)[0] for a in cases.arguments], again):
        yield "With no mistake made, its `model` differs from the reference."
    for mistake in check.mistakes:
        raises = next(cases.mistaken(mistake)) == {"raises": "TypeError"}
        if raises and not _fits(mistake.like, cases.arguments[0]):
            yield f"The mistake {_name(mistake)} does not take the reference's parameters."
    for first, second in cases.lookalikes:
        if second is None:
            yield f"No case exposes the known mistake {_name(first)}: code that makes it passes."
        else:
            yield f"No case tells the mistakes {_name(first)} and {_name(second)} apart."


def _swallowed_parts(cases: CaseSet) -> Iterator[str]:
    """Parts so small that the default tolerance cannot tell them from 0."""
    names, chosen = cases.check.returns or ["The result"], cases.check.tolerance
    for part, name in enumerate(names):
        if isinstance(chosen, Tolerance) or name in (chosen or {}):
            continue
        sizes = [
            max((abs(n) for n in flatten(value) if isinstance(n, float)), default=0)
            for value in column(cases.expected, part, len(names))
        ]
        if sum(0 < size < Tolerance().absolute for size in sizes) > len(sizes) / 4:
            yield (
                f"{name} is often so small that 0 passes for it. Give it a tolerance, such as "
                "Tolerance(relative=1e-5, absolute=0)."
            )


def _fits(function: Function | None, arguments: Arguments) -> bool:
    try:
        return not function or bool(inspect.signature(function).bind(*arguments))
    except TypeError:
        return False
    except ValueError:  # a built-in that states no signature
        return True


def _name(mistake: Mistake) -> str:
    return f"{mistake.cause} ({mistake.summary})"


def _reference_findings(course: Course, pack: Pack, runner: Runner) -> Iterator[Finding]:
    attempts = [
        Attempt(read_submission(course.solutions / f"{unit.name}.py"), unit.exercises)
        for unit in pack.units.values()
    ]
    for result in grade(runner, pack, attempts).exercises:
        if not result.passed:
            yield result.id, f"The reference does not pass ({result.status}). {result.message}"
        for advice in result.advice:
            remedy = " Or set loops_are_fine=True." if advice.id == "not_vectorized" else ""
            yield result.id, f"The reference earns the advice {advice.id}. {advice.message}{remedy}"


def _stub_findings(pack: Pack, runner: Runner) -> Iterator[Finding]:
    attempts = [
        Attempt(Submission(Source(f"{unit.name}.py", (unit.stub,)), {}), unit.exercises)
        for unit in pack.units.values()
    ]
    for result in grade(runner, pack, attempts).exercises:
        if result.status != "todo":
            yield result.id, f"Its stub is `{result.status}`, not `todo`. {result.message}"
