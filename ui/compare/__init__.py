"""The parts of /compare."""
