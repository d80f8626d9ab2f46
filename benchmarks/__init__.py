"""Measurements of speed, memory and diagnosis. docs/benchmarks.md gives the method."""
