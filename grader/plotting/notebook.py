"""`plot`: a figure drawn with the live functions of a notebook."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from grader.errors import InputError
from grader.live import shared_runner
from grader.pack import Exercise, Pack
from grader.plotting.catalog import Entry, figures_named, no_figure, share_settings
from grader.report.model import Result
from grader.run.capture import capture
from grader.run.protocol import Work
from grader.workspace import pack_for


def plot(name: str, **settings: float) -> None:
    """Draw the figure called `name`, such as "descent", or all of a unit's."""
    # Nobody is looking while nbgrader marks, and a figure costs more than all the tests.
    if "NBGRADER_EXECUTION" in os.environ:
        return
    from matplotlib.figure import Figure

    from grader.plotting.drawing import draw
    from grader.plotting.learner import Learner
    from grader.plotting.output import destination, image

    namespace, pack = sys._getframe(1).f_globals, pack_for(Path())
    entries = _entries(name, pack, namespace)
    learner = Learner(shared_runner(), pack, entries[0].unit, lambda e: _live(e, pack, namespace))
    ipython = sys.modules.get("IPython")
    in_kernel = ipython and hasattr(ipython.get_ipython(), "kernel")
    place = None if in_kernel else destination(None, entries)
    for entry, share in zip(entries, share_settings(entries, settings), strict=True):
        figure = place.blank() if place else Figure()
        drawing = draw(pack, entry, learner, figure, share)
        if place:
            print(": ".join(filter(None, [entry.name, place.deliver(drawing, figure)])))
        elif drawing.figure:
            from IPython.display import Image, display

            display(Image(image(figure), alt=entry.summary))
        if remarks := drawing.remarks():
            print(remarks)
    if place:
        place.finish()


def _entries(name: str, pack: Pack, namespace: Mapping[str, object]) -> list[Entry]:
    """Where two units have a figure of this name, the one whose functions are here counts."""
    entries = figures_named(str(name), pack)
    if not entries:
        raise no_figure(str(name), pack)

    def share_defined(entry: Entry) -> float:
        exercises = pack.units[entry.unit].exercises
        return sum(exercise.name in namespace for exercise in exercises) / len(exercises)

    unit = max(entries, key=share_defined).unit
    return [entry for entry in entries if entry.unit == unit]


def _live(exercise: Exercise, pack: Pack, namespace: Mapping[str, object]) -> Work:
    from grader.plotting.learner import gap_from

    function = namespace.get(exercise.name)
    if not callable(function):
        said = f"There is no function named {exercise.name}. Run the cell that defines it."
        raise gap_from(Result(exercise.id, "todo", exercise.points, said))
    try:
        return capture({exercise.name: function}, pack.units[exercise.unit])
    except InputError as error:
        raise gap_from(Result(exercise.id, "error", exercise.points, str(error))) from error
