"""Figures that call the learner's functions. This folder reaches learners: keep solutions out."""
