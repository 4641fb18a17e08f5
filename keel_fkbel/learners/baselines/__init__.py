"""The classic fuzzy rule learners that FKBEL is compared with."""
