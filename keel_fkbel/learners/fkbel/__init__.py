"""FKBEL: a genetic algorithm evolves the rules while a particle swarm moves the labels."""
