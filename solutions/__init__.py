"""The course source: one file of references a unit. Their docstrings are the tasks."""
