"""`grade plot [FIGURE | TARGET]...`"""

from pathlib import Path

import click
from click.shell_completion import CompletionItem

from grader.cli.shared import complete_targets
from grader.errors import InputError
from grader.pack import Pack
from grader.plotting.catalog import all_figures, share_settings
from grader.plotting.selection import select_figures
from grader.run.runner import Runner
from grader.workspace import pack_for, workspace_in

EXAMPLES = """\b
Examples:
  grade plot --list                    the figures of this course
  grade plot univariate                a unit's figures
  grade plot descent --set alpha=0.55  one figure, with another setting
  grade plot boundary work.ipynb --out boundary.png
"""


def _own_pack() -> Pack:
    """Figure code is not confined, so it never comes from a folder that is merely named."""
    return pack_for(workspace_in(Path()))


def _complete(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
    try:
        names = [e.name for e in all_figures(_own_pack()) if e.name.startswith(incomplete)]
    except (InputError, OSError):
        return []
    others = complete_targets(ctx, param, incomplete)
    return [*map(CompletionItem, names), *(o for o in others if not names or o.type == "plain")]


@click.command(epilog=EXAMPLES)
@click.argument("words", nargs=-1, metavar="[FIGURE | TARGET]...", shell_complete=_complete)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="Save to this folder, or to this .png, .svg or .pdf file.",
)
@click.option("--set", "settings", multiple=True, metavar="NAME=NUMBER", help="Change a setting.")
@click.option("--list", "only_list", is_flag=True, help="List the figures and their settings.")
def command(
    words: tuple[str, ...], out: Path | None, settings: tuple[str, ...], only_list: bool
) -> None:
    """Draw figures with your own functions.

    Each opens in a window. Without a display it is saved in plots/, and its path is printed.
    """
    pack = _own_pack()
    if only_list:
        click.echo(_listing(pack))
        return
    chosen = select_figures(words, pack)
    entries = [entry for entry, _ in chosen]
    pairs = (setting.partition("=") for setting in settings)
    shares = share_settings(entries, {name.strip(): value for name, _, value in pairs})

    from grader.plotting.drawing import draw
    from grader.plotting.learner import Learner
    from grader.plotting.output import destination

    place = destination(out, entries)
    is_complete = True
    with Runner() as runner:
        works = {entry.unit: target.attempt().work for entry, target in chosen}
        learners = {
            unit: Learner(runner, pack, unit, lambda exercise: works[exercise.unit])
            for unit in works
        }
        for entry, share in zip(entries, shares, strict=True):
            figure = place.blank()
            drawing = draw(pack, entry, learners[entry.unit], figure, share)
            title = click.style(f"{entry.name} ({entry.unit})", bold=True)
            click.echo(": ".join(filter(None, [title, place.deliver(drawing, figure)])))
            if remarks := drawing.remarks():
                click.echo(remarks)
            is_complete &= not drawing.gaps
    place.finish()
    click.get_current_context().exit(0 if is_complete else 1)


def _listing(pack: Pack) -> str:
    lines = []
    entries = all_figures(pack)
    width = max((len(entry.name) for entry in entries), default=0)
    for entry in entries:
        settings = [f"{name}={default}" for name, default in entry.settings.items()]
        lines.append(f"{entry.name.ljust(width)}  {entry.summary}")
        lines.append(f"{' ' * width}  ({', '.join([entry.unit, *settings])})")
    return "\n".join(lines) or "This course has no figures."
