"""Labels, rules, knowledge bases and inference. Knows no files and no learner."""
