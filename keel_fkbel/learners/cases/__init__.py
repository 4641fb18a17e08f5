"""Case-based reasoning whose similarity is a base of fuzzy rules."""
