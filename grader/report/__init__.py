"""The one record of a verdict, and its renderings."""
