"""Running a course's figure code, and saying what it was drawn with."""

import io
import tempfile
import textwrap
import zipfile
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from grader.authoring.figures import GREY, Gap, Sketch
from grader.build.course import describe_failure, mount
from grader.errors import GraderFault, InputError
from grader.pack import Pack
from grader.plotting.catalog import Entry
from grader.plotting.learner import Learner
from grader.report import terminal
from grader.report.model import Result

INCHES = (10, 4.4)
CAPTION_LETTERS_AN_INCH = 14
STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "legend.fontsize": "small",
    "legend.framealpha": 0.9,
}


class Drawing(NamedTuple):
    entry: Entry
    figure: Figure | None  # None when nothing could be drawn
    gaps: list[Gap]  # why the figure, or a panel of it, is not there
    suspects: list[Result]  # functions that were drawn although they do not pass

    def remarks(self) -> str:
        """What the learner should know beside the picture; empty when all is well."""
        blocks = []
        for gap in self.gaps:
            what = "Part of it is missing" if self.figure else "Not drawn"
            blocks.append(terminal.wrap(f"{what}: {gap.trouble}."))
            if gap.explanation:
                blocks.append(f"\n{gap.explanation}\n")
        blocks += [terminal.wrap(_warning(result)) for result in self.suspects]
        return "\n".join(blocks).rstrip()


def draw(
    pack: Pack, entry: Entry, learner: Learner, figure: Figure, settings: Mapping[str, float]
) -> Drawing:
    figure.set(size_inches=INCHES, layout_engine="constrained")
    sketch = Sketch(figure, learner.results, pack)
    try:
        # Wrong work brings NaN and empty ranges, which are shown and need no warning.
        with matplotlib.rc_context(STYLE), np.errstate(all="ignore"):  # type: ignore[arg-type]
            _function(pack, entry)(sketch, **settings)
    except Gap as gap:
        return Drawing(entry, None, _distinct([*sketch.gaps, gap]), [])
    except (InputError, GraderFault):
        raise
    except Exception as error:
        said = describe_failure(error)
        raise InputError(f"The course's figure {entry.name} failed: {said}") from error
    gaps = _distinct(sketch.gaps)
    if gaps and not sketch.used:
        return Drawing(entry, None, gaps, [])
    suspects = [*dict.fromkeys(filter(None, map(learner.failure, sketch.used)))]
    figure.suptitle(entry.summary.rstrip("."), weight="bold")
    _caption(figure, sketch.used, suspects)
    return Drawing(entry, figure, gaps, suspects)


def _function(pack: Pack, entry: Entry) -> Callable[..., None]:
    with tempfile.TemporaryDirectory(prefix="slopewise-figures-") as folder:
        members = [name for name in pack.names() if name.startswith("figures/")]
        zipfile.ZipFile(io.BytesIO(pack.content)).extractall(folder, members)
        return getattr(import_module(f"{mount(Path(folder))}.figures.{entry.unit}"), entry.name)


def _distinct(gaps: list[Gap]) -> list[Gap]:
    return list({gap.trouble: gap for gap in gaps}.values())


def _warning(result: Result) -> str:
    causes = " and ".join(cause.summary for cause in result.causes)
    seen = f": you {causes}" if causes else ", so this may look wrong"
    return f"{result.name} does not pass yet{seen}."


def _caption(figure: Figure, used: list[str], suspects: list[Result]) -> None:
    """It travels with the picture, so a saved figure of wrong work cannot pass for a right one."""
    lines = [f"Drawn with your {', '.join(used)}."] if used else []
    width = int(figure.get_figwidth() * CAPTION_LETTERS_AN_INCH)
    text = "\n".join(textwrap.fill(line, width) for line in [*lines, *map(_warning, suspects)])
    figure.supxlabel(text, size="small", color="black" if suspects else GREY, parse_math=False)
