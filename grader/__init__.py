"""Slopewise's grading engine. In a notebook: `from grader import check, plot`."""
