"""Reading typed answers, and judging them by kind."""
