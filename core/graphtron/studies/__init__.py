"""Work that joins files to learners, or runs many experiments."""

from graphtron.studies.knowledge import read_network

__all__ = ["read_network"]
