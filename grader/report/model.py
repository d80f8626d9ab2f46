"""The result record that every renderer reads, and its JSON form."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

REPORT_FORMAT = 1
Status = Literal["passed", "wrong", "todo", "error", "timeout", "blocked"]


class Cause(NamedTuple):
    id: str
    summary: str  # past tense, to follow a subject: "refit on the test set"
    message: str
    mistake: str | None = None  # the quiz topic, such as "M9"


class Advice(NamedTuple):
    id: str
    message: str


class Detail(NamedTuple):
    """One labelled line of evidence: the call, what was expected, what came, a source line."""

    label: str
    text: str


class Result(NamedTuple):
    id: str
    status: Status
    max_score: int
    message: str
    causes: tuple[Cause, ...] = ()
    advice: tuple[Advice, ...] = ()
    details: tuple[Detail, ...] = ()
    blocked_by: tuple[str, ...] = ()
    stalled: bool = False  # stopped by the wall clock, which a busy machine can cause

    @property
    def unit(self) -> str:
        return self.id.partition(".")[0]

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def score(self) -> int:
        return self.max_score if self.passed else 0

    def to_json(self) -> dict[str, Any]:
        evidence = (f"{detail.label}: {detail.text}" for detail in self.details)
        return {
            "id": self.id,
            "status": self.status,
            "score": self.score,
            "max_score": self.max_score,
            "message": "\n".join([self.message, *evidence]),
            "headline": self.message,
            "causes": [cause._asdict() for cause in self.causes],
            "advice": [advice._asdict() for advice in self.advice],
            "details": [detail._asdict() for detail in self.details],
            "blocked_by": list(self.blocked_by),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Result":
        return cls(
            data["id"],
            data["status"],
            data["max_score"],
            data["headline"],
            tuple(Cause(**cause) for cause in data["causes"]),
            tuple(Advice(**advice) for advice in data["advice"]),
            tuple(Detail(**detail) for detail in data["details"]),
            tuple(data["blocked_by"]),
        )


class Report(NamedTuple):
    exercises: tuple[Result, ...]
    hand_in: tuple[str, ...] = ()  # the learner's other files that the graded code imports
    missing: tuple[str, ...] = ()  # modules that the graded code needs and that are not there
    helpers: tuple[Result, ...] = ()  # unscored: functions not asked for, that block one that was

    @property
    def score(self) -> int:
        return sum(result.score for result in self.exercises)

    @property
    def max_score(self) -> int:
        return sum(result.max_score for result in self.exercises)

    @property
    def passed(self) -> bool:
        return all(result.passed for result in self.exercises)

    @property
    def first_to_fix(self) -> Result | None:
        """The first failing attempt, or the root that blocks it, before anything untouched."""
        unfinished = [result for result in self.exercises if not result.passed]
        first = min(unfinished, key=lambda result: result.status == "todo", default=None)
        if first is None or not first.blocked_by:
            return first
        return next(r for r in (*self.helpers, *unfinished) if r.id == first.blocked_by[0])

    def to_json(self) -> dict[str, Any]:
        return {
            "format": REPORT_FORMAT,
            "score": self.score,
            "max_score": self.max_score,
            "exercises": [result.to_json() for result in self.exercises],
            "hand_in": list(self.hand_in),
            "missing": list(self.missing),
            "helpers": [result.to_json() for result in self.helpers],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Report":
        return cls(
            tuple(map(Result.from_json, data["exercises"])),
            tuple(data["hand_in"]),
            tuple(data["missing"]),
            tuple(map(Result.from_json, data["helpers"])),
        )

    @classmethod
    def combine(cls, reports: Iterable["Report"]) -> "Report":
        parts = list(reports)
        return cls(
            tuple(result for part in parts for result in part.exercises),
            tuple(sorted({name for part in parts for name in part.hand_in})),
            tuple(sorted({name for part in parts for name in part.missing})),
            tuple(result for part in parts for result in part.helpers),
        )
