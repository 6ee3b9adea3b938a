"""The gallery of graphs."""
