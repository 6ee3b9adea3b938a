"""The parts of the pages /completion and /results."""
