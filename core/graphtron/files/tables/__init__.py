"""Tables of edges, nodes, points or adjacencies, whether they come as text, in a workbook or as an array."""
