"""Slopewise's grading engine. In a notebook: `from grader import check, plot`."""

# Loaded on first use, so that the command line does not pay for them.
_HOMES = {"check": "grader.live", "plot": "grader.plotting.notebook"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    import importlib

    return getattr(importlib.import_module(_HOMES[name]), name)
