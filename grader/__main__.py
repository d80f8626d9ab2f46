"""The `grade` command's entry point. It imports little, so that the worker's side starts first."""

import atexit
import gc
import os
import sys

from grader.run import forkserver


def main() -> None:
    # On arrays this small, BLAS threads only slow NumPy's import.
    os.environ.update(forkserver.ONE_THREAD)
    if forkserver.is_supported():
        forkserver.fork_early()
    statuses: list[int] = []
    atexit.register(_skip_teardown, statuses)  # registered first, so it runs last
    try:
        from grader.cli.root import root

        gc.freeze()  # what is imported stays, so collections need not visit it
        root(prog_name="grade")
    except SystemExit as ending:
        statuses += [ending.code] if isinstance(ending.code, int) else []
        raise
    finally:
        forkserver.discard_early()


def _skip_teardown(statuses: list[int]) -> None:
    """Freeing every module one by one would add a twentieth to a verdict's time."""
    if statuses:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(statuses[0])


if __name__ == "__main__":
    main()
