"""The question forms, one module a topic. Each lists its FORMS; Q1 to Q8 also list a SELFTEST."""
