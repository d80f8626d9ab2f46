"""Making an nbgrader course from a course's source, and what that course needs at run time."""
