"""Failures that are not a verdict on anyone's work. The command line exits with 2 on them."""


class InputError(Exception):
    """The call or its input cannot be used; the message says why and what to do."""


class GraderFault(Exception):
    """Slopewise itself failed, so no mark may be drawn from the run."""
