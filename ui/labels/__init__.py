"""The page that predicts missing labels."""
