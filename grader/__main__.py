"""The `grade` command's entry point. It imports little, so that the worker's side starts first."""

import gc
import os

from grader.run import forkserver


def main() -> None:
    # On arrays this small, BLAS threads only slow NumPy's import.
    os.environ.update(forkserver.ONE_THREAD)
    if forkserver.is_supported():
        forkserver.fork_early()
    try:
        from grader.cli.root import root

        gc.freeze()  # what is imported stays, so neither collections nor the exit need visit it
        root(prog_name="grade")
    finally:
        forkserver.discard_early()


if __name__ == "__main__":
    main()
