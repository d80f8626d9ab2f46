"""`python -m benchmarks [NAME...]`: each feature's time and memory beside its peer's."""

import importlib
import os
import tempfile
from pathlib import Path

import click

from benchmarks.measure import Cost, Row

NAMES = ("verdicts", "loop", "quiz", "authoring", "release", "marking")


def _cost(cost: Cost) -> str:
    memory = f", {cost.megabytes:.0f} MB" if cost.megabytes else ""
    return f"{cost.seconds * 1000:,.0f} ms{memory}"


def _line(row: Row) -> str:
    ratio = row.cost.seconds / row.peer_cost.seconds
    verdict = f"{ratio:.2f}x its time" if ratio > 1 else f"{1 / ratio:.1f}x sooner"
    return (
        f"| {row.feature} | {_cost(row.cost)} | {row.peer} | {_cost(row.peer_cost)} | {verdict} |"
    )


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    """Print the named benchmarks, or all of them, as a Markdown table."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    click.echo("| feature | cost | peer or floor | its cost | ratio |\n|---|---|---|---|---|")
    for name in names or NAMES:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["SLOPEWISE_HOME"] = str(Path(scratch, "home"))
            for row in importlib.import_module(f"benchmarks.{name}").rows(Path(scratch)):
                click.echo(_line(row))


if __name__ == "__main__":
    main()
