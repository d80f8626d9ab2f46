"""Cases, hints and known mistakes, a module a unit."""
