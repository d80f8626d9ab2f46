"""From a course's source to what learners get: stubs and a pack."""
