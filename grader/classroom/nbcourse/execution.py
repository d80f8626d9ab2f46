"""Running a notebook for the test cells that an instructor wrote, and scoring those."""

import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from grader.classroom.examiner import Examiner, process_runner
from grader.classroom.ledger import digest
from grader.classroom.nbcourse.gradebook import Tracked
from grader.classroom.nbcourse.kernel import CellTimeoutError, Output, run_cell
from grader.classroom.nbcourse.restoring import Cell
from grader.classroom.nbcourse.settings import Settings
from grader.judge.faults import known_type
from grader.run.protocol import Fault, LiveSubmission, Request
from grader.run.session import Session, Stopped

MAX_STOPS = 3
MAX_CELLS = 2000
MAX_KEPT_CHARACTERS = 16 * 2**20
GRACE_SECONDS = 2
STOPPED = "CellStopped"
STOP_REASONS = {"cpu": "It ran out of time.", "sleep": "It ran out of time while waiting."}
IPYTHON_ONLY = "a magic, a shell command or `await`"
NEEDS_IPYTHON = re.compile(
    r"(?m)^[ \t]*(\w+ *= *)?(!|%%?(?!matplotlib|time\b|config)\w)|\bawait\b|^async (for|with)\b"
)
# Errors that may be the marking's doing, where a kernel would have had none.
DOUBTFUL_ERRORS = {
    STOPPED: "A cell crashed or went past a limit, so the notebook ran without it.",
    "Refused": "A cell was refused a process, the network or the keyboard.",
    "PermissionError": "A cell was refused a file outside its folder.",
    "ModuleNotFoundError": "A cell imports a module that was neither handed in nor installed.",
}


class Step(NamedTuple):
    position: int
    source: str


def run_notebook(
    examiner: Examiner,
    topic: str,
    cells: Sequence[Cell],
    files: Mapping[str, bytes],
    settings: Settings,
) -> tuple[dict[int, list[Output]], dict[int, list[Output]]]:
    """By position: each cell's real outputs, and those that its author may see.

    Code that has met a hidden test can print its inputs, in that cell or in any later one.
    """

    def run(steps: list[Step]) -> dict[int, list[Output]]:
        def compute() -> tuple[Any, bool]:
            outputs, stalled = _run_steps(steps, files, settings.cell_seconds)
            return list(outputs.items()), examiner.stands(stalled)

        key = digest(examiner.setup.marker, steps, settings.cell_seconds, files)
        kept = examiner.ledger.recall(topic, key, compute)
        return {position: [Output(*output) for output in outputs] for position, outputs in kept}

    steps = _steps(cells)
    real = run(steps)
    if imports := _imports_that_came_late(cells, real):
        steps = imports + steps
        real = run(steps)
    open_steps = [s._replace(source=settings.without_hidden_tests(s.source)) for s in steps]
    hidden = [
        step.position for step in steps if cells[step.position].role and step not in open_steps
    ]
    if not hidden:
        return real, real
    after = [cells[step.position].role for step in steps if step.position > hidden[0]]
    if any(role and role.is_answer and role.must_run for role in after):
        shown = run(open_steps)
    else:
        shown = {position: outputs for position, outputs in real.items() if position < hidden[0]}
    for position, outputs in real.items():
        if position >= hidden[0] and (role := cells[position].role) and role.is_test:
            shown[position] = [_without_text(o) for o in outputs if o.kind in ("error", "stderr")]
    return real, shown


def _steps(cells: Sequence[Cell]) -> list[Step]:
    last = max(at for at, cell in enumerate(cells) if cell.role and cell.role.must_run)
    return [
        Step(at, cell.source)
        for at, cell in enumerate(cells[: last + 1])
        if cell.cell_type == "code" and not (cell.role and cell.role.is_generated)
    ]


def _imports_that_came_late(
    cells: Sequence[Cell], outputs: Mapping[int, list[Output]]
) -> list[Step]:
    """Cells of imports below one that missed a name. Their author will have run them first."""
    lacking = (at for at, some in outputs.items() for o in some if o.error_name == "NameError")
    first = min((at for at in lacking if cells[at].role), default=len(cells))
    return [
        Step(at, cell.source)
        for at, cell in enumerate(cells[first:], first)
        if cell.cell_type == "code" and not cell.role and _only_imports(cell.source)
    ]


def _only_imports(source: str) -> bool:
    lines = [line for line in source.split("\n") if re.match(r"[^\s#%!)]", line)]
    return bool(lines) and all(line.startswith(("import ", "from ")) for line in lines)


def _without_text(output: Output) -> Output:
    if output.kind == "stderr":
        return Output("stderr", "The test printed a warning.")
    name = output.error_name
    name = name if name in (STOPPED, CellTimeoutError.__name__) else known_type(Fault(name, ""))
    return Output("error", f"The test failed with {name}.", name)


def _run_steps(
    steps: Sequence[Step], files: Mapping[str, bytes], seconds: float
) -> tuple[dict[int, list[Output]], bool]:
    """A cell that takes its worker down is left out, and the others start again without it."""
    stopped: dict[int, Stopped] = {}
    outputs: dict[int, list[Output]] = {}
    for _ in range(MAX_STOPS + 1):
        unsent, room = files, MAX_KEPT_CHARACTERS
        with Session(process_runner(), seconds + GRACE_SECONDS) as session:
            for step in (step for step in steps[:MAX_CELLS] if step.position not in stopped):
                options = {
                    **step._asdict(),
                    "seconds": seconds,
                    "label": f"<cell {step.position + 1}>",
                    "files": unsent,
                }
                task = f"{run_cell.__module__}:{run_cell.__name__}"
                answer = session.ask(
                    Request(task, LiveSubmission({}, {}), "", options), list[Output]
                )
                if isinstance(answer, Stopped):
                    stopped[step.position] = answer
                    break
                room -= sum(len(output.text) for output in answer)
                outputs[step.position] = answer if room > 0 else _essentials(answer)
                unsent = {}
            else:
                break
    for position, stop in stopped.items():
        reason = STOP_REASONS.get(stop.reason, "It ended its process, or went past a limit.")
        outputs[position] = [Output("error", reason, STOPPED)]
    return outputs, any(stop.reason == "sleep" for stop in stopped.values())


def _essentials(outputs: list[Output]) -> list[Output]:
    deciding = [output for output in outputs if output.kind not in ("stdout", "figure")]
    return [Output(kind, text[:100], name[:100]) for kind, text, name in deciding[:2]]


def score_test(role: Tracked, outputs: list[Output] | None, settings: Settings) -> float | str:
    """nbgrader's rule. A sentence stands for a score that only a person can give."""
    points = role.points or 0.0
    if outputs is None:
        return f"{role.name} did not run: too many cells came before it, or crashed."
    if _needs_ipython(role.source):
        return f"{role.name} uses {IPYTHON_ONLY}, which only nbgrader autograde runs."
    for kind, text, _ in outputs:
        if kind == "error" or (kind == "stderr" and not is_harmless(text, settings)):
            return 0.0
        if kind == "result":
            try:
                credit = float(text)
            except ValueError:
                return points
            if credit > points:
                return f"{role.name} gave itself more than its {points:g} points."
            return credit if credit >= 0 else points
    return points


def doubts(cells: Sequence[Cell], outputs: Mapping[int, list[Output]]) -> list[str]:
    """Why a test may have failed here that would have passed in a kernel."""
    errors = {output.error_name for some in outputs.values() for output in some}
    notes = [note for name, note in DOUBTFUL_ERRORS.items() if name in errors]
    if "NameError" in errors and any(NEEDS_IPYTHON.search(cells[at].source) for at in outputs):
        notes.append(f"A name is missing, and a cell may use {IPYTHON_ONLY}, which is not run.")
    return notes


def is_harmless(stderr: str, settings: Settings) -> bool:
    return settings.harmless_stderr is not None and bool(
        re.search(settings.harmless_stderr, stderr)
    )


def _needs_ipython(source: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "", "exec", dont_inherit=True)
    except SyntaxError:
        return bool(NEEDS_IPYTHON.search(source))
    return False
