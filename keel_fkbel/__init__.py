"""Readable fuzzy rules, learnt by a genetic algorithm and a particle swarm."""

__version__ = "0.1.0"
