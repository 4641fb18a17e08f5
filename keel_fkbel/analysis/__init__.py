"""Statistics, pictures and reports."""
