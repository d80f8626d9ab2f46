"""One exercise of one learner: run its cases, then reach a verdict and find its causes."""

from grader.judge import causes, faults
from grader.judge.advice import advise
from grader.judge.diagnosis import diagnose, misshapen
from grader.judge.evidence import (
    call_detail,
    describe_difference,
    has_code_beside,
    line_details,
    locate,
    printable,
    show_result,
)
from grader.judge.leaning import fits_one_size, stand_ins
from grader.judge.mistakes import known_mistakes
from grader.pack import Case, Exercise, Pack
from grader.report.model import Cause, Detail, Result, Status
from grader.run.protocol import Call, Fault, Observation, Work
from grader.run.session import Session, Stopped
from grader.values import Plain, agrees


def _output(call: Call) -> Plain:
    return {"raises": call.fault.type} if call.fault else call.value


class Examination:
    """With `secret`, a result holds no case, and no text or line that the learner's code chose."""

    def __init__(
        self, session: Session, pack: Pack, work: Work, exercise: Exercise, secret: bool
    ) -> None:
        self._session, self._pack, self._work, self._secret = session, pack, work, secret
        self.exercise = exercise
        self._trials = pack.trials(exercise)
        self._cases = self._trials.cases
        self._seen = session.observe(work, exercise.id, [case.arguments for case in self._cases])
        self.reached = session.reached
        self._calls = self._seen.calls if isinstance(self._seen, Observation) else ()
        self._wrong = [
            index
            for index, call in enumerate(self._calls)
            if not self._is_right(call, self._cases[index])
        ]
        self._changing = [index for index, call in enumerate(self._calls) if call.changed]
        self.faults = self._seen.faults if isinstance(self._seen, Observation) else []

    @property
    def passed(self) -> bool:
        return bool(self._calls) and not self._wrong and not self._changing

    @property
    def is_unwritten(self) -> bool:
        """Whether this function itself, rather than one that it calls, is still to be written."""
        if isinstance(self._seen, Stopped):
            return False
        if not self._calls:
            return not self.faults
        return self._seen.is_blank or (self._raises_todo and self._is_own(self.faults[0]))

    def result(self) -> Result:
        seen = self._seen
        if isinstance(seen, Stopped):
            return self._stopped(seen)
        if self.passed:
            advice = advise(self._session, self._work, self.exercise, self._trials, self._secret)
            return self._result("passed", "Passed.")._replace(advice=advice)
        if self.is_unwritten or self._raises_todo:
            return self._todo(seen)
        if seen.fault:
            return self._raised(seen.fault, None, [])
        found = self._causes(seen)
        first = (self._wrong or self._changing)[0]
        # An exception is the more useful thing to see, unless a cause already explains the rest.
        raising = [index for index in self._wrong if self._calls[index].fault]
        if raising and (not found or raising == self._wrong) and causes.MUTATES_INPUT not in found:
            first = raising[0]
        elif causes.MUTATES_INPUT in found:
            first = next(
                (i for i in self._wrong if i not in raising), (self._changing or raising)[0]
            )
        fault = self._calls[first].fault
        return self._raised(fault, first, found) if fault else self._mismatch(first, found)

    @property
    def _raises_todo(self) -> bool:
        kinds = [fault.type for fault in self.faults]
        return bool(kinds) and kinds == ["NotImplementedError"] * len(self._calls)

    def _is_own(self, fault: Fault) -> bool:
        return fault.place is None or fault.place.function == self.exercise.name

    def _is_right(self, call: Call, case: Case) -> bool:
        return not call.fault and agrees(call.value, case.expected, self.exercise.tolerances)

    def _rerun(
        self, calls: list[list[Plain]], overrides: list[dict[str, Plain]] | None = None
    ) -> tuple[Call, ...]:
        if not calls:
            return ()
        seen = self._session.observe(self._work, self.exercise.id, calls, overrides)
        return seen.calls if isinstance(seen, Observation) else ()

    def _causes(self, seen: Observation) -> list[Cause]:
        mutation = [causes.MUTATES_INPUT] if self._changing else []
        if not self._wrong:
            return mutation
        data = [name for name, kind in seen.variables.items() if kind == "data"]
        if leaned_on := self._stand_ins([n for n in seen.variables if n not in data]):
            return [self._uses_global(leaned_on), *mutation]
        if seen.ignores_arguments and not self.faults and self._calls[0].value is not None:
            return [self._uses_global(data) if data else causes.HARD_CODED]
        calls, truncation = self._without_integers()
        mutation = [causes.MUTATES_INPUT] if any(call.changed for call in calls) else mutation
        outputs, expected = [*map(_output, calls)], [case.expected for case in self._cases]
        known = known_mistakes(self._pack, self.exercise)
        if (found := diagnose(self.exercise, known, outputs, expected)) is not None:
            return [*found, *truncation, *mutation]
        if data:
            return [self._uses_global(data), *mutation]
        raised = [fault for index in self._wrong if (fault := calls[index].fault)]
        if len(raised) < len(self._wrong) and fits_one_size(self._cases, self._wrong):
            return [causes.FIXED_SIZE, *mutation]
        if raised and len(raised) >= len(self._wrong) - 1:
            _, code = locate(self._work, raised[0].place) or ("", "")
            return [*faults.causes_of(raised, len(raised) == len(calls), code), *mutation]
        return [*misshapen(self.exercise, outputs, expected), *mutation]

    def _stand_ins(self, numbers: list[str]) -> list[str]:
        def run(cases: list[Case], overrides: list[dict[str, Plain]]) -> list[bool]:
            calls = self._rerun([case.arguments for case in cases], overrides)
            return [*map(self._is_right, calls, cases)] or [False]

        return stand_ins(numbers, self._cases, self._cases[self._wrong[0]], run)

    def _uses_global(self, names: list[str]) -> Cause:
        cause = causes.USES_GLOBAL
        listed = printable(", ".join(f"`{name}`" for name in names[:4]))
        return (
            cause if self._secret else cause._replace(message=f"{cause.message} It reads {listed}.")
        )

    def _without_integers(self) -> tuple[list[Call], list[Cause]]:
        """The calls with each failing integer case redone in floats, and what that showed."""
        calls = list(self._calls)
        found: list[Cause] = []
        twins = {i: arguments for i in self._wrong if (arguments := self._cases[i].as_floats)}
        for index, twin in zip(twins, self._rerun(list(twins.values())), strict=False):
            if not agrees(_output(twin), _output(calls[index]), self.exercise.tolerances):
                # Writing into the caller's array is the root there; its dtype only shows it.
                found = found if twin.changed else [causes.INTEGER_TRUNCATION]
                calls[index] = twin
        return calls, found

    def _result(self, status: Status, message: str, *details: Detail) -> Result:
        shown = () if self._secret else details
        return Result(self.exercise.id, status, self.exercise.points, message, details=shown)

    def _case_details(self, index: int | None) -> list[Detail]:
        if index is None or not 0 <= index < len(self._cases):
            return []
        return [call_detail(self.exercise, self._cases[index])]

    def _printed(self, index: int | None) -> list[Detail]:
        text = "" if index is None else self._calls[index].printed
        lines = printable(text).strip().split("\n")[:5]
        return [Detail("printed", "\n".join(lines))] if text.strip() else []

    def _todo(self, seen: Observation) -> Result:
        if not self._work.texts():
            remedy = f"`grade reset {self.exercise.unit}` brings the stubs back."
            return self._result("todo", f"Its file is missing or empty. {remedy}")
        if not self._calls:
            return self._result(
                "todo",
                f"There is no function named {self.exercise.name}. Check its spelling, and that "
                "its `def` line starts at the left margin.",
            )
        message = "Not written yet."
        place = self.faults[0].place if self.faults else None
        if self.faults and not self._is_own(self.faults[0]):
            message = "It calls a function that is not written yet."
        elif seen.replaces_attempt:
            message = "The last definition counts, and that is a blank one. Delete it."
        elif has_code_beside(self._work, place):
            message = (
                "It reaches the stub's `raise` line. Delete that line when your code is ready."
            )
        return self._result("todo", message, *line_details(self._work, place))

    def _stopped(self, stopped: Stopped) -> Result:
        stack, case = stopped.whereabouts
        result = self._result(
            "timeout" if stopped.reason in ("cpu", "sleep") else "error",
            faults.explain_stop(stopped),
            *line_details(self._work, stack[0] if stack else None),
            *self._case_details(case),
        )
        return result._replace(stalled=stopped.reason == "sleep")

    def _raised(self, fault: Fault, index: int | None, found: list[Cause]) -> Result:
        said = faults.known_type(fault)
        if not self._secret:
            said = printable(": ".join(filter(None, [fault.type, fault.text.strip()])))
        is_named_plainly = fault.type == "Refused"
        opening = f"{said}." if fault.is_syntax else f"It raised {said.rstrip('.')}."
        _, code = locate(self._work, fault.place) or ("", "")
        sentences = ["" if is_named_plainly else opening, faults.explain(fault, code)]
        if fault.missing_module and fault.type == "NameError" and not self._secret:
            sentences.append(
                f"It may come from {printable(fault.missing_module)}, which is missing."
            )
        details = line_details(self._work, fault.place)
        if not fault.is_syntax:
            details += self._case_details(index) + self._printed(index)
        result = self._result("error", " ".join(filter(None, sentences)), *details)
        return result._replace(causes=tuple(found))

    def _mismatch(self, index: int, found: list[Cause]) -> Result:
        call, case, exercise = self._calls[index], self._cases[index], self.exercise
        details = self._case_details(index)
        if index in self._wrong:
            message = describe_difference(exercise, call.value, case.expected, self._secret)
            if not self._secret:
                message += f" on this call. It fails {len(self._wrong)} of {len(self._cases)} cases"
                details.append(Detail("expected", show_result(exercise, case.expected)))
                details.append(Detail("got", show_result(exercise, call.value)))
        else:
            names = (name for i, name in enumerate(exercise.parameters) if i in call.changed)
            message = f"The result is right, but the call changed its argument {', '.join(names)}"
        result = self._result("wrong", f"{message}.", *details, *self._printed(index))
        return result._replace(causes=tuple(found))
