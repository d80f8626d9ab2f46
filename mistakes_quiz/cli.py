"""The commands of `mistake-quiz`. Each imports what it needs, to keep the start short."""

import json
import re
from difflib import get_close_matches
from typing import Any

import click

import mistakes_quiz
from grader.errors import InputError
from mistakes_quiz.catalog import TOPICS, find_form
from mistakes_quiz.console import Console

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="Which numbers the question gets."
)


class Unusable(click.ClickException):
    exit_code = 2


class QuizGroup(click.Group):
    """Arguments that name no command belong to `drill`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        if first.lower() in self.commands:
            args = [first.lower(), *args[1:]]
        elif re.fullmatch("[A-Za-z-]+", first) and (
            near := get_close_matches(first, self.commands)
        ):
            ctx.fail(f"There is no command or topic {first!r}. Did you mean {near[0]!r}?")
        elif first == "help":
            args = ["--help"]
        elif first not in (*ctx.help_option_names, "--version"):
            args = ["drill", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise Unusable(str(error)) from error


@click.group(
    cls=QuizGroup,
    subcommand_metavar="[TOPIC... | COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="slopewise")
def quiz() -> None:
    """Drill the classic mistakes of a first machine-learning course, with new numbers each time.

    With no arguments it asks what is due. Name topics (M1 to M14, Q1 to Q8) to drill those:
    mistake-quiz M7 Q3
    """


@quiz.command()
@click.argument("topics", nargs=-1)
@click.option("--count", "-n", type=int, help="How many questions, not counting returning misses.")
def drill(topics: tuple[str, ...], count: int | None) -> None:
    """Ask what is due, or the TOPICS named (the default)."""
    from mistakes_quiz.sitting import run_drill

    run_drill(Console(), topics, count)


@quiz.command()
@click.option("--seed", type=int, help="Repeat a self-test with the same numbers.")
def selftest(seed: int | None) -> None:
    """Take Q1 to Q8, step by step, and get a score."""
    from mistakes_quiz.exam import run_selftest

    run_selftest(Console(), seed)


@quiz.command()
@json_option
def stats(as_json: bool) -> None:
    """Show mastery by topic, and what is due."""
    from mistakes_quiz.history import History
    from mistakes_quiz.overview import show_stats, stats_as_data

    console = Console()
    history = History(console.warn)
    if as_json:
        click.echo(json.dumps({"format": 1, "topics": stats_as_data(history)}))
    else:
        show_stats(console, history)


@quiz.command()
@click.argument("topic")
def explain(topic: str) -> None:
    """Explain a TOPIC, with a worked example."""
    mistakes_quiz.explain(topic)


@quiz.command("list")
@json_option
def list_forms(as_json: bool) -> None:
    """List the topics and their question forms."""
    if as_json:
        forms = [{"id": id, "topic": t.id} for t in TOPICS.values() for id in t.forms()]
        click.echo(json.dumps(forms))
        return
    for topic in TOPICS.values():
        click.echo("\n    ".join([f"{topic.id}: {topic.title}", *topic.forms()]))


@quiz.command()
@click.argument("form_id", metavar="ID")
@seed_option
@json_option
@click.option("--reveal", is_flag=True, help="Also give an answer, and the working.")
def show(form_id: str, seed: int, as_json: bool, reveal: bool) -> None:
    """Print one question of the form ID."""
    from mistakes_quiz import dialogue
    from mistakes_quiz.question import instance

    form_id, form = find_form(form_id)
    question = instance(form, seed)
    if as_json:
        shown = {"id": form_id, "seed": seed, "prompt": question.prompt()}
        solved = {"answer": question.answer.typed_key, "working": question.working}
        click.echo(json.dumps(shown | solved if reveal else shown))
        return
    console = Console()
    dialogue.show(console, question)
    console.say(question.solution if reveal else question.answer.instruction)


@quiz.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("form_id", metavar="ID")
@click.argument("answer", nargs=-1, required=True)
@seed_option
@json_option
def mark(form_id: str, answer: tuple[str, ...], seed: int, as_json: bool) -> None:
    """Mark an ANSWER to one question, recording nothing."""
    from mistakes_quiz.question import instance

    reply = instance(find_form(form_id)[1], seed).mark(" ".join(answer))
    if as_json:
        click.echo(json.dumps(reply._asdict()))
    else:
        Console().say(reply.feedback)
