"""The views of /bound."""
