"""The page that finds missing links."""
