"""What a course's checks import. docs/authors.md describes it with examples."""

from grader.authoring.check import Check, Factor, Mistake, Probe, Sum, Term, exercise
from grader.authoring.draw import Draw
from grader.values import Tolerance

__all__ = ["Check", "Draw", "Factor", "Mistake", "Probe", "Sum", "Term", "Tolerance", "exercise"]
