"""The `mistake-quiz` command."""

import io
import os
import sys


def main() -> None:
    # The matrices are tiny, and starting a BLAS thread pool would delay the first question.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # plots are braille dots
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    from mistakes_quiz.cli import quiz

    quiz(prog_name="mistake-quiz")


if __name__ == "__main__":
    main()
