"""Marking a whole class: from what was handed in to marks, feedback and an overview."""
