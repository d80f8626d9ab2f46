"""The `grade` group: it loads a command on demand, and grades when none is named."""

import importlib
import os
import sys
from typing import Any

import click
from click.shell_completion import CompletionItem

from grader.errors import GraderFault, InputError

DEFAULT = ""
LEARNER_COMMANDS = ("init", "list", "watch", "hint", "plot", "reset", "solution")
INSTRUCTOR_COMMANDS = ("build", "selfcheck", "new", "release", "class")
COMMANDS = LEARNER_COMMANDS + INSTRUCTOR_COMMANDS
MODULES = {DEFAULT: "grade", "list": "listing", "class": "classroom"}
EXAMPLES = """\b
Examples:
  grade init ml && cd ml       make a workspace
  grade                        progress, and the first thing to fix
  grade linear                 one unit
  grade linear.compute_cost    one exercise
  grade my_work.ipynb --json   a file, as a JSON report

Exit status: 0 when all that was asked for passes, 1 when something does not, 2 when the call or
its input cannot be used.

\b
Tab completion (for zsh, write zsh_source):
  eval "$(_GRADE_COMPLETE=bash_source grade)"
"""


class Unusable(click.ClickException):
    exit_code = 2


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in (DEFAULT, *COMMANDS):
            return None
        return importlib.import_module(f"grader.cli.{MODULES.get(cmd_name, cmd_name)}").command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["--course"] and args[2:] and args[2] in COMMANDS:
            args = [args[2], *args[:2], *args[3:]]
        names_command = args[0] in (*COMMANDS, "-h", "--help", "--version") if args else False
        is_completing_command = ctx.resilient_parsing and not args
        return super().parse_args(
            ctx, args if names_command or is_completing_command else [DEFAULT, *args]
        )

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from grader.cli.shared import complete_targets

        return super().shell_complete(ctx, incomplete) + complete_targets(ctx, None, incomplete)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from grader.cli.grade import command

        records = [param.get_help_record(ctx) for param in command.params + self.get_params(ctx)]
        with formatter.section("Options"):
            formatter.write_dl([record for record in records if record])
        for title, names in (("Learners", LEARNER_COMMANDS), ("Instructors", INSTRUCTOR_COMMANDS)):
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(title):
                formatter.write_dl(
                    [(n, c.get_short_help_str(64)) for n, c in commands.items() if c]
                )

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (InputError, OSError) as error:
            raise Unusable(str(error)) from error
        except GraderFault as error:
            raise Unusable(f"This is a fault of Slopewise, not of the work. {error}") from error
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(130)


@click.group(
    cls=Root,
    epilog=EXAMPLES,
    subcommand_metavar="[TARGET... | COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="slopewise")
@click.pass_context
def root(ctx: click.Context) -> None:
    """Grade NumPy exercises, and say why an answer is wrong.

    A TARGET is a unit, an exercise id, a .py or .ipynb file, or a folder. With none, the whole
    workspace is graded.
    """
    if os.environ.get("NO_COLOR"):
        ctx.color = False
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
