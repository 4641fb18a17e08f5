"""Dataset + settings -> model."""
