"""Adding cells to an nbgrader course, and reading its gradebook with nbgrader's own code."""

from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.release.courses import gradebook


def _role(name, points, is_answer):
    flags = {"grade": True, "solution": is_answer, "locked": not is_answer, "task": False}
    return {"nbgrader": {"schema_version": 3, "grade_id": name, "points": points, **flags}}


def own_test(name, source, points=1):
    return new_code_cell(source, metadata=_role(name, points, is_answer=False))


def essay(name, points):
    return new_markdown_cell("The model answer.", metadata=_role(name, points, is_answer=True))


def entries(course):
    """By assignment and student: all that marking puts in the gradebook."""
    with gradebook(course) as book:
        return {
            (assignment.name, submission.student.id): _entry(submission)
            for assignment in book.assignments
            for submission in assignment.submissions
        }


def _entry(submission):
    found = {"score": submission.score, "timestamp": submission.timestamp}
    for notebook in submission.notebooks:
        found[f"penalty in {notebook.name}"] = notebook.late_submission_penalty
        found |= {g.name: (g.auto_score, g.needs_manual_grade) for g in notebook.grades}
        found |= {f"comment on {c.name}": c.comment for c in notebook.comments}
    return found
