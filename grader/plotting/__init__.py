"""Figures drawn with a learner's own functions."""
