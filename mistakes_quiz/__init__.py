"""Slopewise's quiz. In a notebook: `from mistakes_quiz import drill`, then `drill()`."""


def drill(*topics: str, count: int | None = None) -> None:
    """Drill what is due, or the topics named, as in `drill("M7", "Q3")`."""
    from mistakes_quiz.console import current_console
    from mistakes_quiz.sitting import run_drill

    run_drill(current_console(), topics, count)


def selftest() -> None:
    """Take Q1 to Q8, step by step, and get a score."""
    from mistakes_quiz.console import current_console
    from mistakes_quiz.exam import run_selftest

    run_selftest(current_console())


def explain(topic: str) -> None:
    """Show a topic's wrong belief, the truth and a worked example."""
    from mistakes_quiz import overview
    from mistakes_quiz.catalog import find_topic
    from mistakes_quiz.console import current_console

    overview.explain(current_console(), find_topic(topic))
