"""Taking work away, and opening it again."""
