"""KEEL jobs and experiments."""
