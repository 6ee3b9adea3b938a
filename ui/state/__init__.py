"""What a page shows: the URL, the current graph, and moving between pages."""
