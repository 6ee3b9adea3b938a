"""The games' rules: the student plays the adversary, or the learner."""
