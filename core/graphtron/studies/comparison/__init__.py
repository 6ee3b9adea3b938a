"""Online learners compared on the same graph and the same orders."""
