"""Where a figure goes: a window if there is a display, else a file."""

import io
from pathlib import Path

from matplotlib import pyplot
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from grader.errors import InputError
from grader.files import write_atomically
from grader.plotting.catalog import Entry
from grader.plotting.drawing import Drawing

DEFAULT_FOLDER = Path("plots")
FORMATS = (".png", ".svg", ".pdf")


class Windows:
    def blank(self) -> Figure:
        return pyplot.figure()

    def deliver(self, drawing: Drawing, figure: Figure) -> str:
        if not drawing.figure:
            pyplot.close(figure)
            return ""
        if figure.canvas.manager:
            figure.canvas.manager.set_window_title(drawing.entry.id)
        return "in a window; close it to go on"

    def finish(self) -> None:
        pyplot.show()


class Files:
    """`out` is a folder, or the one figure's file."""

    def __init__(self, out: Path, entries: list[Entry]) -> None:
        self._out, self._is_file = out, out.suffix.lower() in FORMATS and not out.is_dir()
        names = [entry.name for entry in entries]
        self._has_namesakes = len(set(names)) < len(names)
        if self._is_file and entries[1:]:
            raise InputError(
                f"{out} can hold one figure, and these are {', '.join(names)}. Name one of "
                "them, or give --out a folder."
            )
        is_other_image = out.suffix[1:].lower() in FigureCanvasBase.get_supported_filetypes()
        if not self._is_file and not out.is_dir() and (out.exists() or is_other_image):
            raise InputError(f"{out} is neither a folder nor a {', '.join(FORMATS)} file.")

    def blank(self) -> Figure:
        return Figure()

    def deliver(self, drawing: Drawing, figure: Figure) -> str:
        if not drawing.figure:
            return ""
        name = drawing.entry.id if self._has_namesakes else drawing.entry.name
        path = self._out if self._is_file else self._out / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, image(figure, path.suffix[1:].lower()))
        return str(path)

    def finish(self) -> None:
        pass


def destination(out: Path | None, entries: list[Entry]) -> Windows | Files:
    return Windows() if not out and _has_display() else Files(out or DEFAULT_FOLDER, entries)


def _has_display() -> bool:
    """Matplotlib picks a toolkit that works here, and falls back to one without windows."""
    try:
        trial = pyplot.figure()
    except ImportError:  # its settings name a toolkit that cannot start
        return False
    toolkit = trial.canvas.required_interactive_framework
    pyplot.close(trial)
    return toolkit is not None


def image(figure: Figure, kind: str = "png") -> bytes:
    content = io.BytesIO()
    figure.savefig(content, format=kind, dpi=100)
    return content.getvalue()
