"""Running work for a page, and caching its results."""
