"""Figures as data, drawn as text for a terminal or as an image for a notebook."""
