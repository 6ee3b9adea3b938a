"""The best graph for given pair scores: exactly by min-cost flow, or relaxed by projection."""
