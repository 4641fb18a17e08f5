"""The genetic operators and rule weights that the learners compose."""
