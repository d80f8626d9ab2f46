"""Cases, points, hints and known mistakes: one module a unit, and the parts they share."""
