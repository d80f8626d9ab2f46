"""Marking an nbgrader course in its own formats, without the cost of importing nbgrader."""
