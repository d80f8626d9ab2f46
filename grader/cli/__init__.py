"""The `grade` command line. A module a command; each imports what is slow only when it runs."""
