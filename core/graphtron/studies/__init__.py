"""Work that joins files to learners, or runs many experiments."""
