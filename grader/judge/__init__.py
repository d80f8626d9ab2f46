"""Comparing what code did with the pack, outside the worker, and naming the cause."""
