"""Running learners' code in a separate, limited process, and bringing back what it did."""
