"""Single key presses, without Enter and without blocking."""

import os
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def key_reader() -> Iterator[Callable[[float], str]]:
    """Gives a function that waits up to some seconds for a key, and returns it or ""."""
    if sys.platform == "win32":
        import msvcrt

        def next_console_key(seconds: float) -> str:
            time.sleep(seconds)
            return msvcrt.getwch() if msvcrt.kbhit() else ""

        yield next_console_key
        return
    import termios
    import tty

    sources = [sys.stdin.fileno()]

    def next_key(seconds: float) -> str:
        if not select.select(sources, [], [], seconds)[0]:
            return ""
        if not (key := os.read(sources[0], 1)):
            sources.clear()  # piped input has ended; saves still count
        return key.decode(errors="ignore")

    settings = termios.tcgetattr(sys.stdin) if sys.stdin.isatty() else None
    try:
        if settings:
            tty.setcbreak(sys.stdin)
        yield next_key
    finally:
        if settings:
            termios.tcsetattr(sys.stdin, termios.TCSADRAIN, settings)
